"""A second ingest, beside that of a stack."""
import contextlib
import signal
import subprocess

from .api import Api
from .ports import reserved_port
from .programs import BIN, clean_environment
from .wait import wait_for


@contextlib.contextmanager
def replica(stack, **settings):
    """Another ingest, which is listening but may not be ready."""
    def listening():
        with contextlib.suppress(ConnectionError):
            return api.get("/healthz")

    with reserved_port() as port:
        api = Api(f"http://127.0.0.1:{port}", stack.token, lambda body: None)
        environment = clean_environment(stack.env | {"LIFESTREAM_LISTEN": api.address} | settings)
        with subprocess.Popen([BIN / "lifestream-ingest"], env=environment) as process:
            try:
                wait_for(listening, "the replica")
                yield api
            finally:
                process.send_signal(signal.SIGKILL)
