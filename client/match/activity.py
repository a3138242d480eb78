"""What a `TableScreen` is used for: a match, a lesson, a puzzle, a replay or a review."""

from abc import ABC, abstractmethod

from client.app import App
from client.board.scene import draw_board
from client.graphics.painter import Rect
from client.graphics.shapes import Point
from client.match.panels import dock
from client.match.panels.log_panel import LogPanel
from client.match.panels.side import SidePanel
from client.table.table import Table
from client.table.view import Act, TableView
from client.text.catalogue import Phrase
from client.ui.canvas import Canvas
from client.ui.screen import Key


class Activity(ABC):
    """It feeds a table. It may also reword the view, and put parts of its own in place of the usual ones."""

    place: str  # As for a screen.
    menu_label: Phrase
    takes_turns = True
    has_wordy_side = False  # If so, the players' rows shrink to their scores.

    def __init__(self, app: App, table: Table, log: LogPanel | None = None) -> None:
        self.app = app
        self.table = table
        self.side = SidePanel(log or LogPanel(None))

    @abstractmethod
    def tick(self) -> bool:
        """Updates the table. True if the picture has changed."""

    @property
    def look(self) -> object:
        """All that its panels show besides the view. With None, they are drawn again for each frame."""
        return None

    def open_menu(self) -> None:
        self.app.close_overlay()

    def view(self) -> TableView:
        return self.table.view()

    def use(self, act: Act) -> None:
        if callable(act):
            act()
        else:
            self.table.handle(act)

    def draw_side(self, canvas: Canvas, view: TableView, rect: Rect) -> None:
        """Draws what lies between the players' rows and the dock."""
        self.side.draw(canvas, view, rect)

    def draw_dock(self, canvas: Canvas, view: TableView) -> float:
        """Draws the foot of the side column. Returns the y at which it begins."""
        return dock.draw_dock(canvas, view, self.use)

    def draw_board(self, canvas: Canvas, view: TableView, pointer: Point | None) -> None:
        marks, sketches = self.side.pointed_out(view, pointer)
        draw_board(canvas, view.preview, marks, view.beat, sketches)

    def on_key(self, key: Key) -> bool:
        """A key that the table has no use for. True if it was used."""
        return False

    def on_press(self, point: Point) -> None:  # noqa: B027 - most have nothing to do
        """A click or a drag on no control."""

    def on_leave(self) -> None:  # noqa: B027 - most have nothing to do
        pass
