"""Connections that nats.c closes for good are opened again, by the same processes."""
import contextlib
import os
import signal
import socket
import threading
from urllib.parse import urlsplit

from harness import SERVICES, replica, wait_for
from mock_model import article

CLOSED = "NATS closed the connection"


class Relay:
    """Stands between services and their NATS server, and can speak for the server."""

    def __init__(self, url):
        server = urlsplit(url)
        self._server = server.hostname, server.port
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = url.replace(f":{server.port}", f":{self._listener.getsockname()[1]}")
        self.clients = []
        threading.Thread(target=self._accept, daemon=True).start()

    def _accept(self):
        with contextlib.suppress(OSError):
            while True:
                client, _ = self._listener.accept()
                server = socket.create_connection(self._server)
                self.clients.append(client)
                for ends in (client, server), (server, client):
                    threading.Thread(target=self._copy, args=ends, daemon=True).start()

    @staticmethod
    def _copy(source, sink):
        with source, contextlib.suppress(OSError):
            while data := source.recv(65536):
                sink.sendall(data)
            sink.shutdown(socket.SHUT_RDWR)

    def close(self):
        self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()


def assert_all_works(stack, site, name):
    url = site.add(f"/{name}", article(name))
    wait_for(lambda: stack.api.post("/v1/links", {"url": url}).status == 201, "a save")
    stack.wait_link(stack.save(url))
    wait_for(lambda: all(map(stack.api.get("/v1/status").json["services"].get, SERVICES)), "every status")
    wait_for(lambda: stack.sql("select in_step()")[0].in_step, "the copies to be compared")


def test_after_the_password_was_refused_for_a_while(stack, site):
    assert_all_works(stack, site, "before")
    children = stack.children()
    config = stack.data / "nats/server.conf"
    right = config.read_text()

    config.write_text(right.replace(urlsplit(stack.env["NATS_URL"]).password, "another"))
    os.kill(children["nats"], signal.SIGHUP)
    wait_for(lambda: stack.log.count(CLOSED) >= len(SERVICES), "every service to be shut out")
    assert stack.api.get("/readyz").status == 503
    config.write_text(right)
    os.kill(children["nats"], signal.SIGHUP)

    assert_all_works(stack, site, "after")
    secret = stack.save(site.add("/secret", article("secret")))
    stack.wait_link(secret)
    stack.cli("forget", "--yes", secret)  # which reads the stream
    with stack.nats() as nats:
        assert not any(b"/secret" in message.body for message in nats.messages())
    assert stack.children() == children


def test_after_an_unknown_error_on_either_connection(quiet):
    with contextlib.closing(Relay(quiet.env["NATS_URL"])) as relay, replica(quiet, NATS_URL=relay.url) as api:
        for turn, which in enumerate((-1, -2, -1, None), 1):
            wait_for(lambda: len(relay.clients) == 2 * turn, "two new connections")
            wait_for(lambda: api.get("/readyz").status == 200, "readiness")
            assert api.post("/v1/links", {"url": f"https://example.com/{turn}"}).status == 201
            if which:
                relay.clients[which].sendall(b"-ERR 'Something New'\r\n")
