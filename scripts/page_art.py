"""Makes the web page's small pictures and fonts from the window's: `python -m scripts.page_art`."""

from fontTools import subset
from fontTools.ttLib import TTFont
from PIL import Image, ImageChops

from assets.files import asset
from client.graphics.palette import PLAYER

_FOLDER = asset("page", "art")
_WIDTHS = {
    **dict.fromkeys(map(str.lower, PLAYER), 192),
    **{f"living-{number}": 112 for number in range(8)},
    **{f"barren-{number}": 96 for number in range(1, 4)},
    **dict.fromkeys(("wormhole", "pulsar", "blackhole"), 128),
    "sky-menu": 640,
}
_LATIN = {*range(0x20, 0x7F), *range(0xA0, 0x100), *map(ord, "Œœ–—‘’‚“”„…−\u202f")}
_SCRIPTS = {"latin": _LATIN, "cyrillic": set(range(0x400, 0x460))}


def _texture(name: str, width: int) -> Image.Image:
    image = Image.open(asset("textures", f"{name}.png")).convert("RGBA")
    return image.resize((width, width * image.height // image.width), Image.Resampling.LANCZOS)


def _pictures() -> dict[str, Image.Image]:
    pictures = {name: _texture(name, width) for name, width in _WIDTHS.items()}
    colony = _texture("colony", 112)
    for home, colour in PLAYER.items():
        tint = Image.new("RGBA", colony.size, tuple(round(255 * part) for part in colour))
        pictures[f"colony-{home.lower()}"] = ImageChops.multiply(colony, tint)
    return pictures


def _cut_font(weight: str, script: str) -> None:
    font = TTFont(asset("fonts", f"Inter-{weight}.otf"), recalcTimestamp=False)
    cutter = subset.Subsetter(
        subset.Options(hinting=False, layout_features=["kern"], desubroutinize=True, name_IDs=["*"])
    )
    cutter.populate(unicodes=_SCRIPTS[script])
    cutter.subset(font)
    font.flavor = "woff"
    font.save(_FOLDER / f"inter-{weight.lower()}-{script}.woff")


if __name__ == "__main__":
    for picture_name, picture in _pictures().items():
        picture.save(_FOLDER / f"{picture_name}.webp", quality=95 if picture.width > 200 else 78, alpha_quality=70)
    for font_weight in ("Medium", "Bold"):
        for font_script in _SCRIPTS:
            _cut_font(font_weight, font_script)
