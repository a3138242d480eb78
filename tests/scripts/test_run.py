"""scripts/run.py. A real first start needs the internet, so every CI run on a fresh clone is that test."""

import ast
import os
import re
import shutil
import sys
import tomllib

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from scripts.checkout import environment, system_packages
from scripts.checkout.common import SetupError
from scripts.checkout.system_packages import Need
from tests.support.processes import ROOT, run

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="uses shell scripts and Linux package managers")


def write_program(path, script):
    path.write_text(f"#!/bin/sh\n{script}\n")
    path.chmod(0o755)


def test_the_lock_file_pins_every_requirement_and_names_no_address():
    text = (ROOT / "requirements.lock").read_text("utf-8")
    assert "://" not in text
    pins = dict(re.findall(r"^(\S+)==(\S+)", text, re.M))
    groups = [item for group in PROJECT["dependency-groups"].values() for item in group if isinstance(item, str)]
    for requirement in map(Requirement, [*PROJECT["project"]["dependencies"], *groups]):
        assert pins[canonicalize_name(requirement.name)] in requirement.specifier


def test_the_entry_script_avoids_newer_syntax():
    nodes = ast.walk(ast.parse((ROOT / "scripts" / "run.py").read_text("ascii"), feature_version=(3, 7)))
    assert not [node for node in nodes if isinstance(node, ast.JoinedStr | ast.AnnAssign | ast.Starred | ast.arg)]


@linux_only
def test_an_unsupported_python_finds_a_supported_one_or_says_what_to_install(tmp_path):
    (tmp_path / "scripts").mkdir()
    script = shutil.copy(ROOT / "scripts" / "run.py", tmp_path / "scripts")
    as_314 = f"import runpy, sys; sys.version_info = (3, 14, 0); runpy.run_path({script!r})"
    write_program(tmp_path / "python3.13", "exit 127")  # A pyenv shim for a version that is not selected.
    refused = run(sys.executable, "-c", as_314, "list", env={"PATH": tmp_path})
    assert refused.status == 2
    assert refused.error_lines[0] == "Cosmic Conquest needs Python 3.11, 3.12 or 3.13, and this is Python 3.14."

    write_program(tmp_path / "python3.12", 'echo Python 3.12.1 "$@"')
    assert run(sys.executable, "-c", as_314, "list", env={"PATH": tmp_path}).lines == [f"Python 3.12.1 {script} list"]


@linux_only
def test_root_installs_missing_packages_and_others_are_given_the_command(tmp_path, monkeypatch):
    write_program(tmp_path / "apt-get", f'echo "$@" >> {tmp_path}/calls')
    monkeypatch.setenv("PATH", str(tmp_path))
    missing = Need(lambda: False, "absent", "", "")
    needs = [Need(lambda: True, "present", "", ""), missing, missing]

    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    system_packages.provide(needs[:1])
    with pytest.raises(SetupError, match=r"sudo apt-get update -qq && sudo apt-get install .*recommends absent$"):
        system_packages.provide(needs)
    assert not (tmp_path / "calls").exists()

    monkeypatch.setattr(os, "geteuid", lambda: 0)
    system_packages.provide(needs)
    assert (tmp_path / "calls").read_text() == "update -qq\ninstall -y -qq --no-install-recommends absent\n"


@linux_only
def test_pip_runs_only_when_something_is_missing_or_the_lock_has_changed(tmp_path, monkeypatch):
    calls, offline, lock = tmp_path / "calls", tmp_path / "offline", tmp_path / "requirements.lock"
    write_program(tmp_path / "python", f'[ "$2" = pip ] || exit 0; echo "$@" >> {calls}; [ ! -e {offline} ]')
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    lock.write_text("first")
    places = {"ROOT": tmp_path, "PYTHON": tmp_path / "python", "_RECORD": tmp_path / "record", "_LOCK_FILE": lock}
    for name, place in places.items():
        monkeypatch.setattr(environment, name, place)

    def installs(group):
        calls.write_text("")
        environment.provide(group)
        return [line.partition("--editable ")[2] for line in calls.read_text().splitlines()]

    assert installs(None) == ["."]
    assert "pytest" in installs("dev")[0]
    assert installs(None) == installs("bundle") == installs("dev") == []

    monkeypatch.setattr(environment, "ROOT", moved := tmp_path / "moved")
    moved.mkdir()
    shutil.copy(ROOT / "pyproject.toml", moved)
    assert (len(installs(None)), len(installs("dev"))) == (0, 1), "a moved checkout still plays with no internet"

    lock.write_text("second")
    offline.touch()
    assert installs(None) == ["."], "it tries, and then plays on with what it has"
    (tmp_path / "record").unlink()
    with pytest.raises(SetupError, match="needs the internet"):
        installs(None)
