"""Whatever fonts a computer has, and whatever is wrong with them, text is measured and drawn."""

import io
import random

import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import newTable
from fontTools.ttLib.tables.sbixGlyph import Glyph
from fontTools.ttLib.tables.sbixStrike import Strike
from PIL import Image

from client.graphics import fonts, lettering, text
from client.graphics.painter import Painter

APPLE_SIZES = 20, 32, 40, 48, 64, 96, 160
ROCKET, RED = "🚀", (255, 0, 0, 255)


def forget_fonts():
    for module in (fonts, lettering, text):
        for value in vars(module).values():
            if hasattr(value, "cache_clear"):
                value.cache_clear()


@pytest.fixture
def install(monkeypatch, tmp_path):
    """Makes those bytes the system's only font."""

    def install(data):
        forget_fonts()
        (path := tmp_path / f"{len(list(tmp_path.iterdir()))}.ttf").write_bytes(data)
        monkeypatch.setattr(fonts, "_SYSTEM_FONTS", (str(path),))
        return path

    yield install
    forget_fonts()


def rocket_font(bitmap_sizes=(), width=800):
    """A font with one letter: an outline, or red squares of those sizes, stored as Apple's emoji are."""
    pen = TTGlyphPen(None)
    pen.moveTo((0, 0))
    for corner in (0, 800), (width, 800), (width, 0):
        pen.lineTo(corner)
    pen.closePath()
    builder = FontBuilder(1000)
    builder.setupGlyphOrder([".notdef", "rocket"])
    builder.setupCharacterMap({ord(ROCKET): "rocket"})
    builder.setupGlyf({".notdef": TTGlyphPen(None).glyph(), "rocket": pen.glyph()})
    builder.setupHorizontalMetrics({".notdef": (500, 0), "rocket": (width, 0)})
    builder.setupHorizontalHeader(ascent=900, descent=-200)
    builder.setupPost()
    if bitmap_sizes:
        table = builder.font["sbix"] = newTable("sbix")
        for size in bitmap_sizes:
            Image.new("RGBA", (size, size), RED).save(picture := io.BytesIO(), "PNG")
            table.strikes[size] = Strike(ppem=size)
            table.strikes[size].glyphs["rocket"] = Glyph("rocket", graphicType="png ", imageData=picture.getvalue())
    builder.save(saved := io.BytesIO())
    return saved.getvalue()


def draw(words=f"Zoë {ROCKET} 宇 ش", size=14):
    painter = Painter((3840, 2160))
    painter.text(0, 0, words, size)
    return painter


def test_emoji_that_load_only_at_apples_sizes_are_drawn_in_colour(install):
    install(rocket_font(APPLE_SIZES))
    draw()
    ((run, _),), _ = text.laid_out(ROCKET, "Medium")
    image = lettering.stamp(run, 30, 0).image
    assert image.getpixel((image.width // 2, image.height // 2)) == RED and 28 <= image.width <= 40


@pytest.mark.parametrize("sizes", [(size,) for size in range(30, 40)] + [(7,), (256,)])
def test_a_bitmap_font_of_any_size(install, sizes):
    install(rocket_font(sizes))
    assert draw().quads


def test_a_letter_far_wider_than_the_window(install):
    install(rocket_font(width=32000))
    assert draw(size=48).quads


def test_a_font_that_is_removed_while_the_game_runs(install):
    path = install(rocket_font())
    assert fonts.runs(ROCKET, "Medium")[0].face.path == str(path)
    fonts.font_at.cache_clear()
    path.unlink()
    assert draw().quads


@pytest.mark.parametrize("sizes", [(), (32, 96)], ids=["outlines", "bitmaps"])
def test_a_damaged_font(install, sizes):
    whole, dice = rocket_font(sizes), random.Random(1)
    for _ in range(40):
        damaged = bytearray(whole)
        for _ in range(6):
            damaged[dice.randrange(len(damaged))] = dice.randrange(256)
        install(damaged)
        assert draw(ROCKET).quads


def test_english_can_be_read_without_the_bundled_fonts(install, monkeypatch, tmp_path):
    install(b"")
    monkeypatch.setattr(fonts, "asset", tmp_path.joinpath)
    draw()
    pictures = {lettering.stamp(fonts.runs(letter, "Bold")[0], 20, 0).image.tobytes() for letter in "Quit"}
    assert len(pictures) == 4
