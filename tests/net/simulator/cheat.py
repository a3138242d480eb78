"""A dishonest peer: our own peer, made to sign what it should not."""

from net.log.hands import hand_of
from net.log.notices import read_statement
from net.log.records import sign_entry, sign_notice
from net.log.state import Rejected
from net.match import match as match_module
from net.match.signer import Signer
from net.wire.codec import encode
from net.wire.messages import SignedNotice


def corrupt_dealing(monkeypatch, machine, step, tamper):
    """Make the machine send `tamper(payload, deal, mask)` in that step of the deal, and otherwise play along."""

    class Crooked(Signer):
        def _write(self, kind, payload):
            now = self._log.now
            payload = tamper(payload, now.deal, self._dealer._mask) if kind == step else payload
            try:
                return super()._write(kind, payload)
            except Rejected:
                entry = sign_entry(now.genesis, self._identity, now.length, now.head, kind, payload, None)
                self._log.written[now.head] = entry
                return self._match.publish(entry)

    def signer_for(match):
        return (Crooked if match.peer.env is machine else Signer)(match)

    monkeypatch.setattr(match_module, "Signer", signer_for)


def payload_of(machine, actions):
    return machine.peer.match.signer._turns.payload(machine.log.now, actions)


def opening_of(machine, position):
    now = machine.log.now
    return machine.peer.match.signer._dealer.opening(now.deal, now.head, position)


def positions_of(machine):
    """The machine's own cards, by deck position."""
    return hand_of(machine.peer.match.signer._dealer, machine.log.now, machine.log.me)


def forge_entry(machine, payload, *, kind="action", state=None, seq=None):
    """Signed, but kept from the machine's own log. The state hash is the right one wherever there is one."""
    now = machine.log.now
    try:
        state = state or now.after(kind, payload).state_hash
    except Rejected:
        state = bytes(32)
    identity = machine.peer.links.credentials.identity
    return sign_entry(now.genesis, identity, now.length if seq is None else seq, now.head, kind, payload, state)


def forge_notice(machine, kind, payload=None):
    return sign_notice(machine.log.genesis, machine.peer.links.credentials.identity, read_statement(kind, payload))


def forge_raw_notice(machine, kind, payload):
    """As a message, and unchecked."""
    body = encode([machine.log.genesis.id, machine.log.me, kind, payload])
    return SignedNotice(body, machine.peer.links.credentials.identity.sign("notice", body))


def link_between(machine, other):
    return machine.peer.links.by_key.get(other.peer.links.credentials.identity.key)


def raw_frame(kind, *fields):
    """Any fields at all, which a Message would not allow."""
    body = encode([kind, *fields])
    return len(body).to_bytes(4, "big") + body


def send(machine, data, *targets):
    for target in targets:
        link_between(machine, target).write(data)
    machine.network.run(1)
