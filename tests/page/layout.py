"""What every screen of the page must pass."""

from io import BytesIO

from PIL import Image

from scripts.checkout.node import MODULES

_FAULTS = """() => {
    for (const motion of document.getAnimations()) motion.finish();
    const faults = [], within = document.querySelector("dialog[open]") ?? document.querySelector("main");
    if (document.documentElement.scrollWidth > visualViewport.width + 1) faults.push("the page is too wide");
    for (const control of within.querySelectorAll("button:not(.skip), input, select")) {
        const box = control.getBoundingClientRect(), name = control.ariaLabel ?? control.textContent;
        if (!control.checkVisibility({visibilityProperty: true})) continue;
        if (Math.min(box.width, box.height) < 43.99) faults.push(`${name} is too small to tap`);
        if (control.scrollWidth > control.clientWidth + 1) faults.push(`${name} does not fit its button`);
        const isOut = box.left < 0 || box.right > innerWidth || (control.closest(".match") && box.bottom > innerHeight);
        if (isOut) faults.push(`${name} is off the screen`);
    }
    return faults;
}"""
_AXE = """async () => (await axe.run()).violations.map(
    (rule) => `${rule.id}: ${rule.nodes.map((node) => node.html.slice(0, 120))}`)"""


def assert_fits(handset):
    handset.view()
    assert not (faults := handset.page.evaluate(_FAULTS)), faults


def assert_accessible(handset):
    assert_fits(handset)
    if not handset.page.evaluate("'axe' in window"):
        handset.page.evaluate((MODULES / "axe-core" / "axe.min.js").read_text("utf-8"))
    assert not (faults := handset.page.evaluate(_AXE)), faults


def pixels_in(handset, colour, around, reach=40):
    """How many pixels near a point have this colour of the window's palette."""
    clip = {"x": around[0] - reach, "y": around[1] - reach, "width": 2 * reach, "height": 2 * reach}
    picture = Image.open(BytesIO(handset.page.screenshot(clip=clip))).convert("RGB")
    wanted = [255 * part for part in colour[:3]]
    close = (
        count
        for count, seen in picture.getcolors(1 << 24)
        if all(abs(a - b) < 12 for a, b in zip(seen, wanted, strict=True))
    )
    return sum(close)
