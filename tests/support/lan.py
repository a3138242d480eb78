"""A throwaway LAN of network namespaces, joined by a bridge that leads nowhere else."""

import subprocess
from contextlib import ExitStack

from tests.support.isolation import is_isolated
from tests.support.processes import DIE_WITH_PARENT, PATIENCE, Process, wait_until


class Namespace:
    """A network stack that lasts as long as an idle process holds it."""

    def __init__(self, cleanup):
        self._cleanup = cleanup
        holder = cleanup.enter_context(Process("unshare", "--net", "sh", "-c", "echo ready; exec cat"))
        wait_until(lambda: holder.lines, lambda: f"a namespace from {holder}", every=0.002)
        self.pid = holder.pid
        self.prefix = ("nsenter", f"--net=/proc/{self.pid}/ns/net")

    def spawn(self, *command, **options):
        """Start a Process here. Its pid is the command's own, and it is killed when the LAN closes."""
        return self._cleanup.enter_context(Process(*self.prefix, *DIE_WITH_PARENT, *command, **options))

    def run(self, *command, timeout=PATIENCE, **options):
        process = self.spawn(*command, **options)
        process.wait(timeout)
        return process

    def sh(self, script):
        """Run a set-up script, such as `ip` or `nft` commands, which must succeed."""
        done = subprocess.run([*self.prefix, "sh", "-ec", script], capture_output=True, text=True)
        assert done.returncode == 0, f"{script}\n{done.stderr}"
        return done.stdout


class Host(Namespace):
    """Has lo, and eth0 = 10.77.0.<number>/24 on switch port p<number>, but no default route."""

    def __init__(self, cleanup, switch, number):
        super().__init__(cleanup)
        self._switch = switch
        self.port = f"p{number}"
        self.address = f"10.77.0.{number}"
        switch.sh(f"ip link add {self.port} up master br0 type veth peer name eth0 netns {self.pid}")
        self.sh(f"ip link set lo up; ip addr add {self.address}/24 brd + dev eth0; ip link set eth0 up")
        self._wait_for_link()

    def unplug(self):
        self._switch.sh(f"ip link set {self.port} down")

    def plug(self):
        self._switch.sh(f"ip link set {self.port} up")
        self._wait_for_link()

    def change_address(self, address):
        self.sh(f"ip -4 addr flush dev eth0; ip addr add {address}/24 brd + dev eth0")
        self.address = address

    def drop_incoming(self, match=""):
        """Silently lose the packets from the LAN that fit an nftables match, until Lan.heal."""
        self.sh(
            "nft 'add table ip faults; add chain ip faults in { type filter hook input priority 0; };"
            f" add rule ip faults in iifname eth0 {match} drop'"
        )

    def _wait_for_link(self):
        wait_until(lambda: "state forwarding" in self._switch.sh(f"bridge link show dev {self.port}"), "the bridge")
        wait_until(lambda: "state UP" in self.sh("ip link show eth0"), "the link")


class Lan:
    """`with Lan(3) as (a, b, c)`, or keep it and index it from 0."""

    def __init__(self, size):
        assert is_isolated(), "This system does not allow network namespaces."
        self._cleanup = ExitStack()
        try:
            self.switch = Namespace(self._cleanup)
            self.switch.sh("ip link add br0 up type bridge mcast_snooping 0")
            self.hosts = [Host(self._cleanup, self.switch, number) for number in range(1, size + 1)]
        except BaseException:
            self._cleanup.close()
            raise

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._cleanup.close()

    def __getitem__(self, index):
        return self.hosts[index]

    def cut(self, side, other_side):
        """Lose everything between two groups of hosts."""
        for listeners, speakers in ((side, other_side), (other_side, side)):
            for host in listeners:
                host.drop_incoming(f"ip saddr {{ {', '.join(speaker.address for speaker in speakers)} }}")

    def lose(self, percent):
        for host in self.hosts:
            host.drop_incoming(f"numgen random mod 100 < {percent}")

    def block_multicast(self):
        for host in self.hosts:
            host.drop_incoming("ip daddr 224.0.0.0/4")

    def heal(self):
        """Undo every cut, loss and block."""
        for host in self.hosts:
            host.sh("nft flush ruleset")
