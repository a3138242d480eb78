"""A real window on a desktop that wants to sleep: X11's screen saver, and a stand-in for GNOME's service."""

import sys
import threading
import time
from contextlib import suppress

import pytest

from client.evening.projector import start_projector
from net.types.snapshots import Phase
from tests.client.desk import PuppetSession
from tests.client.staging import MIDGAME
from tests.e2e.robot import picture_of, report, see
from tests.support.processes import GAME, run

SUSPEND, IDLE = 4, 8  # What GNOME can be asked to hold off. A desktop that is never idle does not suspend.


class Desktop:
    """Answers as org.gnome.SessionManager."""

    def __init__(self, address="SESSION"):
        from jeepney.bus_messages import message_bus
        from jeepney.io.blocking import open_dbus_connection

        self._held = {}
        self._bus = open_dbus_connection(address)
        self._bus.send_and_get_reply(message_bus.RequestName("org.gnome.SessionManager"))
        threading.Thread(target=self._listen, daemon=True).start()

    def holds_off(self, what):
        return any(flags & what for flags in list(self._held.values()))

    def _listen(self):
        with suppress(ConnectionError), self._bus:  # The bus ends with the test.
            self._answer()

    def _answer(self):
        from jeepney import HeaderFields, new_method_return

        for cookie, call in enumerate(iter(self._bus.receive, None), 1):
            member = call.header.fields.get(HeaderFields.member)
            if member == "Inhibit":
                self._held[cookie] = call.body[-1]
                self._bus.send(new_method_return(call, "u", (cookie,)))
            elif member == "Uninhibit":
                del self._held[call.body[0]]
                self._bus.send(new_method_return(call))


def play_and_project(app):
    desktop = Desktop()
    app.enter_session(session := PuppetSession.playing(MIDGAME, networked=True))
    yield "wait", lambda: desktop.holds_off(SUSPEND)
    assert not desktop.holds_off(IDLE)
    session.change(phase=Phase.CLOSED)
    yield "wait", lambda: not desktop.holds_off(SUSPEND)

    app.go_home()
    start_projector(app)
    yield "wait", lambda: desktop.holds_off(IDLE) and app.phones.status().watch_url
    shown = yield from see(app)
    run("xset", "s", "noblank", "s", 2)
    until = time.monotonic() + 4
    yield "wait", lambda: time.monotonic() > until
    assert picture_of(app) == shown, "the screen saver came on"

    app.go_home()
    yield "wait", lambda: not desktop.holds_off(IDLE | SUSPEND)
    yield "wait", lambda: len(picture_of(app).getcolors(1 << 24)) <= 2
    report("done")


@pytest.fixture
def screen(make_screen):
    return make_screen(700, 460)


@pytest.fixture
def bus(screen, tmp_path):
    """The address of a message bus that starts no services."""
    (tmp_path / "bus.conf").write_text(
        f"<busconfig><type>session</type><listen>unix:tmpdir={tmp_path}</listen><policy context='default'>"
        "<allow own='*'/><allow send_destination='*'/><allow receive_sender='*'/></policy></busconfig>"
    )
    daemon = screen.spawn("dbus-daemon", "--config-file", tmp_path / "bus.conf", "--nofork", "--print-address")
    return daemon.wait_for(lambda: daemon.lines, "the bus")[0]


def test_a_bot_without_a_window_holds_off_sleep(screen, bus, tmp_path):
    desktop = Desktop(bus)
    command = *GAME, "host", "--bot", "easy", "--no-discovery", "--port", 0, "--data-dir", tmp_path
    bot = screen.spawn(*command, env={"DBUS_SESSION_BUS_ADDRESS": bus})
    bot.wait_for(lambda: desktop.holds_off(SUSPEND), "its request")
    assert not desktop.holds_off(IDLE)


def test_a_table_holds_off_sleep_and_the_projector_the_screen_saver_too(screen, bus, tmp_path):
    robot = sys.executable, "-m", "tests.e2e.robot", f"{__name__}:play_and_project"
    window = screen.spawn(*robot, "--no-discovery", "--data-dir", tmp_path, env={"DBUS_SESSION_BUS_ADDRESS": bus})
    window.wait_event("done", 120)
    assert window.stderr == "" and not (tmp_path / "errors.log").exists()
