"""Just enough of the NATS protocol to see and to forge what is on the wire."""
import base64
import json
import socket
import uuid
from dataclasses import dataclass
from urllib.parse import urlsplit

STREAM = "LIFESTREAM"


@dataclass
class Message:
    subject: str
    headers: dict
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


def _parse_headers(block):
    first, *lines = block.decode().split("\r\n")
    headers = dict(map(str.strip, line.split(":", 1)) for line in lines if line)
    if status := first.removeprefix("NATS/1.0").strip():
        headers["Status"] = status
    return headers


class Nats:
    def __init__(self, url, screen=lambda body: None):
        address = urlsplit(url)
        self._screen = screen
        self._socket = socket.create_connection((address.hostname, address.port), timeout=30)
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._input = self._socket.makefile("rb")
        self._inbox = f"_INBOX.{uuid.uuid4().hex}"
        self.info = json.loads(self._input.readline().removeprefix(b"INFO"))
        hello = {"user": address.username, "pass": address.password, "verbose": False, "headers": True,
                 "no_responders": True}
        self._socket.sendall(f"CONNECT {json.dumps(hello)}\r\nSUB {self._inbox} 1\r\nPING\r\n".encode())
        self._read_until(b"PONG")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._input.close()
        self._socket.close()

    def _read_until(self, *verbs):
        while True:
            line = self._input.readline()
            if not line or line.startswith(b"-ERR"):
                raise ConnectionError(f"NATS says {line!r}")
            if line.startswith(b"PING"):
                self._socket.sendall(b"PONG\r\n")
            elif line.startswith(verbs):
                return line.decode().split()

    def request(self, subject, body=b"", headers=None):
        """Returns the first answer. If nobody listens, its header Status is 503."""
        if headers:
            lines = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
            block = f"NATS/1.0\r\n{lines}\r\n".encode()
            frame = f"HPUB {subject} {self._inbox} {len(block)} {len(block) + len(body)}\r\n".encode() + block
        else:
            frame = f"PUB {subject} {self._inbox} {len(body)}\r\n".encode()
        self._socket.sendall(frame + body + b"\r\n")

        words = self._read_until(b"MSG", b"HMSG")
        data = self._input.read(int(words[-1]) + 2)[:-2]
        split = int(words[-2]) if words[0] == "HMSG" else 0
        return Message(words[1], _parse_headers(data[:split]), data[split:])

    def publish(self, subject, body, headers=None):
        """Publishes to the stream and returns its acknowledgement: {"seq", "duplicate"}."""
        self._screen(body)
        answer = self.request(subject, body, headers)
        assert answer.body and "error" not in answer.json, answer
        return {"duplicate": False} | answer.json

    def jetstream(self, endpoint, **arguments):
        """Calls $JS.API.<endpoint>, such as CONSUMER.INFO.LIFESTREAM.fetcher-live."""
        return self.request(f"$JS.API.{endpoint}", json.dumps(arguments).encode() if arguments else b"").json

    def stream_state(self):
        """{"messages", "first_seq", "last_seq", ...}"""
        return self.jetstream(f"STREAM.INFO.{STREAM}")["state"]

    def message(self, sequence):
        """The stream's message with that sequence number, or None."""
        stored = self.jetstream(f"STREAM.MSG.GET.{STREAM}", seq=sequence).get("message")
        return stored and Message(stored["subject"], _parse_headers(base64.b64decode(stored.get("hdrs", ""))),
                                  base64.b64decode(stored.get("data", "")))

    def messages(self):
        state = self.stream_state()
        sequences = range(max(state["first_seq"], 1), state["last_seq"] + 1)
        return list(filter(None, map(self.message, sequences)))
