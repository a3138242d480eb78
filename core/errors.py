"""The two ways in which the engine refuses."""


class IllegalAction(Exception):
    """A well-formed action that the rules forbid. `rule` is a rule's number or a house rule's name."""

    def __init__(self, rule: int | str, reason: str) -> None:
        super().__init__(rule, reason)
        self.rule = rule
        self.reason = reason

    def __str__(self) -> str:
        kind = "rule" if isinstance(self.rule, int) else "house rule"
        return f"{self.reason} ({kind} {self.rule})"


class InvalidNotation(ValueError):
    """A value that is not a position, an action or a set of house rules. The message says where and why."""
