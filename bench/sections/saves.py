"""One save, many at once, and batches of readings."""
import contextlib
import re
import subprocess
from argparse import Namespace
from pathlib import Path
from typing import Any

import floor
import inputs
from measuring import NO_AGENTS, Client, cpu_spent, latency, listed, report, report_disk, running, seconds

READINGS = 100_000
WRK_SCRIPT = """
wrk.method = "POST"
local n = 0
request = function()
  n = n + 1
  local body = string.format('{"url": "https://site%d.example/%d", "title": "Page %d"}', n % 999, n, n)
  return wrk.format(nil, nil, nil, body)
end
"""


def one_save(stack: Any) -> None:
    with contextlib.closing(Client(stack)) as client, stack.nats() as nats:
        latency("one save, answered 201",
                lambda n: client.post("/v1/links", f'{{"url": "https://one.example/{n}"}}'), 1000)
        nats.jetstream("STREAM.CREATE.FLOOR", name="FLOOR", subjects=["floor"], storage="file")
        client.cursor.execute("create table public.floor (n int primary key)")

        def publish_and_commit(number: int) -> None:
            nats.publish("floor", b"x" * 300)
            client.cursor.execute("insert into public.floor values (%s)", (number,))

        latency("  floor: a publish and a commit", publish_and_commit, 1000)


def many_saves(stack: Any, folder: Path) -> None:
    (folder / "save.lua").write_text(WRK_SCRIPT)
    with cpu_spent(stack) as spent:
        output = subprocess.check_output(["wrk", "-t1", "-c64", "-d10s", "-s", folder / "save.lua", "-H",
                                          f"Authorization: Bearer {stack.token}", f"{stack.url}/v1/links"], text=True)
    # A 202 takes two seconds, which wrk counts as a timeout.
    assert "Non-2xx" not in output and "Socket errors" not in output, output
    rate = float(re.findall(r"Requests/sec:\s*(\S+)", output)[0])
    report("saves on 64 connections, answered 201", f"{rate:.0f} a second")
    report("  CPU seconds", listed(spent))


def readings(folder: Path, batch: int) -> None:
    bodies = [inputs.readings(range(start, start + batch)) for start in range(0, READINGS, batch)]
    with running(folder, without=NO_AGENTS) as stack:
        with contextlib.closing(Client(stack)) as client, cpu_spent(stack) as spent:
            ours = seconds(lambda: [client.post("/v1/events", body) for body in bodies])
        report(f"readings, {batch} a request, one request at a time", f"{READINGS / ours:.0f} a second")
        report("  CPU seconds", listed(spent))
        report_disk(stack, "a reading", READINGS)
        least = floor.copy_seconds(stack, folder)
    report("  floor: COPY", f"{READINGS / least:.0f} a second; ours is {least / ours:.0%} of that")


def run(folder: Path, options: Namespace) -> None:
    with running(folder, without=["fetcher"]) as stack:
        one_save(stack)
        many_saves(stack, folder)
    for batch in 100, 5000:
        readings(folder, batch)
