"""The table's words speak of a mouse and keys. These take their place on a page."""

from client.table.notes import Note
from client.table.view import Button, Headline, TableView
from client.text.catalogue import source_of, tr
from client.text.names import ship_letter

Json = dict[str, object]

# The page has a button for each of these.
_LEFT_OUT = {
    "Click to select it",
    "Click or {key}: fly this route",
    "Point round the hex, then click",
    "Right-click cancels",
    "{key}: another way ({cost})",
    "{key}: fly this route",
}


def headline_for_touch(view: TableView) -> Headline:
    line, ship = view.headline, view.preview.ship
    text, aside = line.text, _without_keys(line.aside)
    if ship is not None:
        prompt = view.preview.prompt
        if source_of(prompt) == "Click where ship {letter} should end up.":
            tap = tr("Tap where ship {letter} should end up.", letter=ship_letter(view.preview.state, ship))
            text = text.replace(prompt, tap)
    if source_of(line.aside) == "Select a ship ({key}) to plan your turn meanwhile":
        aside = tr("Select a ship to plan your turn meanwhile")
    return line._replace(text=text, aside=aside or line.detail)


def levels_for_touch(about: str) -> str:
    if "{key}" not in source_of(about):
        return about
    return tr("More refuel turns follow. With Auto on, they are played for you.")


def note_json(note: Note) -> Json:
    return {
        "title": note.title,
        "gain": note.gain,
        "fuel": note.fuel,
        "fuelItems": note.fuel_items,
        "lines": [line._asdict() for line in note.lines if _without_keys(line.text)],
        "grave": note.grave,
    }


def name_of(button: Button) -> str:
    return button.name or source_of(button.label)


def button_json(button: Button) -> Json:
    shown = {field: getattr(button, field) for field in ("label", "style", "note", "tip", "blocked")}
    return {"name": name_of(button), **shown}


def _without_keys(text: str) -> str:
    return "" if source_of(text) in _LEFT_OUT else text
