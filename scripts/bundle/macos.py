"""What the macOS app declares in its Info.plist. Without the first two it is kept off the local network."""

from net.share.archive import TITLE
from net.types.adverts import GAMES, ROOM

DECLARATIONS = {
    "NSLocalNetworkUsageDescription": f"{TITLE} finds and plays with other computers on your network.",
    "NSBonjourServices": [service.removesuffix(".local.") for service in (GAMES, ROOM)],
    "NSHighResolutionCapable": True,
    "LSApplicationCategoryType": "public.app-category.board-games",
}
