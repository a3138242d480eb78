"""Names and chat, made safe to store, send and show."""

import unicodedata

LONGEST_NAME = 24
LONGEST_GAME_NAME = 60  # At four bytes a character, this just fits one entry of an advert.
LONGEST_CHAT = 500

# By code point rather than category, so that peers with different Unicode tables agree. Joiners stay: emoji and
# Persian need them.
_REMOVED = dict.fromkeys(
    code
    for first, last in (
        *((0x00, 0x1F), (0x7F, 0x9F)),  # Controls.
        *((0x61C, 0x61C), (0x200E, 0x200F), (0x202A, 0x202E), (0x2066, 0x2069)),  # Changes of direction.
        *((0xAD, 0xAD), (0x200B, 0x200B), (0x2060, 0x2064), (0xFEFF, 0xFEFF), (0xFFF9, 0xFFFB)),  # Invisible.
        (0xD800, 0xDFFF),  # Lone surrogates cannot be encoded.
    )
    for code in range(first, last + 1)
)
_SPACED = dict.fromkeys(map(ord, "\t\n\v\f\r\x85\u2028\u2029"), " ")
_TABLE = _REMOVED | _SPACED


def clean_name(text: str) -> str:
    """One line of at most LONGEST_NAME characters. It may be empty."""
    return _clean(text, LONGEST_NAME)


def clean_chat(text: str) -> str:
    """One line of at most LONGEST_CHAT characters. It may be empty."""
    return _clean(text, LONGEST_CHAT)


def _clean(text: str, longest: int) -> str:
    return " ".join(unicodedata.normalize("NFC", text.translate(_TABLE)).split())[:longest].rstrip()
