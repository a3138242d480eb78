"""What the macOS app declares in its Info.plist. Without the first two it is kept off the local network."""

from net.lan.mdns import SERVICE
from net.share.archive import TITLE

DECLARATIONS = {
    "NSLocalNetworkUsageDescription": f"{TITLE} finds and plays with other computers on your network.",
    "NSBonjourServices": [SERVICE.removesuffix(".local.")],
    "NSHighResolutionCapable": True,
    "NSAppSleepDisabled": True,  # A napping peer would hold up everyone else's match.
    "LSApplicationCategoryType": "public.app-category.board-games",
}
