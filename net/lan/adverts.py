"""An advert as mDNS TXT entries."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from ipaddress import IPv4Address

from core.options import PRESETS
from core.state import ALL_HOMES
from net.types.adverts import PHASES, GameAdvert
from net.types.text import LONGEST_GAME_NAME, clean_chat
from net.wire.shapes import WIRE_SEATS
from net.wire.versions import LINK_VERSION

_MOST_ADDRESSES = 12

Txt = Mapping[bytes, bytes | None]


def encode_advert(advert: GameAdvert, revision: int) -> dict[bytes, bytes]:
    """`revision` must rise with each change: mDNS caches swallow a record that returns to a recent value."""
    entries = {
        "protocol": advert.protocol,
        "rev": revision,
        "lobby": advert.lobby.hex(),
        "game": _clean(advert.game),
        "at": ",".join(advert.addresses[:_MOST_ADDRESSES]),
        "port": advert.port,
        "key": advert.key.hex(),
        "homes": ",".join(advert.homes),
        "seats": advert.seats,
        "rules": advert.house_rules,
        "phase": advert.phase,
        "round": advert.round,
        "locked": int(advert.locked),
    }
    optional = {"preset": advert.preset, "continued": int(advert.continued), "bots": advert.bot_seats}
    entries |= {name: value for name, value in optional.items() if value}
    return {name.encode(): str(value).encode() for name, value in entries.items()}


def decode_advert(txt: Txt) -> tuple[GameAdvert, int] | None:
    """The advert and its revision, or None if the entries are not one."""
    try:
        revision = _number(txt, b"rev", 0, 10**9 - 1)
        advert = _read_lasting_entries(txt)
    except ValueError:
        return None
    try:
        return _read_details(txt, advert), revision
    except ValueError:
        return None if advert.protocol == LINK_VERSION else (advert, revision)


def _read_lasting_entries(txt: Txt) -> GameAdvert:
    """Every link version keeps these, so that an older copy can still list a newer game."""
    return GameAdvert(
        protocol=_number(txt, b"protocol", 0, 9999),
        lobby=_identifier(txt, b"lobby", 16),
        key=b"",
        game=_clean(_text(txt, b"game")) or ("" if txt.get(b"locked") == b"1" else "Unnamed game"),
        homes=(),
        seats=0,
        house_rules=0,
        phase="lobby",
        round=0,
        locked=False,
        addresses=_addresses(_text(txt, b"at")),
        port=_number(txt, b"port", 1, 65535),
    )


def _read_details(txt: Txt, advert: GameAdvert) -> GameAdvert:
    homes = tuple(filter(None, _text(txt, b"homes").split(",")))
    phase = _text(txt, b"phase")
    if len(set(homes).intersection(ALL_HOMES)) != len(homes) or phase not in PHASES:
        raise ValueError("homes or phase")
    return replace(
        advert,
        key=_identifier(txt, b"key", 32),
        homes=homes,
        seats=_number(txt, b"seats", 0, WIRE_SEATS),
        house_rules=_number(txt, b"rules", 0, 99),
        phase=phase,
        preset=preset if (preset := _text(txt, b"preset")) in PRESETS else None,
        round=_number(txt, b"round", 0, 99999),
        locked=bool(_number(txt, b"locked", 0, 1)),
        continued=txt.get(b"continued") == b"1",
        bot_seats=_number(txt, b"bots", 0, WIRE_SEATS) if b"bots" in txt else 0,
    )


def _text(txt: Txt, name: bytes) -> str:
    return (txt.get(name) or b"").decode(errors="replace")


def _number(txt: Txt, name: bytes, least: int, most: int) -> int:
    digits = txt.get(name) or b""
    if not (digits.isdigit() and least <= int(digits) <= most):
        raise ValueError(name)
    return int(digits)


def _identifier(txt: Txt, name: bytes, size: int) -> bytes:
    value = bytes.fromhex(_text(txt, name))
    if len(value) != size:
        raise ValueError(name)
    return value


def _addresses(listed: str) -> tuple[str, ...]:
    found = []
    for word in listed.split(",")[:_MOST_ADDRESSES]:
        with suppress(ValueError):
            address = IPv4Address(word)
            if not (address.is_multicast or address.is_unspecified or address.is_reserved):
                found.append(str(address))
    if not found:
        raise ValueError("addresses")
    return tuple(dict.fromkeys(found))


def _clean(name: str) -> str:
    return clean_chat(name)[:LONGEST_GAME_NAME].rstrip()
