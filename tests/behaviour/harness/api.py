"""An HTTP client for ingest."""
import http.client
import json as jsonlib
from dataclasses import dataclass
from functools import partialmethod
from urllib.parse import urlencode, urlsplit


@dataclass
class Response:
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def json(self):
        return jsonlib.loads(self.body)

    @property
    def text(self):
        return self.body.decode()


class Api:
    """Each request has a connection of its own, so threads may share the client."""

    def __init__(self, url, token, screen):
        self.address = urlsplit(url).netloc
        self.token = token
        self._screen = screen

    def request(self, method, path, json=None, *, body=None, params=None, headers=None, token=...):
        """Sends the owner's token unless `token` is another, or None."""
        sent = {}
        token = self.token if token is ... else token
        if token is not None:
            sent["Authorization"] = f"Bearer {token}"
        if json is not None:
            sent["Content-Type"] = "application/json"
            body = jsonlib.dumps(json)
        if isinstance(body, str):
            body = body.encode()
        if isinstance(body, bytes):
            self._screen(body)
        if params:
            path += "?" + urlencode(params, doseq=True)

        connection = http.client.HTTPConnection(self.address, timeout=60)
        try:
            connection.connect()
            try:
                connection.request(method, path, body, sent | (headers or {}))
            except (BrokenPipeError, ConnectionResetError):
                pass  # a server may answer before it has read the whole body
            answer = connection.getresponse()
            return Response(answer.status, answer.headers, answer.read())
        finally:
            connection.close()

    get = partialmethod(request, "GET")
    post = partialmethod(request, "POST")
    patch = partialmethod(request, "PATCH")
    delete = partialmethod(request, "DELETE")
