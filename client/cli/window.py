"""Every command that opens the window."""

from argparse import Namespace

from client.app import App
from client.cli.peer_events import EventPrinter
from client.cli.peer_setup import check_seats, checked_address, config_from, invite_from, newest_journal
from client.cli.verify import checked_replay
from client.errors import JudgedWrong
from client.evening.projector import ProjectorScreen
from client.home.routing import Routing
from client.home.screen import BrowserScreen
from client.lobby import starting
from client.review.replay import open_replay
from client.text.catalogue import set_language
from client.text.system_language import system_language
from client.window.opening import open_window
from net.types.snapshots import Snapshot


def run(arguments: Namespace) -> int:
    # Whatever can be refused is refused before a window opens.
    record = _recorded_match(arguments) if arguments.command == "replay" else None
    if arguments.command == "host":
        check_seats(arguments)
    config = config_from(arguments)
    saved = newest_journal(config) if arguments.command == "resume" else None
    address = checked_address(getattr(arguments, "address", None))
    set_language(arguments.language or system_language())
    app = App(config, Routing(), arguments.name or "", language=arguments.language or "")
    if arguments.json:
        app.on_snapshot = EventPrinter().show
    window = open_window(app)
    try:
        if arguments.command == "host":
            game = arguments.game or f"{app.name}'s game"  # Scripts read it, so it stays English.
            terms = arguments.options, arguments.password, arguments.players
            starting.host(app, game, *terms, named=bool(arguments.game), invite=invite_from(arguments))
        elif arguments.projector:
            app.show(ProjectorScreen(app, arguments.password))
        elif address:
            starting.join(app, address, watching=arguments.command == "watch", password=arguments.password)
        elif saved:
            starting.resume(app, saved)
        else:
            wanted = arguments.command if arguments.command in ("join", "watch") else None
            app.show(BrowserScreen(app, wanted, arguments.password))
        if record:
            open_replay(app, record)
        window.fill_screen(app.settings.full_screen or arguments.projector)
        window.system.run()
    finally:
        window.set_visible(False)
        app.close()
    if app.fatal:
        raise JudgedWrong(app.fatal)
    return 0


def _recorded_match(arguments: Namespace) -> Snapshot:
    record = checked_replay(arguments.file)
    if record.start is None:
        raise JudgedWrong(f"{arguments.file} ends during the deal, so there is nothing to watch")
    return record
