"""The base of values that arrive from other computers."""

from collections.abc import Callable
from typing import Any, ClassVar, Self

from net.types.value import Value
from net.wire.shapes import as_list


class Checked(Value):
    """Each field is annotated with the function that checks a received value."""

    checks: ClassVar[dict[str, Callable[[Any], Any]]]

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        fields = {name: field for name, field in cls.__annotations__.items() if hasattr(field, "__metadata__")}
        cls.checks = getattr(cls, "checks", {}) | {name: field.__metadata__[0] for name, field in fields.items()}

    @classmethod
    def from_fields(cls, fields: Any) -> Self:
        """Raises Malformed."""
        checks = cls.checks.values()
        return cls(*(check(field) for check, field in zip(checks, as_list(fields, len(checks)), strict=True)))

    @property
    def fields(self) -> list[Any]:
        return [getattr(self, name) for name in self.checks]
