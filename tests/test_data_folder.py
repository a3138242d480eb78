"""The guard that keeps every test away from the developer's own matches, on any system."""

import sys
from pathlib import Path

from client.storage.folders import data_folder
from tests.support.processes import run


def test_the_default_data_folder_is_a_spare_one_here_and_in_child_processes(tmp_path_factory):
    child = run(sys.executable, "-X", "utf8", "-c", "from client.storage.folders import *; print(data_folder(None))")
    assert Path(child.stdout) == data_folder(None)
    assert data_folder(None).is_relative_to(tmp_path_factory.getbasetemp())
