"""One editable line."""

import unicodedata
from collections.abc import Callable


class TextField:
    def __init__(
        self,
        longest: int,
        submit: Callable[[str], object],
        text: str = "",
        *,
        secret: bool = False,
        modal: bool = False,
    ) -> None:
        """In a `modal` field, Esc also reaches the dialog round it."""
        self.modal = modal
        self._longest = longest
        self.on_submit = submit
        self._secret = secret
        self.text = text
        self.caret = len(text)
        self.selected = bool(text)  # All of it: typing replaces it.

    @property
    def shown(self) -> str:
        return "•" * len(self.text) if self._secret else self.text

    def insert(self, typed: str) -> None:
        typed = typed.replace("\r\n", "\n").replace("\n", " ").replace("\t", " ")
        typed = "".join(letter for letter in typed if unicodedata.category(letter) not in ("Cc", "Cs"))
        if self.selected and typed:
            self.clear()
        typed = typed[: self._longest - len(self.text)]
        self.text = self.text[: self.caret] + typed + self.text[self.caret :]
        self.caret += len(typed)

    def edit(self, key: str) -> None:
        if key in ("backspace", "delete") and self.selected:
            self.clear()
        elif key == "backspace" and self.caret:
            self.caret -= 1
            self.edit("delete")
        elif key == "delete":
            self.text = self.text[: self.caret] + self.text[self.caret + 1 :]
        elif key in ("left", "right", "home", "end"):
            wanted = {"left": self.caret - 1, "right": self.caret + 1, "home": 0, "end": len(self.text)}[key]
            self.caret, self.selected = max(0, min(wanted, len(self.text))), False

    def clear(self) -> None:
        self.text, self.caret, self.selected = "", 0, False

    def submit(self) -> None:
        self.on_submit(self.text)
