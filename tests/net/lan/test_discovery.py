"""Real zeroconf between network namespaces. No host has a default route unless a test adds one."""

from tests.net.lan.beacon import Beacon


def test_a_lobby_is_listed_with_its_details_and_leaves_when_withdrawn_or_closed(lan):
    a, b = lan(2)
    opener, browser = Beacon(a), Beacon(b)
    opener.advertise(homes=["Cyra", "Vora"], seats=3, house_rules=2, locked=True, port=4000)
    assert browser.wait_for_games(1) == [
        {
            "protocol": 1,
            "lobby": "00" * 16,
            "key": "00" * 32,
            "game": "Friday",
            "homes": ["Cyra", "Vora"],
            "seats": 3,
            "house_rules": 2,
            "phase": "lobby",
            "round": 0,
            "locked": True,
            "addresses": [a.address],
            "port": 4000,
        }
    ]
    assert [report["games"] for report in opener.process.events()] == [[]], "a peer does not list itself"

    opener.withdraw()
    browser.wait_for_games(0, timeout=7)  # Sooner than silence would do it.
    opener.advertise()
    browser.wait_for_games(1)
    opener.close()
    browser.wait_for_games(0, timeout=7)
    assert (opener.process.wait(), opener.process.stderr) == (0, "")
