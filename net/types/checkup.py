"""What the checks of `doctor` report to the client."""

from typing import Any, Literal


class Finding:
    """The outcome of one check. `code` says what was found, and `values` are its particulars."""

    def __init__(self, check: str, verdict: Literal["ok", "warning", "problem"], code: str, **values: Any) -> None:
        self.check = check
        self.verdict = verdict
        self.code = code
        self.values = values
