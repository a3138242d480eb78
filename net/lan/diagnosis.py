"""Why a connection could not be made."""

import socket
from typing import Literal

Failure = Literal["refused", "timed out", "unknown host", "unreachable"]


def failure_of(error: OSError) -> Failure:
    if isinstance(error, socket.gaierror):
        return "unknown host"
    if isinstance(error, ConnectionRefusedError):
        return "refused"
    return "timed out" if isinstance(error, TimeoutError) else "unreachable"
