"""Words for the findings of `doctor`."""

from client.text.catalogue import Phrase, tr, tr_plural
from client.text.network import explain, firewall_advice
from net.types.checkup import Finding

_DRIVER = Phrase("Update the graphics driver. In a virtual machine or a remote desktop, turn on 3D acceleration.")
_HOTSPOT = Phrase("Join the others' Wi-Fi or a phone's hotspot; it needs no internet. Solo games work without.")
_BY_ADDRESS = Phrase("Joining by address does not need multicast.")
_OTHER_PORT = Phrase("Choose another, or leave out --port.")
_FREE_PORT = Phrase("The game will take a free one. Anyone who joins by address must then type the port too.")
_PORT_IN_USE, _PORT_FORBIDDEN = Phrase("TCP port {port} is in use."), Phrase("TCP port {port} is not allowed.")
_LET_PHONES_IN = Phrase("If a phone cannot open its seat, let this port through the firewall.")
_PHONES_FREE_PORT = Phrase("Phones will get a free one, which the firewall must let through too.")
_OPENGL = Phrase("OpenGL {version} on {renderer}.")

# For each code: what was found, then any advice.
_SENTENCES = {
    "other program": (
        Phrase("The checks run as {program}, since the firewall judges each program by itself."),
        Phrase("To play from a terminal, allow cosmic-conquest.exe through the firewall too."),
    ),
    "no such interface": (
        Phrase("This computer has no network with the address {address}."),
        Phrase("Leave out --interface, or give one of its addresses."),
    ),
    "offline": (Phrase("This computer is not connected to a network."), _HOTSPOT),
    "ipv6 only": (
        Phrase("The network on {adapter} has only IPv6, and the game needs IPv4."),
        Phrase("Turn on IPv4 for that adapter, or use another network."),
        _HOTSPOT,
    ),
    "adapter": (Phrase("{address} on {adapter}."),),
    "virtual adapter": (Phrase("{address} on {adapter}, a virtual adapter."),),
    "vpn": (
        Phrase("{address} on {adapter}, a VPN."),
        Phrase("A friend on the same VPN can join with an invite."),
    ),
    "no router": (
        Phrase("{address} on {adapter} was not given out by a router."),
        Phrase("That is fine on a direct cable. On Wi-Fi, connect again."),
    ),
    "public network": (Phrase("Windows treats a network as Public."),),
    "port free": (Phrase("TCP port {port} is free."),),
    "chosen port in use": (_PORT_IN_USE, _OTHER_PORT),
    "chosen port forbidden": (_PORT_FORBIDDEN, _OTHER_PORT),
    "usual port in use": (_PORT_IN_USE, _FREE_PORT),
    "usual port forbidden": (_PORT_FORBIDDEN, _FREE_PORT),
    "phones' port free": (Phrase("TCP port {port} is free for phones."), _LET_PHONES_IN),
    "phones' port in use": (_PORT_IN_USE, _PHONES_FREE_PORT),
    "phones' port forbidden": (_PORT_FORBIDDEN, _PHONES_FREE_PORT),
    "multicast fails": (Phrase("Multicast cannot be used on {address}: {error}."), _BY_ADDRESS),
    "multicast unheard": (Phrase("This computer does not hear its own multicast on {address}."), _BY_ADDRESS),
    "multicast alone": (
        Phrase("Multicast works on {address}, but no other device answered."),
        Phrase("Open a lobby on another computer and run this again. If it is still not heard, join by address."),
    ),
    "other version": (Phrase('"{game}" needs another version.'), Phrase("Everyone needs the same one.")),
    "game answers": (Phrase('"{game}" answers at {address}.'),),
    "no display": (
        Phrase("There is no display."),
        Phrase("Start the game from a desktop (on Wayland it needs XWayland). With --bot it needs no screen."),
    ),
    "display closed": (Phrase("The display cannot be opened."), Phrase("Start the game from a desktop.")),
    "missing library": (
        Phrase("A graphics library is missing: {libraries}."),
        Phrase("On Debian or Ubuntu: sudo apt-get install {packages}"),
    ),
    "no opengl": (Phrase("OpenGL 3.3 is not available ({error})."), _DRIVER),
    "opengl silent": (Phrase("The graphics driver does not answer."), _DRIVER),
    "opengl crashed": (Phrase("The graphics driver crashed."), _DRIVER),
    "software": (_OPENGL, Phrase("That draws without a graphics card, so it is slow."), _DRIVER),
    "opengl": (_OPENGL,),
    "network silent": (Phrase("The network checks did not finish."),),
    "network crashed": (Phrase("The network checks were cut short."),),
    "own error": (
        Phrase("The check failed with an error in the game itself: {error}."),
        Phrase("The details are in errors.log, in {folder}."),
    ),
}
_FIREWALL_FIRST = ("public network", "multicast fails", "multicast unheard")


def describe(finding: Finding) -> tuple[str, str]:
    """What was found, and what to change."""
    values = finding.values
    match finding.code:
        case "no games":
            return explain("none found")
        case "cannot join":
            sentence, causes = explain(values["failure"], values["address"])
            return " ".join([tr('"{game}" is listed but cannot be joined.', **values), sentence]), causes
        case "devices heard":
            heard = tr_plural(
                "Heard {count} other device on {address}.",
                "Heard {count} other devices on {address}.",
                values["count"],
                address=values["address"],
            )
            return heard, ""
    text, *advice = (sentence(**values) for sentence in _SENTENCES[finding.code])
    return text, " ".join([firewall_advice(), *advice] if finding.code in _FIREWALL_FIRST else advice)
