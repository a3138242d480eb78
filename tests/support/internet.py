"""Two homes, each behind a router that does real NAT. Both use the same private addresses, as homes do."""

PUBLIC = "203.0.113.7"
_ROUTING = """
    ip addr add {address}/24 dev wan; ip link set wan up; echo 1 > /proc/sys/net/ipv4/ip_forward
    nft 'add table ip router
        add chain ip router arriving {{ type nat hook prerouting priority -100; }}
        add chain ip router leaving {{ type nat hook postrouting priority 100; }}
        add chain ip router own {{ type filter hook input priority 0; }}
        add rule ip router leaving oifname wan masquerade
        add rule ip router own iifname wan drop'
"""


class Internet:
    """The party's router is at PUBLIC. Neither router lets a call in until a port is forwarded."""

    def __init__(self, lan, guests=0):
        (self._router, self.host, *self.guests), (other, self.friend) = lan(2 + guests), lan(2)
        self._router.sh(f"ip link add wan type veth peer name wan netns {other.pid}")
        self._router.sh(_ROUTING.format(address=PUBLIC))
        other.sh(_ROUTING.format(address="203.0.113.9"))
        for computer in (self.host, *self.guests, self.friend):
            computer.sh(f"ip route add default via {other.address}")

    def forward(self, outer, inner):
        self._router.sh(
            f"nft add rule ip router arriving iifname wan tcp dport {outer} dnat {self.host.address}:{inner}"
        )

    def join_vpn(self):
        """The host and the friend, as Tailscale shows it to a program: one address each, and no multicast."""
        self.host.sh(f"ip link add tailscale0 type veth peer name tailscale0 netns {self.friend.pid}")
        for number, computer in enumerate((self.host, self.friend), 1):
            computer.sh(f"""
                ip addr add 100.64.0.{number}/32 dev tailscale0; ip link set tailscale0 up multicast off
                ip route add 100.64.0.0/10 dev tailscale0
                nft 'add table ip vpn; add chain ip vpn in {{ type filter hook input priority 0; }}
                    add rule ip vpn in iifname tailscale0 ip daddr 224.0.0.0/4 drop'
            """)
