"""A painter that also notes where the controls are, and can reuse what has not changed."""

from collections.abc import Callable, Hashable
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar

from client.graphics.lens import Lens
from client.graphics.painter import HEIGHT, WIDTH, Label, Painter, Rect
from client.graphics.shapes import Point
from client.text.keys import key_for, key_name, wording
from client.ui.text_field import TextField

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")
_Variant = TypeVar("_Variant", bound=Hashable)
MOST_VARIANTS = 1000
_LARGEST_TAGS = 18 / 13  # Larger ones would cover the next hex.
# These keys leave a field with these actions, whatever keys the player has chosen.
FIELD_KEYS = {"enter": "confirm", "escape": "back", "tab": "next"}


class Control(NamedTuple):
    """Something to click, reach with Tab or press a key for. With no `act` it only shows its tip."""

    name: str
    rect: Rect
    act: Callable[[], object] | None = None
    action: str = ""  # Whose key presses it.
    blocked: str = ""  # Why it cannot be used now.
    tip: str = ""
    field: TextField | None = None
    repeats: bool = False  # It is harmless and often pressed quickly, so both clicks of a double click count.
    note: str = ""  # What is printed under its label, which a tip does not say again.

    @property
    def interactive(self) -> bool:
        return self.act is not None or self.field is not None

    @property
    def explanation(self) -> str:
        return "\n".join(part for part in (self.tip, "" if self.blocked == self.note else self.blocked) if part)


class _Layer(NamedTuple):
    arguments: object
    quads: bytes
    labels: list[Label]
    controls: list[Control]
    result: Any


