"""What makes a seed cheap. Every check still runs on real values; a pure function is only not run twice on the same."""

from contextlib import ExitStack, contextmanager
from functools import lru_cache
from unittest.mock import patch

from net.deal import dealer, group, proofs, transcript
from net.deal.dealer import Dealer
from net.links import link
from net.log import state
from net.log.state import LogState
from net.match import log_sync
from net.wire import channel, identity, messages
from tests.net.simulator.party import cached_curve


def _remembered(function, size=1 << 14):
    return lru_cache(maxsize=size)(function)


def _by_key(function, key):
    """For arguments that cannot be hashed, but that a hash among them pins down. A failure is not remembered."""
    results = {}

    def remembered(*arguments):
        found = key(*arguments)
        if found not in results:
            if len(results) > 1 << 12:
                results.clear()
            results[found] = function(*arguments)
        return results[found]

    return remembered


def _deal_with_usual_secrets(self, secret, match, peer, init=Dealer.__init__):
    init(self, secret, match, peer)
    self._mask = group.hash_to_scalar("key", peer)


@lru_cache
def _round_scalars(peer):
    return [group.hash_to_scalar("round", peer, number) for number in range(proofs.ROUNDS)]


@lru_cache(maxsize=1 << 10)
def _message_in(frame, largest):
    return messages.take_message(bytearray(frame), largest)


def _take_message(buffer, largest):
    """Most frames are a heartbeat that was read before, or a record that is relayed."""
    end = 4 + int.from_bytes(buffer[:4], "big")
    if len(buffer) < end:
        return messages.take_message(buffer, largest)
    message = _message_in(bytes(buffer[:end]), largest)
    del buffer[:end]
    return message


_shadow, _card_point = _remembered(proofs.shadow), _remembered(group.hash_to_point)
_PATCHES = (
    # The card points and the shuffles' secrets are the same in every match, so that their products repeat.
    (transcript, "hash_to_point", lambda tag, match, card: _card_point(tag, card)),
    (Dealer, "__init__", _deal_with_usual_secrets),
    (Dealer, "_round_scalars", lambda self, deal: _round_scalars(self.peer)),
    (dealer, "shadow", _shadow),
    (transcript, "shadow", _shadow),
    (dealer, "inverse", _remembered(group.inverse)),
    (
        group.bindings,
        "crypto_core_ed25519_is_valid_point",
        _remembered(group.bindings.crypto_core_ed25519_is_valid_point),
    ),
    # An entry's id covers all that went before it, so every peer that checks it gets the same answer.
    (LogState, "after_entry", _by_key(LogState.after_entry, lambda before, entry: (before.head, entry.id))),
    (Dealer, "payload", _by_key(Dealer.payload, lambda self, deal, prev: (self._secret, prev))),
    (state, "new_game", _by_key(state.new_game, lambda seed, homes, *terms: (seed, *homes, *terms))),
    (identity, "crypto_sign", _remembered(identity.crypto_sign)),
    (identity, "crypto_sign_seed_keypair", _remembered(identity.crypto_sign_seed_keypair)),
    (identity, "crypto_sign_open", _remembered(identity.crypto_sign_open)),
    (link, "take_message", _take_message),
    (log_sync, "Have", _remembered(log_sync.Have, 1 << 10)),
    (messages, "as_address", _by_key(messages.as_address, lambda host, port: (repr(host), repr(port)))),
    *(
        (channel.sodium, name, _remembered(getattr(channel.sodium, name)))
        for name in ("crypto_kx_seed_keypair", "crypto_kx_client_session_keys", "crypto_kx_server_session_keys")
    ),
)


@contextmanager
def shortcuts():
    with ExitStack() as stack:
        stack.enter_context(cached_curve())
        for target in _PATCHES:
            stack.enter_context(patch.object(*target))
        yield
