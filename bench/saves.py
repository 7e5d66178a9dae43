#!/usr/bin/python3
"""Times saves, readings, the way to `enriched`, recovery and the idle system, through HTTP and the command.

Needs wrk. The floor of one save is a JetStream publish and a PostgreSQL commit, from this same script.
"""
import http.client
import json
import re
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any, Callable

import psutil
import psycopg2

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests/behaviour"))
from harness import BIN, Site, Stack, wait_for  # noqa: E402

ARTICLE = "<title>Moss</title><article>" + "<p>Moss grows slowly on the north walls of old stone houses.</p>" * 80
WRK_SCRIPT = """
wrk.method = "POST"
local n = 0
request = function()
  n = n + 1
  local body = string.format('{"url": "https://site%d.example/%d", "title": "Page %d"}', n % 999, n, n)
  return wrk.format(nil, nil, nil, body)
end
"""


def report(label: str, figure: str) -> None:
    print(f"{label:<44} {figure}", flush=True)


def latency(label: str, action: Callable[[int], object], count: int) -> None:
    times = []
    for number in range(count):
        start = time.perf_counter()
        action(number)
        times.append((time.perf_counter() - start) * 1000)
    report(label, f"p50 {statistics.median(times):.2f} ms, p99 {statistics.quantiles(times, n=100)[98]:.2f} ms")


def poster(stack: Any) -> Callable[[str, str], Any]:
    connection = http.client.HTTPConnection(stack.api.address)

    def post(path: str, body: str) -> Any:
        connection.request("POST", path, body.encode(), {"Authorization": f"Bearer {stack.token}"})
        answer = connection.getresponse()
        receipt = json.loads(answer.read())
        assert answer.status == 201, receipt
        return receipt

    return post


def one_save(stack: Any) -> None:
    post = poster(stack)
    latency("one save, answered 201", lambda n: post("/v1/links", f'{{"url": "https://one.example/{n}"}}'), 1000)
    with stack.nats() as nats, psycopg2.connect(stack.env["DATABASE_URL"]) as database:
        nats.jetstream("STREAM.CREATE.FLOOR", name="FLOOR", subjects=["floor"], storage="file")
        cursor = database.cursor()
        cursor.execute("create table public.floor (n int primary key)")

        def floor(number: int) -> None:
            nats.publish("floor", b"x" * 300)
            cursor.execute("insert into public.floor values (%s)", (number,))
            database.commit()

        latency("  floor: a publish and a commit", floor, 1000)


def many_saves(stack: Any, folder: Path) -> None:
    (folder / "save.lua").write_text(WRK_SCRIPT)
    output = subprocess.run(["wrk", "-t1", "-c64", "-d10s", "-s", folder / "save.lua", "-H",
                             f"Authorization: Bearer {stack.token}", f"{stack.url}/v1/links"],
                            check=True, capture_output=True, text=True).stdout
    # A 202 takes two seconds, which wrk counts as a timeout.
    assert "Non-2xx" not in output and "Socket errors" not in output, output
    report("saves on 64 connections", "%.0f a second" % float(re.findall(r"Requests/sec:\s*(\S+)", output)[0]))


def readings(stack: Any) -> None:
    bodies = ["\n".join(json.dumps({
        "event_type": "reading.recorded", "occurred_at": time.strftime("%FT%TZ", time.gmtime(1.6e9 + n * 60)),
        "payload": {"location": f"room {n % 10}", "celsius": 20 + n % 50 / 10}}) for n in range(start, start + 5000))
        for start in range(0, 100000, 5000)]
    post, start = poster(stack), time.perf_counter()
    for body in bodies:
        post("/v1/events", body)
    report("readings, 5,000 a request", "%.0f a second" % (100000 / (time.perf_counter() - start)))


def recovery(stack: Any, folder: Path) -> None:
    events = stack.sql("select count(*) from events")[0].count

    def rate(label: str, action: Callable[[], object]) -> None:
        start = time.perf_counter()
        action()
        report(label, "%.0f events a second" % (events / (time.perf_counter() - start)))

    def refill() -> None:
        stack.sql("drop schema lifestream cascade")
        wait_for(lambda: stack.sql("select to_regproc('in_step')")[0][0] and stack.sql("select in_step()")[0][0],
                 timeout=600)

    rate("backup", lambda: stack.cli("backup", folder / "backup", timeout=600))
    rate("rebuild", lambda: stack.cli("rebuild", timeout=600))
    rate("refilling a lost database", refill)


def to_enriched(stack: Any) -> None:
    site, post = Site(), poster(stack)
    with psycopg2.connect(stack.env["DATABASE_URL"]) as database:
        database.autocommit = True
        cursor = database.cursor()

        def save(number: int) -> None:
            url = site.add(f"/{number}", ARTICLE)
            link = post("/v1/links", json.dumps({"url": url}))["subject_id"]
            while True:
                cursor.execute("select from lifestream.links where subject_id = %s and status = 'enriched'", (link,))
                if cursor.rowcount:
                    return
                time.sleep(0.001)

        latency("save to `enriched`", save, 200)
    site.close()


def idle(stack: Any) -> None:
    time.sleep(35)  # until readers and spare connections have gone
    everything = [psutil.Process(stack.process.pid), *psutil.Process(stack.process.pid).children(recursive=True)]
    ours = [process for process in everything if process.name().startswith("lifestream")]
    report("idle memory (PSS): ours; with the servers",
           "%.0f MB; %.0f MB" % tuple(sum(each.memory_full_info().pss for each in group) / 1e6
                                      for group in (ours, everything)))
    before = sum(sum(process.cpu_times()[:2]) for process in everything)
    time.sleep(10)
    report("idle CPU", "%.1f%% of a core" % ((sum(sum(each.cpu_times()[:2]) for each in everything) - before) * 10))


def start_up(stack: Any) -> None:
    stack.stop()
    start = time.perf_counter()
    stack.start()
    report("`lifestream up` on existing data", "%.2f s" % (time.perf_counter() - start))
    command = [BIN / "lifestream", "list", "--limit=20", "--data", stack.data]
    latency("`lifestream list`", lambda n: subprocess.run(command, check=True, capture_output=True), 100)


def main() -> None:
    with tempfile.TemporaryDirectory() as name, tempfile.TemporaryDirectory() as other:
        stacks = [Stack(Path(name), without=["fetcher"]), Stack(Path(other), {"LIFESTREAM_FETCH_HOST_GAP_MS": 0})]
        try:
            writes = stacks[0].start()
            one_save(writes)
            many_saves(writes, Path(name))
            readings(writes)
            recovery(writes, Path(name))
            start_up(writes)
            writes.stop()
            to_enriched(stacks[1].start())
            idle(stacks[1])
        finally:
            for stack in filter(lambda stack: stack.process, stacks):
                stack.stop()


if __name__ == "__main__":
    main()
