"""One save, many at once through both APIs, and batches of readings and measurements."""
import contextlib
import re
import subprocess
from argparse import Namespace
from collections.abc import Callable
from pathlib import Path
from typing import Any

import floor
import inputs
from beside import running_other
from measuring import (NO_AGENTS, Client, cpu_spent, latency, listed, report, report_disk, running, seconds,
                       wait_for_index)

READINGS = 100_000
WRK_SCRIPT = """
wrk.method = "POST"
wrk.headers["Content-Type"] = "application/json"
local n = 0
request = function()
  n = n + 1
  local body = string.format('{"url": "https://site%d.example/%d", "title": "Page %d"}', n % 999, n, n)
  return wrk.format(nil, nil, nil, body)
end
"""


def save(client: Client, number: int) -> None:
    client.post("/v1/links", f'{{"url": "https://one.example/{number}"}}')


def one_save(stack: Any) -> None:
    with contextlib.closing(Client(stack)) as client, stack.nats() as nats:
        latency("one save, answered 201", lambda n: save(client, n), 1000)
        nats.jetstream("STREAM.CREATE.FLOOR", name="FLOOR", subjects=["floor"], storage="file")
        client.cursor.execute("create table public.floor (n int primary key)")

        def publish_and_commit(number: int) -> None:
            nats.publish("floor", b"x" * 300)
            client.cursor.execute("insert into public.floor values (%s)", (number,))

        latency("  floor: a publish and a commit", publish_and_commit, 1000)


def many_saves(stack: Any, folder: Path, label: str, path: str = "/v1/links") -> None:
    (folder / "save.lua").write_text(WRK_SCRIPT)
    with cpu_spent(stack) as spent:
        output = subprocess.check_output(["wrk", "-t1", "-c64", "-d10s", "-s", folder / "save.lua", "-H",
                                          f"Authorization: Bearer {stack.token}", stack.url + path], text=True)
    # A 202 takes two seconds, which wrk counts as a timeout.
    assert "Non-2xx" not in output and "Socket errors" not in output, output
    rate = float(re.findall(r"Requests/sec:\s*(\S+)", output)[0])
    report(label, f"{rate:.0f} a second")
    report("  CPU seconds", listed(spent))


def linkding_saves(folder: Path, links: int) -> None:
    with running(folder, without=NO_AGENTS) as stack:
        stack.cli("import", inputs.write_bookmarks(folder / "bookmarks.html", links), timeout=3600)
        stack.wait_ledger()
        wait_for_index(stack)
        many_saves(stack, folder, f"the same through linkding's API, at {links} links", "/api/bookmarks/")


def series(folder: Path, make: Callable[[range], str], batch: int) -> None:
    bodies = [make(range(start, start + batch)) for start in range(0, READINGS, batch)]
    with running(folder, without=NO_AGENTS) as stack:
        with contextlib.closing(Client(stack)) as client, cpu_spent(stack) as spent:
            ours = seconds(lambda: [client.post("/v1/events", body) for body in bodies])
        report(f"{make.__name__}, {batch} a request, one at a time", f"{READINGS / ours:.0f} a second")
        report("  CPU seconds", listed(spent))
        report_disk(stack, "each", READINGS)
        least = floor.copy_seconds(stack, folder)
    report("  floor: COPY", f"{READINGS / least:.0f} a second; ours is {least / ours:.0%} of that")


def run(folder: Path, options: Namespace) -> None:
    with running(folder, without=["fetcher"]) as stack:
        one_save(stack)
        many_saves(stack, folder, "saves on 64 connections, answered 201")
    if options.beside:
        with running_other(folder, options.beside, without=["fetcher"]) as stack:
            with contextlib.closing(Client(stack)) as client:
                latency("  the other build: one save", lambda n: save(client, n), 1000)
            many_saves(stack, folder, "  the other build: on 64 connections")
    linkding_saves(folder, max(options.links))
    for make in inputs.readings, inputs.measurements:
        for batch in 100, 5000:
            series(folder, make, batch)
