"""Colours, as red, green, blue and opacity from 0 to 1."""

Colour = tuple[float, float, float, float]


def _hex(code: str) -> Colour:
    red, green, blue = bytes.fromhex(code)
    return red / 255, green / 255, blue / 255, 1.0


def fade(colour: Colour, opacity: float) -> Colour:
    return colour[0], colour[1], colour[2], colour[3] * opacity


def mix(base: Colour, tint: Colour, share: float) -> Colour:
    (red, green, blue, opacity), keep = base, 1 - share
    return (
        red * keep + tint[0] * share,
        green * keep + tint[1] * share,
        blue * keep + tint[2] * share,
        opacity + (tint[3] - opacity) * share,
    )


CLEAR: Colour = (0.0, 0.0, 0.0, 0.0)
WHITE = _hex("FFFFFF")
SPACE = _hex("070A16")
PANEL = _hex("0E1428")
RAISED = _hex("1A2340")
EDGE = _hex("2C3860")
TILE = fade(_hex("0A1024"), 0.55)
GRID = fade(_hex("6F86D6"), 0.25)
REACH = _hex("5F8BFF")
REACH_EDGE = _hex("A9C0FF")
TAG = _hex("2A3F7C")
TEXT = _hex("F1F4FF")
MUTED = _hex("9AA7CC")
ACTION = _hex("DCE6FF")
DANGER = _hex("FF5C4D")
CAUTION = _hex("FFD98A")
WARP = _hex("A07BFF")
UNOWNED = _hex("D9CCFF")
PLAYER = {
    "Zarv": _hex("FFB02E"),
    "Cyra": _hex("4DB8FF"),
    "Nexar": _hex("F0558F"),
    "Vora": _hex("B4F8D8"),
    "Talis": _hex("70B04C"),
    "Ombra": _hex("B263FF"),
}
