"""exec: bots, as real processes."""

import os
import sys

import pytest

from client.errors import BadInput
from client.tournament.process import split_command
from client.tournament.program import BotFailure, Program, make_player
from core.actions import Refuel
from core.bots.levels import plan_turn
from tests.core.bots.positions import opening

STATE = opening(1)
REFUEL = """print('{"do": "refuel", "ship": 0}', flush=True)"""


@pytest.fixture
def program():
    started = []

    def start(script, patience=60):
        started.append(Program([sys.executable, "-c", script], patience))
        return started[-1]

    yield start
    for bot in started:
        bot.close()


def test_a_built_in_player_is_its_level():
    assert make_player("random", b"7").plan_turn(STATE) == plan_turn("random", STATE, b"7")


@pytest.mark.parametrize(
    ("spec", "complaint"),
    [
        ("expert", "choose random, easy, normal, hard, level1 to level8 or exec:COMMAND"),
        ("exec: ", "needs a command"),
        ('exec:python "bot.py', "no closing quotation"),
        ("exec:no-such-program-anywhere", "no such program"),
    ],
)
def test_a_bad_bot_is_refused_with_the_cause(spec, complaint):
    with pytest.raises(BadInput, match=complaint):
        make_player(spec, b"")


def test_commands_are_split_as_each_system_expects():
    python = f'"{sys.executable}"'
    assert split_command(rf"""{python} "C:\my bots\a.py" it's #1""", windows=True)[1:] == [
        r"C:\my bots\a.py",
        "it's",
        "#1",
    ]
    assert split_command(rf"{python} 'a b' c\ d $HOME;", windows=False)[1:] == ["a b", "c d", "$HOME;"]


def test_one_process_is_shown_its_own_cards_only(program, tmp_path):
    log = tmp_path / "log"
    bot = program(
        f"import json, sys\nfor count, line in enumerate(sys.stdin):\n"
        f"    asked = json.loads(line)\n"
        f"    open({str(log)!r}, 'w').write(repr((count, asked['you'], asked['position']['hands'])))\n    {REFUEL}"
    )
    assert bot.plan_turn(STATE) == bot.plan_turn(STATE) == (Refuel(0),)
    me, other = STATE.players
    assert log.read_text() == repr((1, me, {me: list(STATE.hand(me)), other: ["?"] * 12}))


@pytest.mark.parametrize(
    "script",
    [
        r"""import sys; input(); sys.stdout.buffer.write(b'\xef\xbb\xbf{"do": "refuel", "ship": 0}\r\n')""",
        f"import sys; sys.stderr.write('chatter' * 100000); input(); {REFUEL}",
    ],
    ids=["byte order mark and CRLF", "a flood on standard error"],
)
def test_harmless_habits_are_accepted(program, script):
    assert program(script).plan_turn(STATE) == (Refuel(0),)


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("input(); 1 / 0", "exited with status 1 without answering; its last message was: ZeroDivisionError"),
        ("pass", "exited with status 0 without answering$"),
        (r"import sys; sys.exit('\x1b[2Jbye')", r"last message was: \?\[2Jbye"),
        ("print('hello')", 'not JSON: "hello"'),
        ("print('[' * 50000)", "not JSON"),
        ("print('[]')", "not an action: action must be an object"),
        ("""print('{"do": "land"}')""", r"illegal action .*land.*\(rule 21\)"),
        ("""print('{"do": "refuel", "ship": 3}')""", r"\(rule 8\)"),
        ("while True: print('x' * 4096, end='')", "a line of more than 65536 bytes"),
    ],
)
def test_a_failure_names_its_cause(program, script, cause):
    with pytest.raises(BotFailure, match=cause):
        program(script).plan_turn(STATE)


def test_silence_is_a_failure(program):
    with pytest.raises(BotFailure, match=r"silent for 0\.2 s"):
        program("input(); input()", patience=0.2).plan_turn(STATE)


@pytest.mark.skipif(sys.platform == "win32", reason="signal 0 probes a process on POSIX only")
def test_a_program_that_will_not_leave_is_ended_and_reaped(program, tmp_path):
    note = tmp_path / "pid"
    bot = program(f"import os, time; open({str(note)!r}, 'w').write(str(os.getpid())); {REFUEL}; time.sleep(600)")
    bot.plan_turn(STATE)
    os.kill(int(note.read_text()), 0)
    bot.close()
    with pytest.raises(ProcessLookupError):
        os.kill(int(note.read_text()), 0)
