"""Memory and CPU: idle, while an import is fetched, and over a million events."""
import contextlib
import json
import time
from argparse import Namespace
from pathlib import Path
from typing import Any

import inputs
from harness.pages import read_pages
from measuring import Client, cpu_seconds, family, listed, megabytes, report, running
from sites import Sites

SETTLING_SECONDS = 120
IDLE_SECONDS = 30
LINKS = 3000
EVENTS = 1_000_000
BATCH = 1000
SEARCHES = ("the", "president", "market share", '"last year"', "footbal")


def each_program(stack: Any) -> dict[str, float]:
    return {name: megabytes(family(pid)) for name, pid in sorted(stack.children().items())}


def idle(stack: Any, label: str) -> None:
    """The memory is that at the end of the wait, and the CPU that of its last part."""
    time.sleep(SETTLING_SECONDS - IDLE_SECONDS)
    everything = family(stack.process.pid)
    before = cpu_seconds(everything)
    time.sleep(IDLE_SECONDS)
    share = (cpu_seconds(everything) - before) / IDLE_SECONDS
    everything = family(stack.process.pid)
    ours = [process for process in everything if process.name().startswith("lifestream")]
    report(f"idle, {label}", f"ours {megabytes(ours):.0f} MB, {megabytes(everything):.0f} MB with the servers;"
                             f" {share:.1%} of a core")
    report("  MB", listed(each_program(stack), decimals=0))


def has_work(client: Client) -> bool:
    client.cursor.execute("select from work limit 1")
    return bool(client.cursor.rowcount)


def busy(stack: Any, client: Client, file: Path) -> None:
    peak = each_program(stack)
    stack.cli("import", file)
    while has_work(client):
        peak = {name: max(peak[name], now) for name, now in each_program(stack).items()}
        time.sleep(0.5)
    report(f"peak MB while {LINKS} links are fetched", listed(peak, decimals=0))
    for words in SEARCHES:
        for path in "/v1/links", "/v1/search":
            assert stack.api.get(path, params={"q": words}).status == 200


def a_million_events(stack: Any, client: Client, sites: Sites) -> None:
    """Nine in ten are readings. The rest save and edit links, of which a few are fetched and enriched."""
    for start in range(0, EVENTS, BATCH):
        saves = [{"event_type": "link.added", "payload": {"url": sites.url(n), "skip_fetch": n > start + 1}}
                 for n in range(start, start + 50)]
        edits = [{"event_type": "link.edited", "subject_id": saved["subject_id"], "payload": {"note": "moss"}}
                 for saved in client.post("/v1/events", json.dumps(saves))["items"]]
        client.post("/v1/events", json.dumps(edits))
        client.post("/v1/events", inputs.readings(range(start + 100, start + BATCH)))
        for path in "/v1/links", "/v1/links?q=moss", "/v1/events":
            assert client.send("GET", path)[0] == 200
        if (start + BATCH) % (EVENTS // 5) == 0:
            report(f"MB after {start + BATCH} events", listed(each_program(stack), decimals=0))


def run(folder: Path, options: Namespace) -> None:
    with contextlib.closing(Sites(read_pages(options.pages / "news"))) as sites:
        with running(folder) as stack:
            with contextlib.closing(Client(stack)) as client:
                busy(stack, client, sites.write_list(folder / "urls", LINKS))
            idle(stack, "two minutes after those and some searches")
            idle(stack.restart(), "after a start")
        with running(folder) as stack, contextlib.closing(Client(stack)) as client:
            a_million_events(stack, client, sites)
