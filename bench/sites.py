"""Many loopback hosts that serve real pages, gzipped, from a process of their own."""
import asyncio
import contextlib
import multiprocessing
import socket
import ssl
import struct
import subprocess
import zlib
from pathlib import Path

from harness.leads import outside_lead

HOSTS = [f"127.5.{high}.{low}" for high in range(4) for low in range(1, 251)]


def make_tls(authorities: Path) -> ssl.SSLContext:
    """Writes the system's authorities and ours to a file, so that loading them costs what it would."""
    certificate, key = authorities.with_name("site.pem"), authorities.with_name("site.key")
    names = ",".join(f"IP:{host}" for host in HOSTS)
    subprocess.run(["openssl", "req", "-x509", "-nodes", "-newkey", "ec", "-pkeyopt",
                    "ec_paramgen_curve:P-256", "-subj", "/CN=bench", "-addext", f"subjectAltName={names}",
                    "-out", certificate, "-keyout", key], check=True, capture_output=True)
    authorities.write_text(Path("/etc/ssl/certs/ca-certificates.crt").read_text() + certificate.read_text())
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    return context


class _Page:
    """Gzipped once, and left open so that each copy can have an ending of its own."""

    def __init__(self, plain: bytes) -> None:
        if lead := outside_lead(plain):
            raise ValueError(f"a page leads to {lead}: read real pages with read_pages()")
        packer = zlib.compressobj(wbits=31)
        self._start = packer.compress(plain) + packer.flush(zlib.Z_SYNC_FLUSH)
        self._sum, self._size = zlib.crc32(plain), len(plain)

    def ending_in(self, ending: bytes) -> bytes:
        last_block = struct.pack("<BHH", 1, len(ending), len(ending) ^ 0xFFFF) + ending
        return self._start + last_block + struct.pack("<II", zlib.crc32(ending, self._sum), self._size + len(ending))


class Sites:
    """The path /N has page N, going round, with N in a comment so that each is a file of its own in the store.
    Each answer comes after `delay` seconds, on a new connection."""

    def __init__(self, pages: list[bytes], tls: ssl.SSLContext | None = None, delay: float = 0) -> None:
        self._pages, self._tls, self._delay = [_Page(page) for page in pages], tls, delay
        self._listeners = [socket.create_server((host, 0)) for host in HOSTS]
        self._origins = ["%s://%s:%d" % ("https" if tls else "http", *each.getsockname()) for each in self._listeners]
        self._server = multiprocessing.get_context("fork").Process(target=lambda: asyncio.run(self._serve()))
        self._server.start()

    def url(self, number: int) -> str:
        return f"{self._origins[number % len(self._origins)]}/{number}"

    def write_list(self, path: Path, count: int) -> Path:
        path.write_text("".join(f"{self.url(number)}\n" for number in range(count)))
        return path

    def close(self) -> None:
        self._server.kill()
        self._server.join()
        for listener in self._listeners:
            listener.close()

    async def _answer(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with contextlib.suppress(asyncio.IncompleteReadError, OSError), contextlib.closing(writer):
            writer.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            request = await reader.readuntil(b"\r\n\r\n")
            number = request.split()[1][1:]
            found = number.isdigit()  # an article's next page is not there
            page = self._pages[int(number) % len(self._pages)].ending_in(b"<!--%s-->" % number) if found else b""
            await asyncio.sleep(self._delay)
            writer.write(b"HTTP/1.1 %s\r\nContent-Type: text/html\r\nContent-Encoding: gzip\r\n"
                         b"Connection: close\r\nContent-Length: %d\r\n\r\n%s"
                         % (b"200 OK" if found else b"404 Not Found", len(page), page))
            await writer.drain()

    async def _serve(self) -> None:
        servers = [await asyncio.start_server(self._answer, sock=each, ssl=self._tls) for each in self._listeners]
        await servers[0].serve_forever()
