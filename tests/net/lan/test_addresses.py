import sys
from contextlib import suppress
from typing import get_args

import pytest
from hypothesis import given
from hypothesis import strategies as st

from client.text.network import explain
from net.lan.diagnosis import Failure
from net.types.addresses import USUAL_PORT, BadAddress, parse_address
from tests.net.lan.obstacles import add_dead_adapter
from tests.net.words import refused


@pytest.mark.parametrize(
    "typed",
    [
        "192.168.1.20:5000",
        "  192. 168 .1.20 : 5000\n",
        "192.168.1.20 5000",
        "192.168.1.20, port 5000",
        "192.168.1.20 Port: 5000.",
        "192,168,001,020:5000",
        "http://192.168.1.20:5000/a/b?c=d",
        '"192.168.1.20:5000"',
        "１９２。１６８．１．２０：５０００",
        "١٩٢.١٦٨.١.٢٠:٥٠٠٠",
        "\u200e192.168.1.20:5000\u200b",
    ],
)
def test_an_address_is_read_however_it_is_typed(typed):
    assert parse_address(typed) == ("192.168.1.20", 5000)


@pytest.mark.parametrize(
    ("typed", "host"),
    [("10.0.0.7", "10.0.0.7"), ("10.0.0.7:", "10.0.0.7"), ("Zarv-PC.local.", "zarv-pc.local"), ("köln", "xn--kln-sna")],
)
def test_the_port_may_be_left_out(typed, host):
    assert parse_address(typed) == (host, USUAL_PORT)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        (" ", "Type the address"),
        ("192.168.1", "four numbers"),
        ("192.168.1.256", "four numbers"),
        ("192..1.2", "four numbers"),
        ("24816", "four numbers"),
        ("10.0.0.7:0", "port"),
        ("10.0.0.7:65536", "port"),
        ("10.0.0.7:abc", "port"),
        ("0.0.0.0", "one computer"),
        ("[fe80::1]:5000", "IPv4"),
        ("my laptop", "name or an address"),
        (":5000", "name or an address"),
        ("a" * 64, "name or an address"),
        ("1" * 5000, "too long"),
    ],
)
def test_a_bad_address_names_its_fault(typed, cause):
    with refused(BadAddress, cause):
        parse_address(typed)


@given(st.text() | st.text("0123456789.,: /ab²٣"))
def test_whatever_is_accepted_reads_the_same_when_shown(typed):
    with suppress(BadAddress):
        host, port = parse_address(typed)
        assert host.isascii()
        assert _must_parse(f"{host}:{port}") == (host, port)


def _must_parse(typed):
    try:
        return parse_address(typed)
    except BadAddress as error:
        raise AssertionError(typed) from error


def test_own_addresses_put_the_likeliest_first(lan):
    (host,) = lan(1)

    def own():
        return host.run(sys.executable, "-c", "from net.lan.addresses import *; print(*own_addresses(None))").stdout

    add_dead_adapter(host, "docker0", "172.17.0.1/16")
    add_dead_adapter(host, "tun0", "10.8.0.2/24")
    add_dead_adapter(host, "wlan0", "192.168.1.20/24")
    assert own() == "10.77.0.1 192.168.1.20 172.17.0.1 10.8.0.2"
    host.sh("ip route add default dev wlan0")
    assert own() == "192.168.1.20 10.77.0.1 172.17.0.1 10.8.0.2"
    host.sh("ip route replace default dev tun0; ip link set docker0 down")
    assert own() == "10.77.0.1 192.168.1.20 10.8.0.2"
    host.sh("for name in eth0 wlan0 tun0; do ip link set $name down; done")
    assert own() == "127.0.0.1"


def test_each_failure_has_a_sentence_of_its_own():
    sentences = {explain(kind, "10.0.0.7:24816")[0] for kind in (*get_args(Failure), "none found")}
    assert len(sentences) == 5


@pytest.mark.parametrize(("system", "cause"), [("win32", "Public"), ("darwin", "Local Network"), ("linux", "5353")])
def test_the_likely_causes_fit_the_system(monkeypatch, system, cause):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", system)
        causes = explain("none found")[1]
    assert [word for word in ("Public", "Local Network", "5353") if word in causes] == [cause]
    assert all(word in causes for word in ("firewall", "VPN", "Guest Wi-Fi"))
