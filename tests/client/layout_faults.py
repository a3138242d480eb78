"""What is wrong with the layout of a screen, or with a language's file, in words for whoever must fix it."""

import re
from itertools import combinations

from babel.messages.pofile import read_po

from client.board.geometry import centre
from client.evening.projector import ProjectorScreen
from client.graphics.fitting import SMALLEST
from client.graphics.fonts import STAND_IN, runs
from client.graphics.painter import Painter, Rect
from client.match.screen import TableScreen
from client.text import catalogue
from client.text.catalogue import source_of
from client.ui import screen_stack
from tests.client.hands import on_page
from tests.client.staging import LONGEST_NAMES

DISPLAY_TYPE = 22  # From this size on, type may grow less.
_CHECKSUM = re.compile("[0-9a-f]{64}")  # The one label that lacks the room to grow by half.


class Inspector:
    """Lays a desk's screen out without drawing any letters or pictures, and notes the box that each label lies in."""

    def __init__(self, desk, monkeypatch):
        self._desk, self._boxes, self._heights, box = desk, [], {}, Painter.box

        def noted(paint, rect, *arguments, **named):
            if paint is desk.app.canvas:
                self._boxes.append((paint.labels, len(paint.labels), Rect(*rect).times(paint.scale / paint.zoom)))
            box(paint, rect, *arguments, **named)

        monkeypatch.setattr(Painter, "box", noted)
        monkeypatch.setattr(Painter, "_lettered", lambda *_: b"")
        for slow in ("picture", "stretched", "shape"):
            monkeypatch.setattr(Painter, slow, lambda *_, **__: None)
        monkeypatch.setattr(screen_stack.ScreenStack, "_draw_attention", lambda *_: None)  # Tips lie on top by design.

    def faults(self, text_size):
        app = self._desk.app
        screen = self._desk.screen
        pointed = screen.view().pointer.cell if isinstance(screen, TableScreen) else None
        app.keyboard_used = True  # The key caps take room.
        app.set_text_scale(text_size / 100)
        if pointed is not None:
            app.move_pointer(on_page(app, centre(screen.camera.grid, pointed)))
        app.tick()
        app.canvas._layers.clear()
        self._boxes.clear()
        app.redraw()
        canvas = app.drawn_canvas()
        labels, page = canvas.labels, canvas.page.grown(1)
        smallest_last = sorted(labels, key=lambda label: -label.rect.height)
        self._heights[text_size] = {one.whole: one.rect.height * canvas.scale for one in smallest_last if one.text}
        boxes = [(before, rect) for drawn, before, rect in self._boxes if drawn is labels]
        board = screen.camera.area if isinstance(screen, TableScreen) else None
        # The projector keeps its own sizes, which are large.
        least, apart = SMALLEST / (canvas.zoom if isinstance(screen, ProjectorScreen) else 1), []
        details = app.control("Details")  # It lies on top by design.
        over = next((before for before, box in boxes if details and box == details.rect), 0)
        for index, label in enumerate(labels):
            if not label.text.strip() or (index < over and overlap(label.rect, details.rect)):
                continue
            rect = label.rect
            if label.cut and not _has_long_name(label.whole):  # Long names may be cut.
                yield f"cut short: {_told(label)}"
            if rect.height < least - 0.01:
                yield f"too small: {_told(label)}"
            if not _within(rect, page):
                yield f"off the screen: {_told(label)}"
            if board and board.holds(rect.centre):  # Tooltips and fanned ships cover the board's labels.
                continue
            apart.append(label)
            under = (box for before, box in reversed(boxes) if before <= index and box.height >= rect.height)
            if not _within(rect, next((box for box in under if box.holds(rect.centre)), page)):
                yield f"out of its box: {_told(label)}"
        for one, other in combinations(apart, 2):
            if overlap(one.rect.grown(-0.25), other.rect.grown(-0.25)):
                yield f"overlap: {_told(one)} and {_told(other)}"

    def stunted(self):
        """The labels that grew by less than half, after `faults` at 100 and 150%. Whole sizes make that 1.45."""
        for text, size in self._heights[100].items():
            is_exempt = size >= DISPLAY_TYPE or _has_long_name(text) or _CHECKSUM.fullmatch(text)
            if text in self._heights[150] and not is_exempt and (ratio := self._heights[150][text] / size) < 1.45:
                yield f"reaches only {ratio:.0%}: {text!r}"


def catalogue_faults(code, template):
    """`template` holds every sentence of the game."""
    with (catalogue.FOLDER / f"{code}.po").open(encoding="utf-8-sig") as file:
        written = read_po(file)
    for wanted in list(template)[1:]:
        found, english = written.get(wanted.id, wanted.context), _forms(wanted.id)
        forms = _forms(found.string) if found and not found.fuzzy else [""]
        if not all(forms) or (wanted.pluralizable and len(forms) != written.num_plurals):
            yield f"untranslated: {english[0]!r}"
            continue
        names = _placeholders(" ".join(english))
        for form in forms:
            # A plural form may spell its number out.
            if _placeholders(form) - names or names - _placeholders(form) - {"count"} or _has_stray_brace(form):
                yield f"other names in braces: {form!r} for {english[0]!r}"
            if lacking := "".join(sorted(filter(_lacks_glyph, set(form)))):
                yield f"no bundled font has {lacking!r}: {form!r} for {english[0]!r}"


def _has_long_name(text):
    return any(name[:3] in text for name in LONGEST_NAMES)


def _forms(text):
    return [text] if isinstance(text, str) else list(text)


def _placeholders(text):
    return set(re.findall(r"\{(.*?)\}", text))


def _has_stray_brace(text):
    return bool(re.search(r"[{}]", re.sub(r"\{.*?\}", "", text)))


def _lacks_glyph(letter):
    return any(not run.face.bundled or run.text == STAND_IN for run in runs(letter, "Medium"))


def _told(label):
    english = source_of(label.whole)
    return f"{label.whole!r}" + (f" for {english!r}" if english != label.whole else "")


def _within(rect, box):
    return box.grown(1).holds(rect[:2]) and box.grown(1).holds((rect.right, rect.bottom))


def overlap(one, other):
    return one.x < other.right and other.x < one.right and one.y < other.bottom and other.y < one.bottom
