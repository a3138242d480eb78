"""A guest's visit to the download page."""

import hashlib
import re
import sys

_FETCH = """
import sys, urllib.request as web
browser = web.build_opener(web.ProxyHandler({}))
browser.addheaders = [("User-Agent", sys.argv[1])]
open(sys.argv[3], "wb").write(browser.open(sys.argv[2]).read())
"""


def download(guest, url, folder, system="X11; Linux x86_64"):
    """Open the page on a host of a test LAN and follow its first link, as a person would."""
    folder.mkdir()
    browser = (sys.executable, "-c", _FETCH, f"Mozilla/5.0 ({system})")
    guest.run(*browser, url, folder / "page.html")
    page = (folder / "page.html").read_text("utf-8")
    name = re.search(r'<a href="/([^"]+)"', page)[1]
    guest.run(*browser, f"{url}/{name}", folder / name)
    assert hashlib.sha256((folder / name).read_bytes()).hexdigest() in page
    return folder / name
