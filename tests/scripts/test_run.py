"""scripts/run.py. A real first start needs the internet, so every CI run on a fresh clone is that test."""

import json
import os
import re
import shutil
import sys
import tomllib
from importlib.metadata import requires

import pytest
from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name
from packaging.version import Version

from scripts.checkout import environment, system_packages, wine
from scripts.checkout.common import SetupError
from scripts.checkout.system_packages import Need
from tests.support.processes import ROOT, run

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
RUN_TIME = [Requirement(each) for each in PROJECT["project"]["dependencies"]]
PYTHONS = ("3.11", "3.12", "3.13", "3.14", "3.15")
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="uses shell scripts and Linux package managers")


def write_program(path, script):
    path.write_text(f"#!/bin/sh\n{script}\n")
    path.chmod(0o755)


def locked_versions(python):
    text = (ROOT / "requirements.lock").read_text("utf-8")
    pins = [Requirement(line) for line in text.splitlines() if not line.startswith("#")]
    return {pin.name: str(pin.specifier).removeprefix("==") for pin in pins if applies(pin, python)}


def applies(requirement, python):
    facts = {"python_version": python, "python_full_version": f"{python}.0", "extra": ""}
    return not requirement.marker or requirement.marker.evaluate(facts)


@pytest.mark.parametrize("python", PYTHONS)
def test_the_lock_file_pins_every_requirement_and_names_no_address(python):
    assert "://" not in (ROOT / "requirements.lock").read_text("utf-8")
    assert python in SpecifierSet(PROJECT["project"]["requires-python"])
    pins = locked_versions(python)
    for requirement in map(Requirement, environment.requirements("dev")):
        assert not applies(requirement, python) or pins[canonicalize_name(requirement.name)] in requirement.specifier


@pytest.mark.parametrize(
    ("library", "python", "known_to_have_wheels"),
    [("pymunk", "3.14", "7.4"), ("pymunk", "3.15", "7.4"), ("pillow", "3.15", "13"), ("numpy", "3.15", "2.5")],
)
def test_new_pythons_get_versions_that_need_no_compiler(library, python, known_to_have_wheels):
    assert Version(locked_versions(python)[library]) >= Version(known_to_have_wheels)


def test_everything_that_arcade_needs_is_installed_without_its_help():
    needed = {each.name for each in map(Requirement, requires("arcade")) if applies(each, "3.14")}
    assert "pymunk" in needed and needed <= {Requirement(each).name for each in environment.requirements(None)}


@pytest.mark.parametrize("python", PYTHONS)
def test_each_supported_python_is_used_as_it_is(python):
    version = tuple(map(int, python.split(".")))
    stand_in = "sys.modules['scripts.checkout.commands'] = types.SimpleNamespace(main=lambda _: 42)"
    code = f"import runpy, sys, types; sys.version_info = {version}; {stand_in}; runpy.run_path('scripts/run.py')"
    assert run(sys.executable, "-c", code, "--version").status == 42


@pytest.mark.parametrize("python", [(3, 10), (3, 16)])
def test_another_python_is_told_in_one_line_which_is_needed(python):
    code = f"import runpy, sys; sys.version_info = {python}; runpy.run_path('scripts/run.py')"
    refused = run(sys.executable, "-c", code, "list")
    assert refused.status == 2
    assert refused.error_lines == [f"Cosmic Conquest needs Python 3.11 to 3.15, and this is Python 3.{python[1]}."]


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
    places = {"ROOT": tmp_path, "PYTHON": tmp_path / "python", "_RECORD": tmp_path / "record", "LOCK_FILE": lock}
    for name, place in places.items():
        monkeypatch.setattr(environment, name, place)

    def installs(group):
        calls.write_text("")
        environment.provide(group)
        return [line.partition(" requirements.lock ")[2] for line in calls.read_text().splitlines()]

    libraries, *rest = installs(None)
    assert "zeroconf" in libraries and "pytest" not in libraries and "arcade" not in libraries
    assert rest == ["--no-deps arcade~=3.3.3", "--no-deps --editable ."]
    assert "pytest" in installs("dev")[0]
    assert installs(None) == installs("bundle") == installs("dev") == []

    monkeypatch.setattr(environment, "ROOT", moved := tmp_path / "moved")
    moved.mkdir()
    shutil.copy(ROOT / "pyproject.toml", moved)
    assert (len(installs(None)), len(installs("dev"))) == (0, 3), "a moved checkout still plays with no internet"

    lock.write_text("second")
    offline.touch()
    assert installs(None) == [libraries], "it tries, and then plays on with what it has"
    (tmp_path / "record").unlink()
    with pytest.raises(SetupError, match="needs the internet"):
        installs(None)


@linux_only
def test_wine_says_what_it_needs_and_the_plain_commands_never_ask_for_it(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(wine, "_RECORD", tmp_path / "record")
    with pytest.raises(SetupError, match=r"micromamba on the PATH|x86-64 Linux"):
        wine.provide()
    assert not [need for need in system_packages.TEST if "wine" in need.apt]


def test_the_workflow_tries_every_python_and_releases_on_a_tag_from_current_runners():
    workflow = (ROOT / ".github" / "workflows" / "build.yml").read_text("utf-8")
    assert f"python: {json.dumps(PYTHONS)}" in workflow
    assert 'tags: ["v*"]' in workflow and "gh release upload" in workflow
    assert not re.search(r"ubuntu-2[02]\.04|macos-1[34]|windows-2019", workflow)


def test_every_lower_bound_is_the_oldest_version_that_the_tests_run_on():
    written = [*environment.requirements("dev"), *PROJECT["build-system"]["requires"]]
    for requirement in map(Requirement, [*written, *PROJECT["tool"]["uv"]["override-dependencies"]]):
        name = canonicalize_name(requirement.name)
        oldest = min(Version(locked_versions(python)[name]) for python in PYTHONS if applies(requirement, python))
        bounds = [Version(each.version) for each in requirement.specifier if each.operator in (">=", "~=")]
        assert bounds == [oldest] or not (bounds or requirement in RUN_TIME), requirement


def test_the_library_that_checks_passwords_cannot_change_under_an_installed_game():
    (srptools,) = (each.specifier for each in RUN_TIME if each.name == "srptools")
    assert "2.1" not in srptools and "3.0" not in srptools
