"""How a command fails: a line or two on standard error, and an exit status."""


class CommandError(Exception):
    status: int


class JudgedWrong(CommandError):
    """A well-formed input was found wanting: an illegal action, a failed check, a refusal."""

    status = 1


class BadInput(CommandError):
    """Bad usage, or a file that cannot be read or understood."""

    status = 2
