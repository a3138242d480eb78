"""Proving a password by SRP-6a (RFC 5054), so that one exchange tests one guess and a recording of it tests none.

The listener is SRP's server. The digest of both hellos is the user name and the salt, which ties a proof to its link.
"""

import hashlib

from srptools import SRPClientSession, SRPContext, SRPException, SRPServerSession
from srptools.constants import PRIME_2048, PRIME_2048_GEN

from net.wire.codec import Malformed
from net.wire.messages import Challenge, Proof


class Challenger:
    """The listener's side: it sends `challenge`, and judges the dialler's proof."""

    def __init__(self, lock: bytes, binding: bytes, random: bytes) -> None:
        context, self._salt = _context(lock, binding), binding
        verifier = context.get_common_password_verifier(context.get_common_password_hash(binding))
        self._session = SRPServerSession(context, password_verifier=verifier, private=random)
        self.challenge = Challenge(self._session.public_bin)

    def confirm(self, proof: Proof) -> bytes | None:
        """The listener's own proof, or None for a wrong password: with one, the dialler could guess offline."""
        _process(self._session, proof.public, self._salt)
        return self._session.key_proof_hash_bin if self._session.verify_proof(proof.proof) else None


class Prover:
    """The dialler's side: it sends `proof`, and judges the listener's."""

    def __init__(self, lock: bytes, binding: bytes, random: bytes, challenge: Challenge) -> None:
        self._session = SRPClientSession(_context(lock, binding), private=random)
        _process(self._session, challenge.public, binding)
        self.proof = Proof(self._session.public_bin, self._session.key_proof_bin)

    def accepts(self, confirmation: bytes | None) -> bool:
        return confirmation is not None and self._session.verify_proof(confirmation)


def _context(lock: bytes, binding: bytes) -> SRPContext:
    return SRPContext(binding.hex(), lock.hex(), prime=PRIME_2048, generator=PRIME_2048_GEN, hash_func=hashlib.sha256)


def _process(session: SRPClientSession | SRPServerSession, their_public: bytes, salt: bytes) -> None:
    try:
        session.process(their_public, salt)
    except SRPException:
        raise Malformed("the password exchange has a forbidden value") from None
