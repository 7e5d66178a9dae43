"""A second ingest, beside that of a stack."""
import contextlib
import signal
import socket
import subprocess

from .api import Api
from .programs import BIN, clean_environment
from .wait import wait_for


@contextlib.contextmanager
def replica(stack, **settings):
    """Another ingest, which is listening but may not be ready."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = "127.0.0.1:%d" % free.getsockname()[1]
    api = Api(f"http://{address}", stack.token, lambda body: None)

    def listening():
        with contextlib.suppress(ConnectionError):
            return api.get("/healthz")

    environment = clean_environment(stack.env | {"LIFESTREAM_LISTEN": address} | settings)
    with subprocess.Popen([BIN / "lifestream-ingest"], env=environment) as process:
        try:
            wait_for(listening, "the replica")
            yield api
        finally:
            process.send_signal(signal.SIGKILL)
