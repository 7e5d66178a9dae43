"""A mock of somebody else's web server."""
import json
import sys
import threading
import time
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer

from .leads import outside_lead


@dataclass
class Reply:
    """A body that is an iterator of bytes is sent piece by piece, and ends by closing the connection."""
    body: object = b""
    status: int = 200
    headers: dict = field(default_factory=dict)


@dataclass
class Request:
    method: str
    path: str  # with its query, as sent
    headers: object
    body: bytes
    time: float  # time.monotonic()

    @property
    def json(self):
        return json.loads(self.body)


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def _serve(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        reply = self.server.answer(Request(self.command, self.path, self.headers, body, time.monotonic()))
        body = reply.body.encode() if isinstance(reply.body, str) else reply.body
        whole = isinstance(body, bytes)
        self._screen(body if whole else b"", reply.headers)
        framing = {"Content-Length": len(body)} if whole else {"Connection": "close"}
        self.send_response(reply.status)
        for name, value in ({"Content-Type": "text/html"} | framing | reply.headers).items():
            if value is not None:
                self.send_header(name, value)
        self.end_headers()
        if self.command != "HEAD":
            for piece in [body] if whole else body:
                if not whole:
                    self._screen(piece)
                self.wfile.write(piece)

    def _screen(self, body, headers=None):
        if lead := outside_lead(body, headers):
            self.server.refused.append(f"{self.path} leads to {lead}")
            raise ConnectionAbortedError

    do_GET = do_HEAD = do_POST = do_PUT = do_DELETE = _serve

    def log_message(self, *_):
        pass


class Site(ThreadingTCPServer):
    """Serves on a 127.x address, each of which is another host to the fetcher. `tls` is an SSLContext."""
    request_queue_size = 512
    allow_reuse_address = True
    daemon_threads = True

    def __init__(self, host="127.0.0.1", port=0, tls=None):
        assert host.startswith("127.")
        self.requests = []
        self.refused = []  # what was not served, since it would send a fetcher off loopback
        self.closing = threading.Event()  # a route that is to hang waits for this
        self._routes = {}
        super().__init__((host, port), _Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True, do_handshake_on_connect=False)
        self.host, self.port = self.server_address
        self._origin = f"{'https' if tls else 'http'}://{self.host}:{self.port}"
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def url(self, path="/"):
        return self._origin + path

    def add(self, path, body=b"", status=200, headers=None):
        """Returns the URL. `body` may also be a function from a Request to a Reply. A path without a query
        answers for any query, and "*" for any path. A header of None is left out."""
        self._routes[path] = body if callable(body) else lambda request: Reply(body, status, headers or {})
        return self.url(path)

    def hits(self, path):
        return [request for request in self.requests if path in (request.path, request.path.split("?")[0])]

    def answer(self, request):
        self.requests.append(request)
        for key in request.path, request.path.split("?")[0], "*":
            if key in self._routes:
                return self._routes[key](request)
        return Reply("<title>Not found</title>", 404)

    def handle_error(self, request, client_address):
        if not isinstance(sys.exc_info()[1], OSError):  # clients hang up
            super().handle_error(request, client_address)

    def close(self):
        """Fails if it had to refuse a page."""
        if not self.closing.is_set():
            self.closing.set()
            self.shutdown()
            self.server_close()
            assert not self.refused, f"{self.refused[0]}: serve real pages through read_pages()"
