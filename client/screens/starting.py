"""Hosting, joining and resuming a game, and starting a solo one."""

from pathlib import Path

from client.app import App
from client.text.catalogue import tr
from core.options import Options
from core.state import State
from net import connect
from net.types.adverts import GameAdvert
from net.types.requests import LobbyPlan
from net.types.session import Session
from net.types.snapshots import Human


def host(app: App, game: str = "", options: Options | None = None, password: str = "", least_seats: int = 2) -> None:
    game = game or tr("{name}'s game", name=app.name)
    plan = LobbyPlan(game, (Human(app.name),), options=options or Options(), password=password, least_seats=least_seats)
    app.enter_session(connect.open_lobby(app.config, plan))


def play_solo(app: App) -> None:
    plan = LobbyPlan(tr("Solo game"), (Human(app.name),), networked=False, bots=("easy",))
    app.enter_session(connect.open_lobby(app.config, plan))


def play_from(app: App, position: State) -> None:
    humans = (Human(app.name, position.actor),)
    plan = LobbyPlan(tr("Solo game"), humans, networked=False, options=position.options, start=position)
    app.enter_session(connect.open_lobby(app.config, plan))


def join(app: App, where: str | GameAdvert, *, watching: bool = False, password: str = "") -> None:
    def join_with(typed: str) -> Session:
        return connect.join(app.config, where, () if watching else (Human(app.name),), typed or password)

    app.enter_session(join_with(password), join_with)


def resume(app: App, journal: Path) -> None:
    app.enter_session(connect.resume(app.config, journal))
