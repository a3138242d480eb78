"""The lasting key of this computer's player."""

from net.storage.blocks import block, first_line, whole_contents
from net.types.environment import Outside
from net.types.reasons import Problem
from net.wire.codec import Malformed
from net.wire.identity import Identity

_FILE = "player.key"
_FIRST_LINE = first_line("player", 1)
_SECRET_SIZE = 32


class NoPlayerKey(Problem):
    """The key's file cannot be made or read. It is never replaced."""


def player_identity(env: Outside) -> Identity:
    """Makes the key on first use. Raises NoPlayerKey."""
    path = env.disk.folder / _FILE
    try:
        secret = read_secret(env.disk.keep_secret(_FILE, _FIRST_LINE + block(env.random(_SECRET_SIZE))))
    except OSError as error:
        raise NoPlayerKey("no_player_key", path=path, cause=error.strerror or type(error).__name__) from None
    if secret is None:
        raise NoPlayerKey("bad_player_key", path=path)
    return Identity(secret)


def read_secret(data: bytes) -> bytes | None:
    try:
        contents = whole_contents(data, _FIRST_LINE)
    except Malformed:
        return None
    return contents[0] if [len(content) for content in contents] == [_SECRET_SIZE] else None
