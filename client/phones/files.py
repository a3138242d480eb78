"""The page's files. Only what a listing found is served: no request is ever turned into a file name."""

import gzip
import zlib
from functools import cache
from pathlib import Path

from assets.files import asset
from net.types.web import Answer

# Not from `mimetypes`, which on Windows repeats whatever other programs have put into the registry.
_TEXTS = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_OTHERS = {
    ".png": "image/png",
    ".webp": "image/webp",
    ".woff": "font/woff",
    ".woff2": "font/woff2",
    ".wav": "audio/wav",
}


def page_file(address: str) -> Answer | None:
    path = _listing().get(address if address.startswith("/assets/") else "/assets/page/index.html")
    return _answer(path) if path else None


@cache
def _listing() -> dict[str, Path]:
    paths = (path for folder in ("page", "textures", "sounds") for path in asset(folder).rglob("*"))
    return {
        f"/assets/{path.relative_to(asset()).as_posix()}": path for path in paths if path.suffix in _TEXTS | _OTHERS
    }


@cache
def _answer(path: Path) -> Answer:
    body = path.read_bytes()
    tag = f"{zlib.crc32(body):x}-{len(body):x}"
    if path.suffix in _OTHERS:
        return Answer(200, body, _OTHERS[path.suffix], tag=tag)
    return Answer(200, body, f"{_TEXTS[path.suffix]}; charset=utf-8", gzip.compress(body), tag)
