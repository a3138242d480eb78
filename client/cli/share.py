"""`share`: serves the standalone game until Ctrl+C."""

import time
from argparse import Namespace

from client.errors import BadInput
from client.terminal import print_json, print_line
from net.share.sharing import ShareStatus, Sharing


def run(arguments: Namespace) -> int:
    sharing = Sharing(arguments.interface, arguments.port, arguments.data_dir)
    sharing.start()
    shown = None
    try:
        while (status := sharing.status()).state != "failed":
            if status != shown:
                (_print_event if arguments.json else _print_status)(shown := status)
            time.sleep(0.1)
    except KeyboardInterrupt:
        return 0
    finally:
        sharing.stop()
    raise BadInput(status.problem)


def _print_event(status: ShareStatus) -> None:
    if status.state == "serving":
        details = {"system": status.system, "file": status.file_name, "size": status.size, "sha256": status.sha256}
        print_json({"event": "share", "urls": status.urls, **details})


def _print_status(status: ShareStatus) -> None:
    if status.state != "serving":
        return
    print_line(f"Sharing the game for {status.system}: {status.file_name}, {status.size / 1e6:.0f} MB")
    print_line(f"SHA-256 {status.sha256}")
    print_line(f"Guests type this into a browser: {status.urls[0]}")
    for url in status.urls[1:]:
        print_line(f"  or, from another of this computer's networks: {url}")
    print_line("Ctrl+C stops sharing.")
