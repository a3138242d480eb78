"""Try it again: the game screen, over the review, with the way back to it."""

from collections.abc import Callable
from concurrent.futures import Future

from client.app import App
from client.match.game import GameScreen
from client.match.panels.top_bar import TopButton, TopLine
from client.review.retry import RetrySession
from client.review.words import percent
from client.table.preview import Preview
from client.text.catalogue import tr
from client.text.names import listed
from client.text.people import who
from core.review.chances import Chances, chances_in
from core.scoring import result
from net.connect import think


class RetryScreen(GameScreen):
    place = "retry"

    def __init__(self, app: App, session: RetrySession, chance_played: float, again: Callable[[], object]) -> None:
        super().__init__(app, session)
        self._chance_played = chance_played
        self._again = again
        self._rating: Future[Chances] | None = None
        self._rated = False

    def menu_label(self) -> str:
        return tr("Review")

    def open_menu(self) -> None:
        self.app.close_overlay()

    def on_leave(self) -> None:
        super().on_leave()
        self._session.close()

    def tick(self) -> bool:
        changed, turns = super().tick(), self.match.snapshot.turns
        if turns and not self._rated:
            self._rating, self._rated = think(chances_in, turns[0].after), True
        if self._rating and self._rating.done():
            rating, self._rating = self._rating, None
            now, then = percent(rating.result()[turns[0].home]), percent(self._chance_played)
            self.app.notify(
                tr("Your move leaves a chance of {now}. The move played left {then}.", now=now, then=then), 5
            )
        return changed

    def top_line(self, preview: Preview) -> TopLine:
        outcome = result(self.match.playback.state) if self.finished else None
        if not outcome:
            return super().top_line(preview)
        if len(outcome.winners) > 1:
            text = tr("{names} share the win", names=listed([who(home) for home in outcome.winners]))
        else:
            text = (
                tr("You win!")
                if outcome.winners == self.match.locals
                else tr("{name} wins", name=who(outcome.winners[0]))
            )
        return TopLine(tr("Game over"), text, buttons=(TopButton(tr("Try it again"), self._start_over, "t"),))

    def _start_over(self) -> None:
        self.app.close_overlay()
        self._again()
