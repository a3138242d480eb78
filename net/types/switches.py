"""What a table agrees on besides the rules. The engine never sees it."""

from typing import NamedTuple


class Switches(NamedTuple):
    """A default never changes, since a genesis leaves out each switch that is at its default."""

    routes: bool = True  # The window shows the quickest way to a planet, and can fly it.
    hints: bool = False  # Hints are given in a LAN match too.
    share_result: bool = False  # The room learns the result even if the match has a password.
    daily: str = ""  # A date such as 2026-03-14, if this is its daily board: the date gives the layout and the hands.
    table: str = ""  # The id of the table of an organised evening that the match is begun for. 16 hex digits.
