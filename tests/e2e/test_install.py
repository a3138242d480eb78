"""The game, installed outside the checkout beside nothing but the libraries that it declares."""

import shutil
import sys
import sysconfig
import venv
from importlib.metadata import PathDistribution, distribution
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from tests.support.outsider import play_to_the_end
from tests.support.processes import ROOT, run

PACKAGES = ("assets", "client", "core", "net")
LIBRARIES = Path(sysconfig.get_path("purelib"))
OUTSIDE = {"PYTHONPATH": None}


def succeed(*command, **options):
    process = run(*command, timeout=200, **options)
    assert process.status == 0, str(process)
    return process


def copy_of_the_source(folder):
    for package in PACKAGES:
        shutil.copytree(ROOT / package, folder / package, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(ROOT / name, folder)
    return folder


def as_wheel(source):
    succeed(sys.executable, "-m", "hatchling", "build", "--target", "wheel", cwd=source)
    return next(source.glob("dist/*.whl"))


def as_git_url(source):
    git = ("git", "-c", "user.name=Player 1", "-c", "user.email=", "-c", "commit.gpgsign=false")
    for step in (["init"], ["add", "."], ["commit", "--message", "Everything"]):
        succeed(*git, *step, cwd=source)
    return f"git+{source.as_uri()}"


def link_requirements(of, into):
    """Tests have no internet, so the libraries are borrowed from the environment that runs them."""
    for requirement in map(Requirement, of.requires or ()):
        if requirement.marker is None or requirement.marker.evaluate({"extra": ""}):
            library = distribution(requirement.name)
            for name in {file.parts[0] for file in library.files} - {"..", "__pycache__"}:
                if not (into / name).exists():
                    (into / name).symlink_to(library.locate_file(name))
            link_requirements(library, into)


def files_in(folder):
    found = (path for package in PACKAGES for path in (folder / package).rglob("*"))
    return {path.relative_to(folder) for path in found if path.is_file() and path.suffix != ".pyc"}


@pytest.mark.parametrize("package", [as_wheel, as_git_url])
def test_an_installed_copy_has_every_file_and_plays_a_match_in_its_window(package, screen, tmp_path):
    source, home = copy_of_the_source(tmp_path / "source"), tmp_path / "my gämes"
    expected = files_in(source)
    venv.create(home, symlinks=True)
    pip = (sys.executable, "-m", "pip", "--python", home / "bin" / "python")
    offline = ("--no-index", "--no-deps", "--no-build-isolation", "--ignore-installed", "--no-compile")
    succeed(*pip, "install", *offline, package(source), env={"PYTHONPATH": LIBRARIES}, cwd=home)
    shutil.rmtree(source)
    (installed,) = home.glob("lib/*/site-packages")
    link_requirements(PathDistribution(next(installed.glob("cosmic_conquest-*.dist-info"))), installed)
    assert files_in(installed) == expected

    game, outside = home / "bin" / "cosmic-conquest", {"cwd": home, "env": OUTSIDE}
    flags = ("--no-discovery", "--json", "--port", 0, "--pace", 0, "--data-dir", tmp_path / "data")
    bot = screen.spawn(game, "host", "--bot", "easy", "--rule", "clock=1", *flags, **outside)
    window = screen.spawn(game, "join", f"127.0.0.1:{bot.wait_event('lobby')['port']}", *flags, **outside)
    over = play_to_the_end(screen, window)
    assert over["state"] == bot.wait_event("over")["state"]
    assert succeed(game, "verify", over["replay"], "--json", **outside).events()[0]["state"] == over["state"]
    assert (window.status, window.stderr) == (None, "")
    assert not (tmp_path / "data" / "errors.log").exists()

    unbuilt = run(game, "share", **outside)
    assert (unbuilt.status, unbuilt.stderr.endswith("scripts/run.py bundle")) == (2, True)
