"""The download page that a guest sees. It loads nothing else, since the guest has no internet."""

import re
from html import escape
from itertools import groupby

from client.text.catalogue import Phrase, first_spoken, language, speaking, tr
from client.text.sharing import SYSTEM_NAMES, computers_for, size_of
from net.types.sharing import Build, Visit

# Unpacking, the warning about an unknown developer, and the firewall. *Stars* mark what is shown in bold.
_STEPS = {
    "windows": (
        Phrase("Right-click the download, choose *Extract All*, and open *Cosmic Conquest.exe*."),
        Phrase("If Windows says that it protected your PC, choose *More info*, then *Run anyway*."),
        Phrase("When the firewall asks, tick both private and public networks, and choose *Allow*."),
    ),
    "macos": (
        Phrase("Double-click the download to unpack it, and open *Cosmic Conquest*."),
        Phrase("If macOS cannot verify it, choose *Open Anyway* in System Settings, under Privacy & Security."),
        Phrase("Choose *Allow* when it asks to find devices on the local network, and if the firewall asks."),
    ),
    "linux": (
        Phrase("Unpack the download, and open *cosmic-conquest* in the new folder."),
        Phrase("If it is not trusted to run, switch on *Executable* in its properties."),
        Phrase("If you use a firewall, let in UDP port *5353* and TCP port *24816*."),
    ),
}
_STYLE = """
* { box-sizing: border-box }
body { margin: 0; min-height: 100vh; display: grid; place-items: center; padding: 24px; color: #F1F4FF;
  font: 17px/1.5 system-ui, sans-serif; background: radial-gradient(ellipse at 50% 0, #1A2340, #070A16 70%) #070A16 }
main { width: 100%; max-width: 720px; min-width: 0; text-align: center }
svg { width: 148px }
h1 { margin: 0; font-size: clamp(24px, 6.5vw, 38px); letter-spacing: .12em; text-transform: uppercase }
p { margin: 4px 0; color: #9AA7CC }
p b { color: #F1F4FF }
.notice { margin-top: 18px; color: #FFD98A }
section { margin: 18px 0; padding: 24px; background: #0E1428; border: 1px solid #2C3860; border-radius: 14px }
a { display: block; padding: 12px; border-radius: 10px; background: #1A2340; border: 1px solid #2C3860;
  color: #F1F4FF; font-size: 18px; font-weight: 700; text-decoration: none }
a span { margin-left: 6px; font-weight: 400; white-space: nowrap }
small + a { margin-top: 14px }
small + section { margin-top: 40px }
.own a:first-child { padding: 14px; background: #DCE6FF; color: #070A16; font-size: 20px }
a:hover, a:focus { outline: 3px solid #5F8BFF; outline-offset: 2px }
ol { margin: 16px 0 0; padding: 10px 0 0 24px; border-top: 1px solid #2C3860; text-align: left }
li { margin-top: 6px; padding-left: 4px }
li b { display: inline-block }
li::marker { color: #FFB02E; font-weight: 700 }
small { display: block; margin-top: 6px; color: #9AA7CC; font-size: 13px; overflow-wrap: anywhere }
"""
_EMBLEMS = """<svg viewBox="0 0 184 40" aria-hidden="true">
<path d="M20 3 37 20 20 37 3 20z" fill="#FFB02E"/><circle cx="68" cy="20" r="15" fill="#4DB8FF"/>
<path d="M102 6h28v28h-28z" fill="#F0558F"/>
<path d="m164 3 5 12 13 1-10 8 3 13-11-7-11 7 3-13-10-8 13-1z" fill="#B4F8D8"/></svg>"""


def share_page(visit: Visit, otherwise: str = "") -> str:
    """In the browser's language, or else in `otherwise` or the window's."""
    with speaking(first_spoken(visit.languages) or otherwise or language()):
        return _page(visit)


def _page(visit: Visit) -> str:
    first, *others = (
        f"""<section{' class="own"' * (system == visit.system)}>{"".join(map(_download, builds))}
<ol>{"".join(f"<li>{_html(step())}</li>" for step in _STEPS[system])}</ol></section>"""
        for system, builds in groupby(visit.builds, lambda build: build.system)
    )
    notice = _notice(visit)
    insecure = tr(
        "If the browser calls the download insecure, choose Keep: it comes straight from the sharing computer."
    )
    return f"""<!doctype html>
<html lang="{language().replace("_", "-")}"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Cosmic Conquest</title><link rel="icon" href="data:,"><style>{_STYLE}</style></head>
<body><main>{_EMBLEMS}<h1>Cosmic Conquest</h1>
<p>{_html(tr("A space race for two to six. Nothing to install, and no internet needed."))}</p>
<p>{_html(tr("Friends on this network can get it at *{address}*", address=visit.address))}</p>
{notice and f'<p class="notice">{_html(notice)}</p>'}{first}
<p>{_html(tr("Then pick the game from the list, and join."))}</p><small>{_html(insecure)}</small>
{"".join(others)}
</main></body></html>
"""


def _download(build: Build) -> str:
    label = _html(tr("Download for {computers}", computers=computers_for(build)))
    return f"""<a href="/{escape(build.file_name)}" download>{label} <span>{_html(size_of(build))}</span></a>
<small>{escape(build.file_name)}<br>SHA-256 <code>{build.sha256}</code></small>"""


def _notice(visit: Visit) -> str:
    if visit.system == "mobile":
        return tr("A phone needs no download. Ask a player to choose *Add a phone* in their lobby, and scan the code.")
    if visit.system and visit.system != visit.builds[0].system:
        return tr(
            "This computer has no build for {system} to give you. Ask whoever is sharing to add one.",
            system=SYSTEM_NAMES[visit.system],
        )
    return ""


def _html(text: str) -> str:
    return re.sub(r"\*(.+?)\*", r"<b>\1</b>", escape(text))
