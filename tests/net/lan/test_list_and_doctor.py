import sys

import pytest

from tests.benchmarks.list_under_loss import count_missed
from tests.net.lan.beacon import Beacon
from tests.net.lan.obstacles import add_dead_adapter, hold_port
from tests.support.processes import GAME, wait_until

NO_DISPLAY = {"DISPLAY": None}


def listed(host, *flags):
    """Asked again if a loaded machine let the wait pass."""
    return wait_until(lambda: host.run(*GAME, "list", "--wait", 1, *flags).lines, "a listed game")


def findings(doctor, check):
    return [(finding["verdict"], finding["text"]) for finding in doctor.events() if finding["check"] == check]


def test_list_prints_each_game_as_json_or_as_plain_text(lan):
    a, b = lan(2)
    opener = Beacon(a)
    opener.advertise(game="[red]Пятница\x1b[2J", homes=["Zarv", "Vora"], locked=True)
    assert listed(b, "--json") == [
        '{"game": "[red]\\u041f\\u044f\\u0442\\u043d\\u0438\\u0446\\u0430[2J", "players": 2, "seats": 4, '
        '"addresses": ["10.77.0.1"], "port": 24816, "phase": "lobby", "round": 0, "password": true, "protocol": 3}'
    ]
    assert " ".join(listed(b)[0].split()) == "10.77.0.1:24816 2 of 4 seats taken, password [red]Пятница[2J"
    opener.advertise(protocol=1)
    assert "needs another version" in listed(b)[0]


def test_list_explains_an_empty_network_and_refuses_a_foreign_interface(lan):
    (host,) = lan(1)
    empty = host.run(*GAME, "list", "--wait", 0, "--json")
    assert (empty.status, empty.stdout, empty.error_lines[0]) == (0, "", "No game was found on this network.")
    foreign = host.run(*GAME, "list", "--interface", "10.77.0.99")
    assert foreign.status == 2
    assert foreign.error_lines == ["cosmic-conquest: This computer has no network with the address 10.77.0.99."]


def test_doctor_passes_a_healthy_computer(lan, make_screen):
    screen = make_screen(dpi=144.5)
    a, b = lan(2)
    hold_port(a, 24816)
    Beacon(a).advertise()
    Beacon(b).wait_for_games(1)
    doctor = b.run(*GAME, "doctor", "--json", env=screen.env)
    assert (doctor.status, doctor.stderr) == (0, "")
    assert findings(doctor, "interfaces") == [("ok", "10.77.0.2 on eth0.")]
    assert findings(doctor, "port") == [("ok", "TCP port 24816 is free.")]
    assert findings(doctor, "phones") == [("ok", "TCP port 24880 is free for phones.")]
    assert findings(doctor, "multicast") == [("ok", "Heard 1 other device on 10.77.0.2.")]
    assert findings(doctor, "games") == [("ok", '"Friday" answers at 10.77.0.1:24816.')]
    assert findings(doctor, "opengl")[0][1].startswith("OpenGL ")


def test_doctor_tells_refused_from_timed_out(lan):
    a, b = lan(2)
    Beacon(a).advertise(lobby=1, game="Closed", port=5001)
    Beacon(a).advertise(lobby=2, game="Walled", port=5002)
    a.drop_incoming("tcp dport 5002")
    Beacon(b).wait_for_games(2)
    doctor = b.run(*GAME, "doctor", "--json", env=NO_DISPLAY)
    assert sorted(findings(doctor, "games")) == [
        ("problem", '"Closed" is listed but cannot be joined. The connection to 10.77.0.1:5001 was refused.'),
        ("problem", '"Walled" is listed but cannot be joined. The connection to 10.77.0.1:5002 timed out.'),
    ]
    assert findings(doctor, "opengl") == [("problem", "There is no display.")]
    assert (doctor.status, doctor.stderr) == (1, "cosmic-conquest: there is a problem with: games, opengl")


def test_doctor_names_a_vpn_a_taken_port_a_firewall_and_old_graphics(lan, screen):
    network = lan(1)
    add_dead_adapter(network[0], "tun0", "10.8.0.2/24")
    hold_port(network[0], 24816)
    hold_port(network[0], 24880)
    network.block_multicast()
    doctor = network[0].run(*GAME, "doctor", env={**screen.env, "MESA_GL_VERSION_OVERRIDE": "3.1"})
    report = " ".join(doctor.stdout.split())
    for expected in (
        "ok interfaces 10.8.0.2 on tun0, a VPN.",
        "warning port TCP port 24816 is in use.",
        "warning phones TCP port 24880 is in use.",
        "problem multicast This computer does not hear its own multicast on 10.77.0.1. Let UDP port 5353",
        "warning games No game was found",
        "problem opengl OpenGL 3.3 is not available",
    ):
        assert expected in report
    assert doctor.error_lines == ["cosmic-conquest: there is a problem with: multicast, opengl"]


@pytest.mark.parametrize(("flags", "text"), [((), "not connected"), (("--interface", "10.77.0.1"), "no network with")])
def test_doctor_says_when_there_is_no_network(lan, flags, text):
    (host,) = lan(1)
    host.sh("ip link delete eth0")
    doctor = host.run(*GAME, "doctor", "--json", *flags, env=NO_DISPLAY)
    ((verdict, said),) = findings(doctor, "interfaces")
    assert (doctor.status, verdict) == (1, "problem")
    assert text in said


@pytest.mark.parametrize(
    ("fallback", "verdict"), [("true", "problem"), ("ip addr add 169.254.3.4/16 dev eth0", "warning")]
)
def test_doctor_says_that_an_ipv6_only_network_lacks_ipv4(lan, fallback, verdict):
    (host,) = lan(1)
    host.sh(f"ip -4 addr flush dev eth0; ip addr add fd00::1/64 dev eth0 nodad; {fallback}")
    doctor = host.run(*GAME, "doctor", "--json", env=NO_DISPLAY)
    assert findings(doctor, "interfaces")[0] == (verdict, "The network on eth0 has only IPv6, and the game needs IPv4.")
    assert "not connected" not in doctor.stdout


@pytest.mark.parametrize(
    ("fault", "said"),
    [
        ("1 / 0", "The check failed with an error in the game itself: ZeroDivisionError."),
        ("import os; os._exit(3)", "The graphics driver crashed."),
    ],
)
def test_doctor_blames_the_graphics_only_for_their_own_faults(lan, screen, tmp_path, fault, said):
    (tmp_path / "arcade.py").write_text(fault)
    flags = ("--json", "--interface", "10.0.0.1", "--data-dir", tmp_path)
    doctor = lan(1)[0].run(*GAME, "doctor", *flags, env={**screen.env, "PYTHONPATH": tmp_path})
    assert (doctor.status, findings(doctor, "opengl")) == (1, [("problem", said)])
    assert (tmp_path / "errors.log").exists() == (fault == "1 / 0")


def test_doctor_names_the_package_of_a_missing_library(lan):
    hide = "import ifaddr, ctypes.util; ctypes.util.find_library = lambda name: name != 'Xrender'"
    code = f"{hide}; from client.cli.main import main; main()"
    doctor = lan(1)[0].run(sys.executable, "-c", code, "doctor", "--interface", "10.0.0.1", env={"DISPLAY": ":0"})
    assert doctor.lines[-2].endswith("A graphics library is missing: Xrender.")
    assert doctor.lines[-1].endswith("apt-get install libxrender1")


def test_list_finds_every_game_although_a_fifth_of_all_packets_are_lost(lan):
    """With two multicast questions, as many as fit the wait, all 18 would be found on one run in five."""
    assert count_missed(lan(7), 3) == 0
