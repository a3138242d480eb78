"""The one page that a guest sees. It loads nothing else, since the guest has no internet."""

from html import escape

from net.share.archive import PROGRAM, TITLE, Target

_STEPS = {
    "windows": (
        "Right-click the download and choose <b>Extract All</b>.",
        f"Open <b>{TITLE}.exe</b>. If Windows warns you, choose <b>More info</b>, then <b>Run anyway</b>.",
        "Allow it through the firewall when asked.",
    ),
    "macos": (
        "Double-click the download to unpack it.",
        f"Open <b>{TITLE}</b>. If macOS refuses, choose <b>Open Anyway</b> in System Settings, under Privacy &amp; "
        "Security.",
        "Allow it to find devices on the local network when asked.",
    ),
    "linux": (
        "Unpack the download.",
        f"Open <b>{PROGRAM}</b> in the new folder.",
    ),
}
_STYLE = """
* { box-sizing: border-box }
body { margin: 0; min-height: 100vh; display: grid; place-items: center; padding: 24px; color: #F1F4FF;
  font: 17px/1.5 system-ui, sans-serif; background: radial-gradient(ellipse at 50% 0, #1A2340, #070A16 70%) #070A16 }
main { width: 100%; max-width: 560px; min-width: 0; text-align: center }
svg { width: 184px }
h1 { margin: 8px 0 0; font-size: clamp(24px, 6.5vw, 40px); letter-spacing: .12em; text-transform: uppercase }
p { margin: 4px 0; color: #9AA7CC }
section { margin: 24px 0 18px; padding: 28px; background: #0E1428; border: 1px solid #2C3860; border-radius: 14px }
a { display: block; margin-bottom: 10px; padding: 14px; border-radius: 10px; background: #DCE6FF; color: #070A16;
  font-size: 20px; font-weight: 700; text-decoration: none }
a:hover, a:focus { background: #FFF; outline: 3px solid #5F8BFF; outline-offset: 2px }
ol { margin: 20px 0 0; padding: 16px 0 0 24px; border-top: 1px solid #2C3860; text-align: left }
li { margin-top: 6px; padding-left: 4px }
li::marker { color: #FFB02E; font-weight: 700 }
small { display: block; margin-top: 6px; color: #9AA7CC; font-size: 13px; overflow-wrap: anywhere }
"""
_EMBLEMS = """<svg viewBox="0 0 184 40" aria-hidden="true">
<path d="M20 3 37 20 20 37 3 20z" fill="#FFB02E"/><circle cx="68" cy="20" r="15" fill="#4DB8FF"/>
<path d="M102 6h28v28h-28z" fill="#F0558F"/>
<path d="m164 3 5 12 13 1-10 8 3 13-11-7-11 7 3-13-10-8 13-1z" fill="#B4F8D8"/></svg>"""


def render_page(target: Target, file_name: str, size: int, sha256: str) -> bytes:
    steps = "".join(f"<li>{step}</li>" for step in (*_STEPS[target.system], "Pick the game from the list, and join."))
    return f"""<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>{TITLE}</title><link rel="icon" href="data:,"><style>{_STYLE}</style></head>
<body><main>{_EMBLEMS}<h1>{TITLE}</h1>
<p>A space race for two to four.<br>Nothing to install, and no internet needed.</p>
<section><a href="/{escape(file_name)}" download>Download for {escape(str(target))}</a>
<p>{size / 1e6:.0f} MB. It runs on that system only.</p><ol>{steps}</ol></section>
<small>If the browser calls the download insecure, choose Keep: it comes straight from the sharing computer.</small>
<small>{escape(file_name)}</small><small>SHA-256 <code>{sha256}</code></small>
</main></body></html>
""".encode()
