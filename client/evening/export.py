"""Copy and Save: an evening for a group chat, as a picture and for a spreadsheet. Names stay text in each."""

import csv
import io
import itertools
import re
import unicodedata
from pathlib import Path

from platformdirs import user_documents_path

from client.app import App
from client.evening.poster import poster
from client.text.catalogue import tr
from client.text.evening import day_of, evening_title, partial_text, points_text, stage_text, sum_of, tagged
from net.types.evening import Evening

_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
# What chats take for formatting, a mention, a link or a command. Each has a full-width twin that they leave alone.
_MARKUP = re.compile(r"[*_~`|@<>\[\]\\]|[.:](?=\w)|^[#/-]")
_NOT_TEXT = re.compile(r"true|false|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\W*\d.*")
_TO_FULL_WIDTH = 0xFEE0
_LONGEST_STEM = 40  # Letters, of up to four bytes each.


def chat_text(evening: Evening) -> str:
    lines = [f"{_plain(evening_title(evening))} · {day_of(evening)}", partial_text(evening) or stage_text(evening)]
    for row in evening.standings:
        rank = _MEDALS[row.rank] if row in evening.podium else f"{row.rank}."
        name = tagged(row._replace(name=_plain(row.name)))
        final = f" ({tr('Finalist')})" if row.final_place else ""
        lines.append(f"{'•' if evening.missing else rank} {name}{final} · {points_text(row.points)}")
    return "\n".join(lines)


def csv_text(evening: Evening) -> str:
    """The columns have the same names in every language. A partial ranking has no ranks."""
    file = io.StringIO()
    table = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
    table.writerow(("rank", "name", "points", "played", "wins", "opponents_points", "final_place", "sum"))
    for row in evening.standings:
        rank, name = "" if evening.missing else row.rank, _cell(tagged(row))
        figures = row.points, row.played, row.wins, row.opponents, row.final_place or ""
        table.writerow((rank, name, *figures, sum_of(evening, row.player)))
    return file.getvalue()


def save(evening: Evening, folder: Path) -> Path:
    """Writes a picture and a CSV file that replace nothing, and returns the picture's path. Raises OSError."""
    # The mark at its start tells Excel that the file is in UTF-8.
    contents = {".png": poster(evening), ".csv": csv_text(evening).encode("utf-8-sig")}
    words = re.findall(r"[^\W_]+(?:['’][^\W_]+)*", evening.name)
    stem = " ".join(filter(None, (evening.date, " ".join(words)[:_LONGEST_STEM].strip()))) or "evening"
    stem += " incomplete" * bool(evening.missing)
    folder.mkdir(parents=True, exist_ok=True)
    for number in itertools.count(1):
        paths = [folder / f"{stem}{f' ({number})' * (number > 1)}{suffix}" for suffix in contents]
        if not any(path.exists() or path.is_symlink() for path in paths):
            break
    made: list[Path] = []
    try:
        for path in paths:
            with path.open("xb") as file:
                made.append(path)
                file.write(contents[path.suffix])
    except OSError:
        for path in made:
            path.unlink(missing_ok=True)
        raise
    return paths[0]


def save_and_tell(app: App, evening: Evening) -> None:
    folder = user_documents_path() / "Cosmic Conquest"
    try:
        path = save(evening, folder)
    except OSError as error:
        app.notify(tr("{file} cannot be saved: {cause}.", file=error.filename or folder, cause=error.strerror), 15)
    else:
        app.notify(tr("Saved as {path}, with a CSV file beside it.", path=path), 15)


def _plain(text: str) -> str:
    return _MARKUP.sub(lambda found: chr(ord(found[0]) + _TO_FULL_WIDTH), text)


def _cell(text: str) -> str:
    """An apostrophe keeps a spreadsheet from reading a name as a formula, a number, a date or a truth value.

    Where lists are separated by semicolons, a spreadsheet starts a new cell after each, even inside quotes.
    """
    text = re.sub(r";(?=\W*[=+\-@＝＋－＠])", ";'", text)
    folded = unicodedata.normalize("NFKC", text).casefold()
    return text if folded[:1].isalpha() and not _NOT_TEXT.fullmatch(folded) else f"'{text}"
