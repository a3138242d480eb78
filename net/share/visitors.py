"""Which build suits a visitor, judged by what their browser calls itself."""

from collections.abc import Iterable

from net.types.sharing import SYSTEMS, Build, Visit

# In order, since Android also says Linux, and an iPhone also says Mac.
_SIGNS = {"Android": "mobile", "iPhone": "mobile", "iPad": "mobile", "Windows": "windows", "Macintosh": "macos"}
_SIGNS |= dict.fromkeys(("Linux", "CrOS"), "linux")


def visit_from(user_agent: str, builds: Iterable[Build], address: str, accept_language: str = "") -> Visit:
    system = next((system for sign, system in _SIGNS.items() if sign in user_agent), None)
    # Every Mac says Intel, though most are not.
    processor = "arm64" if system == "macos" or "aarch64" in user_agent else "x86_64"

    def unlikeliness(build: Build) -> tuple[bool, int, bool]:
        return build.system != system, SYSTEMS.index(build.system), build.processor != processor

    return Visit(system, tuple(sorted(builds, key=unlikeliness)), address, languages_in(accept_language))


def languages_in(accept_language: str) -> tuple[str, ...]:
    """Browsers list them in the order of their weights."""
    return tuple(entry.partition(";")[0] for entry in accept_language.split(",", 20))
