"""The checks that protect the project can themselves fail."""

import ast
import shutil
import sys

import ifaddr
import pytest

from tests.support.isolation import GUARD_FOLDER
from tests.support.processes import ROOT, run

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="the rule holds on Linux only")


@pytest.mark.lan
def test_a_test_run_has_no_network_but_loopback():
    assert {ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4} == {"127.0.0.1"}


def test_the_guard_for_other_systems_stops_zeroconf(lan):
    (host,) = lan(1)
    attempt = host.run(sys.executable, "-c", "import zeroconf; zeroconf.Zeroconf()", env={"PYTHONPATH": GUARD_FOLDER})
    assert attempt.error_lines[-1].startswith("RuntimeError: Tests may not use zeroconf")


@linux_only
def test_a_skip_fails_in_ci(tmp_path):
    (tmp_path / "test_one.py").write_text("import pytest\n@pytest.mark.skip\ndef test_one(): pass")
    (tmp_path / "test_two.py").write_text("import pytest\npytest.importorskip('no_such_module')")
    command = (sys.executable, "-m", "pytest", "-p", "tests.conftest", "--continue-on-collection-errors", tmp_path)
    assert " 2 skipped " in run(*command, env={"CI": None}).lines[-1]
    in_ci = run(*command, env={"CI": "true"})
    assert in_ci.status == 1
    assert " 2 errors " in in_ci.lines[-1]


def test_each_import_contract_can_be_broken(tmp_path):
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    for package in ("assets", "client", "core", "net", "scripts"):
        shutil.copytree(ROOT / package, tmp_path / package, ignore=shutil.ignore_patterns("__pycache__"))
    for package, imports in {
        "core": "msgpack, time",
        "net": "arcade, client",
        "client": "socket, pyglet, PIL, net.wire",
        "client/table": "client.ui",
    }.items():
        (tmp_path / package / "stray.py").write_text(f"import {imports}")
    lint = "from importlinter.cli import lint_imports_command as lint; lint()"
    linter = run(sys.executable, "-X", "utf8", "-c", lint, cwd=tmp_path)
    assert linter.status == 1
    assert "Contracts: 0 kept, " in linter.stdout


def imported_tests(source):
    imports = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Import | ast.ImportFrom)]
    names = [f"{getattr(node, 'module', '')}.{alias.name}" for node in imports for alias in node.names]
    return [name for name in names if ".test_" in f".{name}"]


def test_no_test_module_is_imported():
    for offence in "from tests.net.test_wire import x", "from tests.net import test_wire", "import tests.test_limits":
        assert imported_tests(offence)
    found = {path: imported_tests(path.read_bytes()) for path in (ROOT / "tests").rglob("*.py")}
    assert len(found) > 100 and {name: tests for name, tests in found.items() if tests} == {}
