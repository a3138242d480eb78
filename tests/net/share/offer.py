"""An archive to share, and a way to tell that its server has stopped."""

import random
import socket
from importlib.metadata import version

VERSION = version("cosmic-conquest")
NAME = f"cosmic-conquest-{VERSION}-windows-x86_64.zip"
ARCHIVE = random.Random(1).randbytes(300_000)


def is_refused(address):
    with socket.socket() as probe:
        return probe.connect_ex(address) != 0
