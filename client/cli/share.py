"""`share`: serves the standalone game until Ctrl+C."""

import time
from argparse import Namespace
from functools import partial

from client.errors import BadInput
from client.terminal import print_json, print_line
from client.text.catalogue import english, tr
from client.text.share_page import share_page
from client.text.sharing import computers_for, share_problem, size_of
from client.text.system_language import system_language
from net.connect import Sharing, Website
from net.types.sharing import Build, ShareStatus


def run(arguments: Namespace) -> int:
    page = partial(share_page, otherwise=arguments.language or system_language())
    sharing = Sharing(Website(arguments.interface, arguments.port), arguments.data_dir, page)
    sharing.start()
    shown = None
    try:
        while not (status := sharing.status()).problem:
            if status != shown and status.state == "serving":
                (_print_event if arguments.json else _print_status)(shown := status)
            time.sleep(0.1)
    except KeyboardInterrupt:
        return 0
    finally:
        sharing.stop()
    with english():
        raise BadInput(" ".join(share_problem(status.problem)))


def _print_event(status: ShareStatus) -> None:
    builds = [_as_json(build) for build in status.builds]
    print_json({"event": "share", "urls": status.urls, **builds[0], "builds": builds})


def _as_json(build: Build) -> dict[str, object]:
    with english():
        return {"system": computers_for(build), "file": build.file_name, "size": build.size, "sha256": build.sha256}


def _print_status(status: ShareStatus) -> None:
    for build in status.builds:
        facts = {"computers": computers_for(build), "file": build.file_name, "size": size_of(build)}
        print_line(tr("Sharing the game for {computers}: {file}, {size}", **facts))
        print_line(f"SHA-256 {build.sha256}")
    print_line(tr("Guests type this into a browser: {url}", url=status.urls[0]))
    for url in status.urls[1:]:
        print_line("  " + tr("or, from another of this computer's networks: {url}", url=url))
    print_line(tr("Ctrl+C stops sharing."))
