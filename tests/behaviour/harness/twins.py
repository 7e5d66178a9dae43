"""A second copy of each service."""
import contextlib
import signal
import socket
import subprocess

from .api import Api
from .clock import Clock
from .programs import BIN, clean_environment
from .stack import SERVICES


class Twins:
    """They run beside those of `up`, with a clock of their own."""

    def __init__(self, stack, seconds_fast=0, services=(*SERVICES, "automator")):
        with socket.create_server(("127.0.7.1", 0)) as probe:
            listen = "%s:%d" % probe.getsockname()
        self.api = Api(f"http://{listen}", stack.token, lambda body: None)
        self.clock = Clock(stack.data.parent / "twins-clock", seconds_fast)
        self._environment = clean_environment(
            stack.settings | stack.env | self.clock.settings | {"LIFESTREAM_LISTEN": listen}
            | {"LIFESTREAM_INDEX_DIR": stack.data / "index", "LIFESTREAM_FILES": stack.data / "files"})
        self._log = stack.data.parent / "up.log"
        self.processes = {}
        for name in services:
            self.start(name)

    def start(self, name):
        with self._log.open("ab") as log:
            self.processes[name] = subprocess.Popen([BIN / f"lifestream-{name}"], env=self._environment, stderr=log)

    def end(self, name):
        self.processes[name].kill()
        return self.processes[name].wait()

    @contextlib.contextmanager
    def down(self, *names):
        for name in names:
            assert self.end(name) == -signal.SIGKILL, f"the second {name} ended by itself"
        yield
        for name in names:
            self.start(name)
