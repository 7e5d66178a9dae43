"""What stands between a browser and ingest: a network that comes and goes, or a proxy."""
import contextlib
import socket
import threading
from urllib.parse import urlsplit

_BAD_GATEWAY = b"HTTP/1.1 502 Bad Gateway\r\nConnection: close\r\n\r\n<h1>502 Bad Gateway</h1>"


class Gateway:
    """`renames` maps bytes that the server sends to others of their length, and back again in requests."""

    def __init__(self, url):
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._connections = []
        self._fault = None
        self.port = self._listener.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self.renames = {}
        self.lead_to(url)
        threading.Thread(target=self._accept, daemon=True).start()

    def lead_to(self, url):
        self._server = urlsplit(url).hostname, urlsplit(url).port
        self._cut()

    @contextlib.contextmanager
    def broken(self, fault="closed"):
        """Connections are "closed" at once, "hang", or get a "502"."""
        self._fault = fault
        if fault != "hang":
            self._cut()
        try:
            yield
        finally:
            self._cut()
            self._fault = None

    def close(self):
        self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()
        self._cut()

    def _cut(self):
        while self._connections:
            with contextlib.suppress(OSError):
                self._connections.pop().shutdown(socket.SHUT_RDWR)

    def _accept(self):
        with contextlib.suppress(OSError):
            while True:
                client, _ = self._listener.accept()
                self._connections.append(client)
                threading.Thread(target=self._serve, args=[client], daemon=True).start()

    def _serve(self, client):
        with client, contextlib.suppress(OSError), socket.create_connection(self._server) as server:
            self._connections.append(server)
            threading.Thread(target=self._answer, args=[server, client], daemon=True).start()
            while (data := client.recv(65536)) and self._fault != "closed":
                if self._fault == "502":
                    client.sendall(_BAD_GATEWAY)
                    break
                for old, new in self.renames.items():
                    data = data.replace(new, old)
                if not self._fault:
                    server.sendall(data)
            server.shutdown(socket.SHUT_RDWR)

    def _answer(self, server, client):
        with contextlib.suppress(OSError):
            while data := server.recv(65536):
                for old, new in self.renames.items():
                    data = data.replace(old, new)
                if not self._fault:
                    client.sendall(data)
            client.shutdown(socket.SHUT_RDWR)