class Canvas(Painter):
    def __init__(self, pixels: tuple[int, int], zoom: float = 1, *, roomy: bool = False) -> None:
        super().__init__(pixels, zoom, roomy=roomy)
        self.backdrop: list[bytes] = []
        self.controls: list[Control] = []
        self.typing: TextField | None = None
        self.lens: Lens | None = None
        self.pointer: Point | None = None
        self.seamless = False  # True behind a lens, where the board's edges meet.
        self.shows_keys = False  # Key caps are for those who use the keyboard.
        self.is_live = False  # Another frame will follow if one is asked for.
        self.is_behind = False  # The tooltip needs one more frame.
        self._last_tooltip: object = None  # What the last frame asked for, shown or not.
        self._tooltip: object = None
        self._behind_lens: tuple[float, Canvas] | None = None
        self._wording = wording()
        self._layers: dict[object, _Layer] = {}
        self._variants: dict[object, _Layer] = {}
        self._unmagnified: tuple[float, float, Rect, int, int] | None = None

    def begin(self, *, may_wait: bool = False) -> None:
        self.backdrop, self.quads, self.lens = [], [], None
        self._wording = wording()
        self.is_live, self.is_behind = may_wait, False
        self._last_tooltip, self._tooltip = self._tooltip, None
        self.cover()

    @property
    def board(self) -> "Canvas":
        """Where the hexes and all on them are drawn. It is shown through the lens, if any, under all else."""
        return self._behind_lens[1] if self.lens and self._behind_lens else self

    def look_through(self, lens: Lens) -> None:
        """Gives `board` a canvas of its own, at the lens's size. Moving the lens then redraws nothing on it."""
        if not self._behind_lens or self._behind_lens[0] != lens.zoom:
            scale = self.scale * lens.zoom
            self._behind_lens = lens.zoom, Canvas((round(WIDTH * scale), round(HEIGHT * scale)))
            self._behind_lens[1].atlas = self.atlas
        self.lens = lens
        self.board.begin()
        # A board that has shrunk to make room for larger text must not take its own labels with it.
        shrunk = min(1, lens.zoom * self.zoom)
        self.board.seamless, self.board.text_scale = True, self.text_scale * self.zoom
        self.board.tag_scale = min(_LARGEST_TAGS, self.zoom * self.text_scale / shrunk)

    def key_for(self, action: str) -> str:
        """What is printed on the key that has this action just now."""
        fixed = [key for key, meaning in FIELD_KEYS.items() if self.typing and meaning == action]
        return key_name(fixed[0]) if fixed else key_for(action)

    def magnify(self, factor: float) -> None:
        """Draws the rest of this screen larger, from the top left corner. Text then has that much less to grow."""
        self._unmagnified = self.scale, self.text_scale, self.page, len(self.labels), len(self.controls)
        self.page = Rect(*(round(side) for side in self.page.times(1 / factor)))
        self.scale = self.scale * factor
        self.text_scale = self.tag_scale = self.text_scale / factor

    def end_magnifying(self) -> None:
        """Also moves the labels and controls drawn meanwhile to where they are seen."""
        if self._unmagnified:
            factor = self.scale / self._unmagnified[0]
            self.scale, self.text_scale, self.page, labels, controls = self._unmagnified
            self._unmagnified, self.tag_scale = None, self.text_scale
            self.labels[labels:] = [one._replace(rect=one.rect.times(factor)) for one in self.labels[labels:]]
            self.controls[controls:] = [one._replace(rect=one.rect.times(factor)) for one in self.controls[controls:]]

    def keep_as_backdrop(self) -> None:
        """Marks what is drawn so far as rarely changing, so that the window may keep it as a finished picture."""
        self.backdrop, self.quads = self.backdrop + self.quads, []

    def cover(self) -> None:
        """Forget the controls and labels so far: they lie behind what comes next."""
        self.labels, self.controls, self.board.labels = [], [], []

    def variant(self, draw: Callable[["Canvas", _Variant], None], which: _Variant) -> None:
        """A layer that has many looks, in turn or at once. They are kept until there are too many."""
        key = draw, which, self.scale, self.text_scale, self.tag_scale, self._wording, self.shows_keys
        if kept := self._variants.get(key):
            self._replay(kept)
            return
        if len(self._variants) >= MOST_VARIANTS:
            self._variants.clear()
        self._variants[key] = self._record(key, draw, (which,), {})

    def layer(
        self,
        draw: Callable[Concatenate["Canvas", _Arguments], _Result],
        *arguments: _Arguments.args,
        **named: _Arguments.kwargs,
    ) -> _Result:
        """Call `draw`, or repeat what it drew last if the arguments are equal. They must be immutable."""
        kept, key = self._layers.get(draw), self._key(arguments, named)
        if kept and kept.arguments == key:
            self._replay(kept)
        else:
            kept = self._layers[draw] = self._record(key, draw, arguments, named)
        result: _Result = kept.result
        return result

    def tooltip(
        self,
        draw: Callable[Concatenate["Canvas", _Arguments], None],
        *arguments: _Arguments.args,
        **named: _Arguments.kwargs,
    ) -> None:
        """A layer that changes once two frames have asked for it, so that new words and a new move never share one."""
        kept, self._tooltip = self._layers.get(draw), self._key(arguments, named)
        self.is_behind = self.is_live and self._tooltip not in (self._last_tooltip, kept and kept.arguments)
        if not self.is_behind:
            self.layer(draw, *arguments, **named)
        elif kept and kept.arguments == self._last_tooltip:
            self._replay(kept)

    def _key(self, arguments: object, named: object) -> object:
        return arguments, named, self.scale, self.text_scale, self._wording, self.typing is None, self.shows_keys

    def _record(self, key: object, draw: Callable[..., object], arguments: Any, named: Any) -> _Layer:
        quads, labels, controls = len(self.quads), len(self.labels), len(self.controls)
        result = draw(self, *arguments, **named)
        return _Layer(key, b"".join(self.quads[quads:]), self.labels[labels:], self.controls[controls:], result)

    def _replay(self, kept: _Layer) -> None:
        self.quads.append(kept.quads)
        self.labels += kept.labels
        self.controls += kept.controls
