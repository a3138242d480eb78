import io
import json
import sys

import pytest

from client.cli.main import main
from tests.support.processes import GAME, ROOT, run

SAMPLE = ROOT / "tests" / "samples" / "position-v1.json"
TEXT = SAMPLE.read_text(encoding="utf-8")


@pytest.fixture
def command(monkeypatch, capsys):
    def call(*arguments):
        monkeypatch.setattr(sys, "argv", ["cosmic-conquest", *map(str, arguments)])
        return main(), *capsys.readouterr()

    return call


def test_the_sample_position_plays_out(command):
    status, output, _ = command("apply", SAMPLE, "--legal")
    final = json.loads(output)
    assert status == 0
    assert final["ships"] == [{"owner": "Zarv", "at": [5, 2], "speed": 0, "dir": None, "fuel": 7}]
    assert (final["planets"][1]["owner"], final["result"], final["legal"]) == ("Zarv", None, [{"do": "end"}])


def test_a_dash_reads_standard_input(command, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(TEXT.encode("utf-16"))))
    assert command("apply", "-") == command("apply", SAMPLE)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_it_reads_the_same_however_it_was_saved(command, tmp_path, encoding):
    path = tmp_path / "Mes parties" / "été n°1.json"
    path.parent.mkdir()
    path.write_bytes(TEXT.replace('"version"', '"note": "café", "version"').replace("\n", "\r\n").encode(encoding))
    assert command("apply", path) == command("apply", SAMPLE)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b"\xef\xbb\xbf\r\n", "is empty"),
        (TEXT[:120].encode(), "is cut short"),
        (TEXT.encode("utf-16")[:121], "is cut short"),
        (b" " * (5 << 20), "too large"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a position file"),
        (b"name,score\n", "not a position file"),
        (b"[1]", "one JSON object"),
        (b'{"version": 1, "name": "Player 1"}', 'no "position"'),
        (b'{"version": 2, "position": {}}', "newer version"),
        (b'{"position": {"round": 1,}}', "line 1, column 2"),
        (b'{"position": {}, "position": {}}', "twice"),
        (b"[" * 100_000, "nested too deeply"),
        (b'{"position": {"round": ' + b"9" * 5000 + b"}}", "too many digits"),
        (b'{"position": {"turn": "\\u001b[31m"}}', "turn must be one of"),
        (b'{"position": {}, "actions": [{"do": "jump"}]}', "actions[0].do"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_named_with_its_cause_and_left_alone(command, tmp_path, content, cause):
    path = tmp_path / "position.json"
    path.write_bytes(content)
    status, output, error = command("apply", path)
    assert (status, output, error.count("\n")) == (2, "", 1)
    assert cause in error and str(path) in error and "\x1b" not in error
    assert path.read_bytes() == content


def test_an_illegal_action_names_its_rule(command, tmp_path):
    path = tmp_path / "position.json"
    path.write_text(TEXT.replace('{"do": "land"}', '{"do": "end"}'))
    status, _, error = command("apply", path)
    assert status == 1 and "actions[2]" in error and "(rule 21)" in error


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["apply", "no such file"], "cannot be read"),
        (["apply", "."], "is a folder"),
        (["fly"], "invalid choice"),
        (["host", "--players", "7"], "from 2 to 6"),
        (["host", "--rule", "clock"], "KEY=VALUE"),
        (["host", "--rule", "clock=100"], "from 0 to 99"),
        (["host", "--rule", "speed=9"], "unknown field"),
        (["host", "--pace", "nan"], "expected a number"),
        (["join", "--port", "70000"], "65535"),
        (["join", "a:b:c"], "address"),
        (["list", "--interface", "wifi"], "IPv4"),
        (["--json", "list"], "options follow the command"),
        (["replay", str(SAMPLE)], "replay"),
    ],
)
def test_bad_usage_gets_one_line_and_status_2(command, arguments, cause):
    status, _, error = command(*arguments)
    assert (status, error.count("\n")) == (2, 1)
    assert cause in error


def test_commands_without_a_window_leave_arcade_alone():
    process = run(sys.executable, "-X", "importtime", *GAME[1:], "apply", SAMPLE)
    assert process.status == 0 and "core.engine" in process.stderr
    assert "arcade" not in process.stderr and "pyglet" not in process.stderr
