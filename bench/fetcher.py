#!/usr/bin/python3
"""Times the fetcher on real pages, served gzipped from many loopback hosts: bench/fetcher.py FOLDER"""
import argparse
import asyncio
import contextlib
import gzip
import multiprocessing
import re
import socket
import ssl
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any, Optional

import psutil

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests/behaviour"))
from harness import Stack  # noqa: E402

HOSTS = [f"127.5.0.{number}" for number in range(1, 251)]
SINGLE_SAVES = 100
REFRESH = re.compile(rb"http-equiv\W*refresh", re.IGNORECASE)  # it could send the fetcher to a real site


async def serve(listeners: list[socket.socket], pages: list[bytes], tls: Optional[ssl.SSLContext]) -> None:
    async def answer(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with contextlib.suppress(asyncio.IncompleteReadError, OSError), contextlib.closing(writer):
            writer.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            request = await reader.readuntil(b"\r\n\r\n")
            page = pages[int(request.split()[1][1:]) % len(pages)]
            writer.write(b"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\nContent-Encoding: gzip\r\n"
                         b"Connection: close\r\nContent-Length: %d\r\n\r\n%s" % (len(page), page))
            await writer.drain()

    servers = [await asyncio.start_server(answer, sock=listener, ssl=tls) for listener in listeners]
    await servers[0].serve_forever()


def make_tls(folder: Path) -> ssl.SSLContext:
    """Also writes ca.pem: the system's authorities and ours, so that loading them costs what it would."""
    certificate, key = folder / "site.pem", folder / "site.key"
    names = ",".join(f"IP:{host}" for host in HOSTS)
    subprocess.run(["openssl", "req", "-x509", "-nodes", "-newkey", "ec", "-pkeyopt",
                    "ec_paramgen_curve:P-256", "-subj", "/CN=bench", "-addext", f"subjectAltName={names}",
                    "-out", certificate, "-keyout", key], check=True, capture_output=True)
    system = Path("/etc/ssl/certs/ca-certificates.crt").read_text()
    (folder / "ca.pem").write_text(system + certificate.read_text())
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    return context


def wait_fetched(stack: Any, count: int) -> None:
    query = "select count(*) from events where event_type = 'content.fetched'"
    time.sleep(0.1)
    while stack.sql(query)[0].count < count:
        time.sleep(0.2)


def cpu_seconds(process: psutil.Process) -> tuple[float, float]:
    """Its own, and its children's."""
    times = process.cpu_times()
    living = sum(sum(child.cpu_times()[:2]) for child in process.children())
    return times.user + times.system, times.children_user + times.children_system + living


def time_backlog(stack: Any, urls: list[str]) -> None:
    for start in range(0, len(urls), 500):
        events = [{"event_type": "link.added", "payload": {"url": url}} for url in urls[start:start + 500]]
        assert stack.api.post("/v1/events", events).status in (201, 202)
    stack.restart(without=["enricher"])
    fetcher = psutil.Process(stack.pid("fetcher"))
    wait_fetched(stack, len(urls))
    [result] = stack.sql("select extract(epoch from max(received_at) - min(received_at))::float as seconds,"
                         " count(*) filter (where payload->>'outcome' = 'ok') as ok"
                         " from events where event_type = 'content.fetched'")
    own, readers = (1000 * seconds / len(urls) for seconds in cpu_seconds(fetcher))
    peak = int(Path(f"/proc/{fetcher.pid}/status").read_text().split("VmHWM:")[1].split()[0]) >> 10
    print(f"{len(urls) / result.seconds:.0f} pages a second, {result.ok} of {len(urls)} ok")
    print(f"CPU a page: {own:.2f} ms in the fetcher, {readers:.2f} ms in its readers; peak memory {peak} MiB")


def time_single_saves(stack: Any, urls: list[str], done: int) -> None:
    for count, url in enumerate(urls, done + 1):
        stack.save(url)
        wait_fetched(stack, count)
    rows = stack.sql("select extract(epoch from f.received_at - a.received_at)::float * 1000 as ms"
                     " from events f join events a on a.id = f.causation_id"
                     " where f.event_type = 'content.fetched' order by f.position desc limit %s", len(urls))
    deciles = statistics.quantiles([row.ms for row in rows], n=10)
    print(f"save to content.fetched: median {deciles[4]:.1f} ms, 90th percentile {deciles[8]:.1f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds pages as *.html.gz")
    parser.add_argument("--links", type=int, default=3000)
    parser.add_argument("--tls", action="store_true")
    options = parser.parse_args()
    pages = [path.read_bytes() for path in sorted(options.folder.glob("*.html.gz"))]
    pages = [page for page in pages if not REFRESH.search(gzip.decompress(page))]
    listeners = [socket.create_server((host, 0)) for host in HOSTS]
    origins = ["%s://%s:%d" % ("https" if options.tls else "http", *each.getsockname()) for each in listeners]
    urls = [f"{origins[number % len(origins)]}/{number}" for number in range(options.links + SINGLE_SAVES)]

    with tempfile.TemporaryDirectory() as folder:
        tls = make_tls(Path(folder)) if options.tls else None
        forked = multiprocessing.get_context("fork")
        forked.Process(target=lambda: asyncio.run(serve(listeners, pages, tls)), daemon=True).start()
        settings = {"LIFESTREAM_FETCH_CA_FILE": f"{folder}/ca.pem"} if tls else {}
        stack = Stack(folder, settings, without=["fetcher", "enricher"]).start()
        try:
            time_backlog(stack, urls[:options.links])
            time_single_saves(stack, urls[options.links:], options.links)
        finally:
            stack.stop()


if __name__ == "__main__":
    main()
