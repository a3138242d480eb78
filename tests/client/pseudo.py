"""A made-up language with no plain letter, 40% longer than English. Any plain word on screen missed gettext."""

import math
import re
from string import ascii_letters

from babel.messages.pofile import write_po

from client.text.names import RIVALS
from core.state import ALL_HOMES
from scripts.languages import extract
from tests.client.staging import LONGEST_NAMES, PLAIN_NAMES

CODE = "eo"
_ACCENTED = "áḃçďéḟğĥíĵķĺḿñóṕɋŕšţúṽŵẋýž"
_ACCENTS = str.maketrans(ascii_letters, _ACCENTED + _ACCENTED.upper())
_SAME_IN_EVERY_LANGUAGE = " ".join(
    (
        *ALL_HOMES,
        *RIVALS,
        "COSMIC CONQUEST Windows macOS Linux Intel ARM SHA English Esperanto",
        *PLAIN_NAMES,
        *LONGEST_NAMES,
    )
)


def disguised(text):
    pieces = re.split(r"(\{.*?\})", text)
    padding = "ž" * math.ceil(0.4 * len("".join(pieces[::2]).strip()))
    return "".join(piece if index % 2 else piece.translate(_ACCENTS) for index, piece in enumerate(pieces)) + padding


def write_language(folder):
    catalog = extract()
    catalog.locale = CODE
    for message in list(catalog)[1:]:
        message.string = tuple(map(disguised, message.id)) if message.pluralizable else disguised(message.id)
    with (folder / f"{CODE}.po").open("wb") as file:
        write_po(file, catalog)


def untranslated(desk):
    """The lines on show, in tips or in the window's title that hold a plain word which no player typed."""
    canvas = desk.app.drawn_canvas()
    tips = [text for control in canvas.controls for text in (control.tip, control.blocked)]
    allowed = " ".join((_SAME_IN_EVERY_LANGUAGE, *_typed_by_people(desk)))
    return {
        text
        for text in (*(label.text for label in canvas.labels), *tips, *desk.calls)
        if " " in text or text not in str(desk.app.config.data_dir / "builds")  # The end of a wrapped path.
        # Addresses, paths and hashes are no words. A word may be cut short, so a part of an allowed one is allowed.
        for word in re.findall(r"[A-Za-z]{2,}", re.sub(r"\S*[/\\]\S*|[0-9a-f]{16,}", "", text))
        if not re.search(rf"(?<![A-Za-z]){word}", allowed)
    }


def _typed_by_people(desk):
    yield desk.app.name
    yield from (control.field.text for control in desk.app.controls if control.field)
    yield from (advert.game for advert in getattr(desk.app.screens[0], "_games", ()))
    evening, projected = desk.app.attendance.evening, getattr(desk.app.screens[0], "_shown", None)
    yield from (evening.name, *(act.subject for act in evening.acts), *(one.plan.name for one in evening.offers))
    yield from (f"{row.name} {' '.join(re.findall('[a-f]+', row.tag))}" for row in evening.people)
    if projected:
        yield from (projected.snapshot().game, *(seat.name for seat in projected.snapshot().seats))
    if desk.app.session:
        snapshot = desk.app.session.snapshot()
        yield from (snapshot.game, snapshot.password, *(guest.short_url for guest in desk.app.phones.status().guests))
        yield from (seat.name for seat in snapshot.seats if not seat.bot)
        yield from (spectator.name for spectator in snapshot.spectators)
        yield from (line.text for line in snapshot.chat if line.name)
