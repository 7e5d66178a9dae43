"""Three nats-servers that keep three copies of the stream."""
import contextlib
import shutil
import socket
import subprocess

from .nats import STREAM, Nats
from .wait import wait_for

NAMES = ("a", "b", "c")


def _free_addresses(host):
    with contextlib.ExitStack() as cleanup:
        return {name: "%s:%d" % cleanup.enter_context(socket.create_server((host, 0))).getsockname()
                for name in NAMES}


class Cluster:
    def __init__(self, folder):
        self._folder = folder
        clients, routes = _free_addresses("127.0.8.1"), _free_addresses("127.0.8.2")
        self._urls = [f"nats://{address}" for address in clients.values()]
        self.settings = {"NATS_URL": ",".join(self._urls), "LIFESTREAM_STREAM_REPLICAS": len(NAMES)}
        peers = ", ".join(f'"nats://{address}"' for address in routes.values())
        self._servers = {}
        for name in NAMES:
            (folder / f"{name}.conf").write_text(
                f'server_name: {name}\nlisten: "{clients[name]}"\njetstream {{ store_dir: "{folder / name}" }}\n'
                f'cluster {{ name: test, listen: "{routes[name]}", routes: [{peers}] }}\n')
            self._start(name)

    def _start(self, name):
        program = shutil.which("nats-server") or "/usr/sbin/nats-server"
        self._servers[name] = subprocess.Popen(
            [program, "--config", self._folder / f"{name}.conf", "--log", self._folder / f"{name}.log"])

    def _leader(self):
        """Only once the others have caught up: a cluster of three promises to outlive the loss of one."""
        with contextlib.suppress(OSError, ValueError), Nats(self._urls[0]) as nats:
            state = nats.jetstream(f"STREAM.INFO.{STREAM}").get("cluster", {})
            return sum(replica["current"] for replica in state.get("replicas", [])) == 2 and state.get("leader")

    def kill_leader(self):
        """Kills the stream's leader, starts it again, and returns its name."""
        name = wait_for(self._leader, "a leader with two followers", timeout=120)
        self._servers[name].kill()
        self._servers[name].wait()
        self._start(name)
        return name

    def close(self):
        for server in self._servers.values():
            server.kill()
            server.wait()
