"""The top line, which always says what to do or who is awaited."""

from client.graphics.painter import Rect
from client.graphics.palette import ACTION, CAUTION, DANGER, MUTED, PANEL, PLAYER, SPACE, TEXT, fade, mix
from client.graphics.text import width_of
from client.match.panels.buttons import Use, draw_buttons
from client.match.panels.places import GAP, places_on
from client.table.last_call import countdown
from client.table.view import Button, Headline, TableView
from client.text.catalogue import tr
from client.text.people import People
from client.ui import icons
from client.ui.canvas import Canvas, Control

BADGE = Rect(6, 6, 132, 36)
MIDDLE = 24
_BADGE_ROOM = 102
_SMALL_BUTTON = 170  # Such as Hint, which must never hide a hex.


def draw_for(canvas: Canvas, view: TableView, menu: tuple[Button, ...], use: Use, right: float) -> None:
    line, state = view.headline, view.state
    if (news := view.announcement) and not (line.alarm or state.pending or (line.doer and view.beat)):
        line = line._replace(text=f"{news} {line.text}" if line.caution else news, aside="", banner=True, doer=None)
    corner = tr("Round {round}", round=state.round), countdown(state)
    canvas.layer(draw_top_bar, line, view.people, menu, use, right, corner, view.seconds_left)
    if (flash := view.flash) is not None:
        canvas.box(BADGE.grown(10 * flash), edge=fade(TEXT, 1 - flash), radius=10 + 10 * flash, width=2.5)


def draw_top_bar(
    canvas: Canvas,
    line: Headline,
    people: People,
    menu: tuple[Button, ...],
    use: Use,
    right: float,
    corner: tuple[str, str] = ("", ""),
    seconds: int | None = None,
) -> None:
    """`corner` holds the round, and the countdown that takes its place. It ends at `right`."""
    canvas.layer(_draw_badge, Headline(line.badge, "", home=line.home, ours=line.ours), people)
    places = places_on(canvas.page)
    canvas.layer(draw_buttons, tuple(corner_places(canvas)), menu, use)
    right = canvas.layer(_draw_corner, *corner, right) - 14
    if seconds is not None:
        clock, colour = Rect(right - 56, MIDDLE - 14, 56, 28), DANGER if seconds <= 10 else MUTED
        canvas.box(clock, PANEL, colour, 14)
        canvas.text(
            *clock.centre, f"{seconds // 60}:{seconds % 60:02}", 14, mix(colour, TEXT, 0.4), "Bold", "middle", room=50
        )
        right -= 66
    widths = [_width_for(canvas, entry) for entry in line.buttons]
    beside = canvas.fit(line.text, 17, "SemiBold", max(1, right - sum(widths) - 8 * len(widths) - 154), 46)
    # Words that would be crushed keep the line, and the buttons go below it.
    is_crowded = canvas.is_tight and sum(widths) > _SMALL_BUTTON and beside.size < 16
    edge, top = (places.board.right - 4, places.board.y + 2) if is_crowded else (right, MIDDLE - 17)
    for entry, width in reversed(list(zip(line.buttons, widths, strict=True))):
        draw_buttons(canvas, [Rect(edge - width, top, width, 34)], [entry], use)
        edge -= width + 8
    right = right if is_crowded else edge
    _draw_words(canvas, line, right - 154)


def corner_places(canvas: Canvas) -> list[Rect]:
    """For the menu's button, and the one to its left."""
    return places_on(canvas.page).side._replace(y=BADGE.y, height=BADGE.height).columns(2, GAP)[::-1]


def _width_for(canvas: Canvas, entry: Button) -> float:
    label = round(min(150, width_of(entry.label, canvas.enlarged(14), "SemiBold")))
    return label + (66 if entry.action and canvas.shows_keys else 30)


def _draw_corner(canvas: Canvas, this_round: str, urgent: str, right: float) -> float:
    """Returns the x at which it begins."""
    if not urgent:
        fit = canvas.fit(this_round, 15, "SemiBold", 120)
        return canvas.block(right, MIDDLE, fit, MUTED, "right") - fit.width
    fit = canvas.fit(urgent, 15, "Bold", canvas.flex(200, 130), canvas.flex(32, 38))
    width, height = round(fit.width) + 28, max(34, fit.height + 4)
    rect = Rect(right - width, MIDDLE - height / 2, width, height)
    canvas.box(rect, CAUTION, radius=17)
    canvas.block(*rect.centre, fit, SPACE, "middle")
    canvas.controls.append(Control("Countdown", rect, tip=this_round))
    return rect.x


def _draw_badge(canvas: Canvas, line: Headline, people: People) -> None:
    colour, badge = PLAYER[line.home] if line.home else ACTION, line.badge
    name = people.name_of(line.home) if line.home else ""
    if badge == tr("{player}'s turn", player=name) and width_of(badge, 14, "Bold") > _BADGE_ROOM:
        badge = name
    if line.ours:
        canvas.box(BADGE, colour)
        canvas.text(*BADGE.centre, badge, 18, SPACE, "Bold", "middle", room=BADGE.width - 16, height=36)
        return
    canvas.box(BADGE, mix(PANEL, colour, 0.12), fade(colour, 0.6))
    if line.home:
        icons.emblem(canvas, (21, MIDDLE), 6, line.home)
    room = _BADGE_ROOM if line.home else BADGE.width - 16
    canvas.text(BADGE.centre[0] + 12 * bool(line.home), MIDDLE, badge, 14, colour, "Bold", "middle", room, 36)


def _draw_words(canvas: Canvas, line: Headline, room: float) -> None:
    ink = CAUTION if line.alarm or line.caution else TEXT
    is_framed = line.banner or line.doer
    # With larger text, a frame may reach into the faint rim of the board.
    words = canvas.fit(line.text, 17, "SemiBold", room - 4 * bool(is_framed), canvas.flex(40, 50) if is_framed else 46)
    aside = canvas.fit(line.aside, 14, "Medium", max(1, room - words.width - 14), 46)
    y = max(MIDDLE, 5 + words.height / 2) if is_framed else MIDDLE
    if is_framed:
        colour = PLAYER[line.doer] if line.doer else CAUTION
        canvas.box(Rect(144, 3, room + 14, 2 * (y - 3)), mix(PANEL, colour, 0.16), colour, width=2)
    end = canvas.block(152, y, words, ink)
    if not aside.cut and aside.squeeze == 1 and len(aside.lines) < 3:
        canvas.block(end + 14, y, aside, MUTED)
    if line.alarm:
        canvas.controls.append(Control("Trouble", Rect(152, 6, room, 36), tip=f"{line.text} {line.detail}".strip()))
