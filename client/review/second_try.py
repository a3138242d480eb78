"""Try it again: a match over the review, with the way back to it."""

from collections.abc import Callable
from concurrent.futures import Future

from client.app import App
from client.match.activity import Activity
from client.review.retry import RetrySession
from client.review.words import percent
from client.table.hints import Hints
from client.table.mode import Mode
from client.table.table import Table
from client.table.view import Button, Headline, TableView
from client.text.catalogue import Phrase, tr
from client.text.teams import who_won
from core.review.chances import Chances, chances_in
from core.scoring import result
from net.connect import think


class SecondTry(Activity):
    place = "retry"
    menu_label = Phrase("Review")

    def __init__(self, app: App, session: RetrySession, chance_played: float, again: Callable[[], object]) -> None:
        super().__init__(app, Table(session.snapshot(), app.now, app, session.send, thinks_ahead=True, hints=Hints()))
        self._session = session
        self._chance_played = chance_played
        self._again = again
        self._rating: Future[Chances] | None = None
        self._rated = False

    def on_leave(self) -> None:
        self._session.close()

    def tick(self) -> bool:
        snapshot = self._session.snapshot()
        if snapshot.turns and not self._rated:
            self._rating, self._rated = think(chances_in, snapshot.turns[0].after), True
        if self._rating and self._rating.done():
            rating, self._rating = self._rating, None
            now, then = percent(rating.result()[snapshot.turns[0].home]), percent(self._chance_played)
            text = tr("Your move leaves a chance of {now}. The move played left {then}.", now=now, then=then)
            self.app.notify(text, 5)
        return self.table.update(snapshot, self.app.now)

    def view(self) -> TableView:
        view = self.table.view()
        if view.mode is not Mode.OVER or not (outcome := result(view.state)):
            return view
        if len(outcome.winners) > 1:
            text = who_won(outcome.winners, view.snapshot.seats)
        else:
            name = view.people.who(outcome.winners[0])
            text = tr("You win!") if view.viewer in outcome.winners else tr("{name} wins", name=name)
        again = Button(tr("Try it again"), self._start_over, "try_again")
        return view._replace(headline=Headline(tr("Game over"), text, buttons=(again,)))

    def _start_over(self) -> None:
        self.app.close_overlay()
        self._again()
