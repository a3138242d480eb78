"""Cuts the bundled Chinese, Arabic and Hebrew fonts: `python -m scripts.cut_fonts`.

It reads the fonts of Debian's packages fonts-noto-cjk and fonts-noto-core.
"""

import sys
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont

from scripts.checkout.common import ROOT

_INSTALLED = Path("/usr/share/fonts")
_SIMPLIFIED_CHINESE = 2  # Its place in the collection.
_FIRST_CJK = 0x2E80
# The letters, then their joined forms.
_RIGHT_TO_LEFT = {
    "Arabic": {*range(0x600, 0x700), *range(0xFB50, 0xFC00), *range(0xFE70, 0xFEFD)},
    "Hebrew": {*range(0x590, 0x600), *range(0xFB1D, 0xFB50)},
}


def _chinese() -> set[int]:
    """GB 2312, which is the everyday characters, and whatever else a translation uses."""
    pairs = (bytes((row, cell)) for row in range(0xA1, 0xF8) for cell in range(0xA1, 0xFF))
    letters = "".join(pair.decode("gb2312", "ignore") for pair in pairs)
    letters += "".join(path.read_text("utf-8") for path in (ROOT / "assets" / "languages").glob("*.po"))
    return {code for code in map(ord, letters) if code >= _FIRST_CJK}


def _cut(source: Path, number: int, letters: set[int], target: Path) -> None:
    if not source.exists():
        sys.exit(f"{source} is missing: install fonts-noto-cjk and fonts-noto-core")
    font = TTFont(source, fontNumber=number, recalcTimestamp=False)
    cutter = subset.Subsetter(subset.Options(hinting=False, layout_features=[], notdef_outline=True, name_IDs=["*"]))
    cutter.populate(unicodes=letters)
    cutter.subset(font)
    font.save(target)
    print(f"{target.relative_to(ROOT)}: {target.stat().st_size:,} bytes")


def _main() -> None:
    fonts = ROOT / "assets" / "fonts"
    for weight in ("Regular", "Bold"):
        noto = _INSTALLED / "opentype" / "noto" / f"NotoSansCJK-{weight}.ttc"
        _cut(noto, _SIMPLIFIED_CHINESE, _chinese(), fonts / "chinese" / f"{weight}.otf")
        for script, letters in _RIGHT_TO_LEFT.items():
            noto = _INSTALLED / "truetype" / "noto" / f"NotoSans{script}-{weight}.ttf"
            _cut(noto, 0, letters, fonts / script.lower() / f"{weight}.ttf")


if __name__ == "__main__":
    _main()
