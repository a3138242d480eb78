"""Inter, and the fonts that stand in for letters it lacks: the bundled ones, then the system's."""

import logging
import shutil
import subprocess
import sys
import unicodedata
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from typing import Literal, NamedTuple, TypeVar, cast

from PIL import Image, ImageDraw, ImageFont

from assets.files import asset
from client.graphics.direction import RIGHT_TO_LEFT

Weight = Literal["Light", "Medium", "SemiBold", "Bold", "ExtraBold"]

_Result = TypeVar("_Result")

_PROBE_SIZE = 31  # Odd, so that only a font with outlines loads at it.
_NO_SUCH_LETTER = "\U0010fffd"
STAND_IN = "□"
# Colour emoji are bitmaps that load only at the sizes in the file: Apple's, then Noto's.
_BITMAP_SIZES = (96, 109)
# Pillow looks for a bare file name in the system's font folders.
_SYSTEM_FONTS = {
    "win32": ("segoeui.ttf", "seguiemj.ttf", "msyh.ttc", "malgun.ttf", "Nirmala.ttf", "Nirmala.ttc", "LeelawUI.ttf"),
    "darwin": ("Apple Color Emoji.ttc", "Hiragino Sans GB.ttc", "AppleSDGothicNeo.ttc", "Arial Unicode.ttf"),
}.get(sys.platform, ("NotoColorEmoji.ttf", "NotoSansCJK-Regular.ttc", "DejaVuSans.ttf", "wqy-microhei.ttc"))

_log = logging.getLogger(__name__)


class Face(NamedTuple):
    path: str
    only_size: int = 0  # Set for a bitmap font.
    bundled: bool = False

    @property
    def coloured(self) -> bool:
        return bool(self.only_size) or self.path.lower().endswith("seguiemj.ttf")


class Run(NamedTuple):
    """Letters in a row that one font can draw."""

    face: Face
    text: str


@lru_cache(maxsize=4)  # Each maps its file anew, and the letters that it has drawn are kept anyway.
def font_at(face: Face, size: float) -> ImageFont.FreeTypeFont:
    # Only some desktops have a shaping library. Without it, the bundled font measures the same on all of them.
    return ImageFont.truetype(
        face.path, face.only_size or size, layout_engine=ImageFont.Layout.BASIC if face.bundled else None
    )


def with_font(face: Face, size: float, use: Callable[[ImageFont.FreeTypeFont], _Result]) -> _Result:
    """A font can fail at any size or letter, or vanish. Pillow's built-in one then takes its place."""
    try:
        return use(font_at(face, size))
    except Exception as error:
        _log.info("the font %s failed: %r", face.path, error)
        return use(cast(ImageFont.FreeTypeFont, ImageFont.load_default(face.only_size or size)))


def runs(word: str, weight: Weight) -> list[Run]:
    """The word, cut where the font must change."""
    own = _inter(weight)
    if word.isascii() and word.isprintable():
        return [Run(own, word)]
    found: list[Run] = []
    for letter in unicodedata.normalize("NFC", word):
        if unicodedata.category(letter) in ("Cc", "Cf", "Cs") or "\ufe00" <= letter <= "\ufe0f":
            continue
        face = own if _has_letter(_inter("Medium"), letter) else _stand_in_for(letter, "Bold" in weight)
        face, letter = (face, letter) if face else (own, STAND_IN)
        # Pillow may have a shaping library for a system font, which would turn letters that are in order round again.
        alone = face.only_size or (not face.bundled and RIGHT_TO_LEFT.match(letter))
        if found and found[-1].face == face and not alone:
            found[-1] = Run(face, found[-1].text + letter)
        else:
            found.append(Run(face, letter))
    return found


@cache
def _inter(weight: Weight) -> Face:
    return Face(str(asset("fonts", f"Inter-{weight}.otf")), bundled=True)


@lru_cache(maxsize=8192)
def _has_letter(face: Face, letter: str) -> bool:
    return _imprint(face, letter) != _missing_imprint(face)


@cache
def _missing_imprint(face: Face) -> bytes:
    return _imprint(face, _NO_SUCH_LETTER)


def _imprint(face: Face, letter: str) -> bytes:
    side = 2 * (face.only_size or _PROBE_SIZE)
    image = Image.new("RGBA", (side, side))
    try:
        ImageDraw.Draw(image).text((side / 3, 0), letter, font=font_at(face, _PROBE_SIZE), embedded_color=True)
    except Exception:  # A font that fails on a letter lacks it.
        return _missing_imprint(face) if letter != _NO_SUCH_LETTER else b""
    return image.tobytes()


@lru_cache(maxsize=8192)
def _stand_in_for(letter: str, bold: bool) -> Face | None:
    return next(
        (face for face in _candidates(letter, "Bold" if bold else "Regular") if face and _has_letter(face, letter)),
        None,
    )


def _candidates(letter: str, weight: str) -> Iterator[Face | None]:
    for script, kind in (("arabic", "ttf"), ("hebrew", "ttf")) if RIGHT_TO_LEFT.match(letter) else [("chinese", "otf")]:
        yield Face(str(asset("fonts", script, f"{weight}.{kind}")), bundled=True)
    for name in _SYSTEM_FONTS:
        yield _open_face(name)
    yield _fontconfig_face(ord(letter) >> 7)


@cache
def _open_face(name: str) -> Face | None:
    for size in (_PROBE_SIZE, *_BITMAP_SIZES):
        try:
            return Face(str(ImageFont.truetype(name, size).path), 0 if size == _PROBE_SIZE else size)
        except Exception as error:
            if "size" not in str(error):
                break
    return None


@cache
def _fontconfig_face(block: int) -> Face | None:
    """fontconfig's choice for a block of 128 letters. Asking once a block keeps rare letters from stalling a frame."""
    if sys.platform != "linux" or not shutil.which("fc-match") or block >= 0x400:
        return None
    command = ["fc-match", "--format=%{file}", f":charset={block << 7 | 0x15:x}"]
    try:
        return _open_face(subprocess.run(command, capture_output=True, text=True, timeout=2, check=False).stdout)
    except (OSError, ValueError, subprocess.TimeoutExpired):
        return None
