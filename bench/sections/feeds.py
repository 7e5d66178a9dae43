"""A thousand feeds: their first polls, the inbox, what they cost when idle, and polls that find nothing."""
import contextlib
import time
from argparse import Namespace
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from harness import Site, wait_for
from measuring import Client, cpu_spent, family, latency, listed, megabytes, report, running, seconds
from mock_feed import Feed

FEEDS = 1000
ITEMS = 20
HOSTS = 20
IDLE_SECONDS = 30


def idle(stack: Any, label: str) -> None:
    time.sleep(5)
    with cpu_spent(stack) as spent:
        time.sleep(IDLE_SECONDS)
    report(f"idle, {label}: % of a core", listed(spent, 100 / IDLE_SECONDS, 2))
    report("  the fetcher's MB", f"{megabytes(family(stack.pid('fetcher'))[:1]):.1f}")


def subscribe(stack: Any, feeds: list[Any]) -> None:
    for feed in feeds:
        feed.id = stack.api.post("/v1/feeds", {"url": feed.url}).json["subject_id"]
    wait_for(lambda: stack.sql("select count(started_at) from feeds")[0][0] == FEEDS, timeout=600)


def run(folder: Path, options: Namespace) -> None:
    with contextlib.ExitStack() as cleanup:
        sites = [cleanup.enter_context(contextlib.closing(Site(f"127.0.0.{1 + n}"))) for n in range(HOSTS)]
        feeds = [Feed(sites[n % HOSTS], *map(str, range(ITEMS))) for n in range(FEEDS)]
        stack = cleanup.enter_context(running(folder, without=["enricher"]))
        idle(stack, "no feeds")
        report(f"subscribing to {FEEDS} feeds of {ITEMS} items", f"{seconds(subscribe, stack, feeds):.1f} s")
        with contextlib.closing(Client(stack)) as client:
            for path in "/v1/feeds", "/v1/inbox", "/v1/events?brief=true":
                latency(f"GET {path}", lambda _: client.send("GET", path), 20)
        idle(stack, f"{FEEDS} feeds")
        events = stack.sql("select count(*) from events")[0][0]
        with cpu_spent(stack) as spent, ThreadPoolExecutor(8) as pool:
            list(pool.map(lambda feed: feed.refresh(stack), feeds))
        report("a poll that finds nothing", f"{spent['fetcher'] * 1000 / FEEDS:.2f} ms of the fetcher's CPU;"
                                            f" {stack.sql('select count(*) from events')[0][0] - events} events in all")
        report("dismissing all that wait", f"{seconds(stack.api.post, '/v1/inbox/dismiss', {'all': True}):.1f} s")
