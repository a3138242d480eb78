"""Addresses as people type them."""

import re
import unicodedata
from ipaddress import IPv4Address

from net.types.reasons import Problem

Address = tuple[str, int]
USUAL_PORT = 24816
_LONGEST_TYPED = 400
_HOST_LABEL = re.compile(r"[a-z0-9_]([a-z0-9_-]*[a-z0-9_])?")


class BadAddress(Problem):
    """Typed text that is no address."""


def parse_address(typed: str, usual_port: int = USUAL_PORT) -> Address:
    """Read a host and a port (the usual one if none is given), however they were typed or pasted."""
    if len(typed) > _LONGEST_TYPED:
        raise BadAddress("address_too_long")
    text = unicodedata.normalize("NFKC", typed).replace("。", ".").lower()
    text = "".join(letter for letter in text if unicodedata.category(letter) != "Cf").strip().strip("\"'<>()“”")
    text = re.split(r"[/?#]", re.sub(r"^([a-z][a-z0-9+-]*:)?//", "", text))[0]
    text = re.sub(r"\s*([.,:])\s*", r"\1", text).strip().rstrip(".,:")
    text = re.sub(r",?\s*\bport[\s:]+(?=\d+$)|\s+(?=\d+$)", ":", text)
    if not text:
        raise BadAddress("address_missing")
    if text.count(":") > 1:
        raise BadAddress("address_not_ipv4")
    host, _, port = text.partition(":")
    if port and not (port.isdecimal() and 1 <= int(port) <= 65535):
        raise BadAddress("bad_port")
    return _read_host(host.rstrip(".")), int(port) if port else usual_port


def _read_host(host: str) -> str:
    if re.fullmatch(r"[\d.,]+", host):
        # Many number pads have a comma for a dot. A leading zero would make the system read octal.
        parts = re.split(r"[.,]", host)
        if len(parts) != 4 or not all(part and int(part) <= 255 for part in parts):
            raise BadAddress("bad_numbers")
        address = IPv4Address(bytes(int(part) for part in parts))
        if address.is_unspecified or address.is_multicast or address.is_reserved:
            raise BadAddress("not_one_computer", address=address)
        return str(address)
    try:
        name = host.encode("idna").decode("ascii")
    except UnicodeError:
        name = ""
    if len(name) > 253 or not all(_HOST_LABEL.fullmatch(label) for label in name.split(".")):
        raise BadAddress("not_an_address")
    return name
