"""Fixtures for test LANs and virtual screens, and the rules that every run keeps."""

import os
import sys
from contextlib import ExitStack

import pytest
from hypothesis import HealthCheck, settings

from tests.support.isolation import is_isolated, leave_real_network
from tests.support.lan import Lan
from tests.support.screen import Screen

_MARKER_OF_FIXTURE = {"lan": "lan", "make_screen": "window", "playwright": "window"}
collect_ignore = ["wine"]  # Only `test --windows` names that folder, having set up Wine.

settings.register_profile("seeded", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow])
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--language", metavar="CODE", help="lay the screens out in this language alone")


def pytest_configure(config):
    os.environ["LANGUAGE"] = "en"  # Whatever the developer's own.
    # Without bytecode, each of the hundreds of games that the tests start would compile all the source again.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    sys.dont_write_bytecode = False
    leave_real_network()
    # Linux can run every test, so there a skip would hide one.
    if os.environ.get("CI") == "true" and sys.platform == "linux":
        config.pluginmanager.register(_SkipsFail())


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        for fixture in _MARKER_OF_FIXTURE.keys() & item.fixturenames:
            item.add_marker(_MARKER_OF_FIXTURE[fixture])
        if item.get_closest_marker("lan") and not is_isolated():
            item.add_marker(pytest.mark.skip(reason="this system does not allow network namespaces"))
        if item.get_closest_marker("window") and sys.platform != "linux":
            item.add_marker(pytest.mark.skip(reason="windows and browsers are driven on Linux alone"))


class _SkipsFail:
    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_runtest_makereport(self):
        return self._fail_if_skipped((yield))

    @pytest.hookimpl(wrapper=True)
    def pytest_make_collect_report(self):
        return self._fail_if_skipped((yield))

    @staticmethod
    def _fail_if_skipped(report):
        if report.skipped and not hasattr(report, "wasxfail"):
            report.outcome, report.longrepr = "failed", f"No test may be skipped in CI. {report.longrepr[2]}"
        return report


@pytest.fixture(autouse=True, scope="session")
def _spare_data_folder(tmp_path_factory):
    """A test that forgets --data-dir must not touch the developer's own matches."""
    spare = str(tmp_path_factory.mktemp("data-home"))
    os.environ.update(XDG_DATA_HOME=spare, WIN_PD_OVERRIDE_LOCAL_APPDATA=spare)  # Linux and macOS; Windows.


@pytest.fixture
def lan():
    """lan(3) makes a LAN of three hosts, which is removed with all its processes after the test."""
    with ExitStack() as cleanup:
        yield lambda size: cleanup.enter_context(Lan(size))


@pytest.fixture
def make_screen():
    """make_screen(1920, 1080, dpi=192) starts a virtual screen for this test."""
    with ExitStack() as cleanup:
        yield lambda *size, **options: cleanup.enter_context(Screen(*size, **options))


@pytest.fixture
def screen(make_screen):
    return make_screen()
