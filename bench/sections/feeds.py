"""A thousand feeds: their first polls, what they cost when idle, the inbox, and later polls."""
import contextlib
import time
from argparse import Namespace
from pathlib import Path
from typing import Any

from cases import Action, Job, get, measure, post
from harness import Site
from measuring import Client, cpu_spent, family, listed, megabytes, report, running
from mock_feed import Feed

FEEDS = 1000
ITEMS = 20
HOSTS = 20
IDLE_SECONDS = 10


def idle(stack: Any, label: str) -> None:
    time.sleep(2)
    with cpu_spent(stack) as spent:
        time.sleep(IDLE_SECONDS)
    report(f"idle, {label}: % of a core", listed(spent, 100 / IDLE_SECONDS, 2))
    report("  the fetcher's MB", f"{megabytes(family(stack.pid('fetcher'))[:1]):.1f}")


def subscriptions(feeds: list[Any]) -> str:
    outlines = "".join(f'<outline text="Feed" xmlUrl="{feed.url}"/>' for feed in feeds)
    return f'<opml version="2.0"><body>{outlines}</body></opml>'


def poll(feeds: list[Any], with_news: bool) -> Action:
    def action(client: Client, number: int) -> None:
        if with_news:
            feeds[number].publish("news")
        post(f"/v1/feeds/{feeds[number].id}/refresh", None)(client, number)

    return action


def run(folder: Path, options: Namespace) -> None:
    with contextlib.ExitStack() as cleanup:
        sites = [cleanup.enter_context(contextlib.closing(Site(f"127.0.0.{1 + n}"))) for n in range(HOSTS)]
        feeds = [Feed(sites[n % HOSTS], *map(str, range(ITEMS))) for n in range(FEEDS)]
        stack = cleanup.enter_context(running(folder, without=["enricher"]))
        idle(stack, "no feeds")
        measure(stack, {f"subscribing to {FEEDS} feeds of {ITEMS} items": Job(
            post("/v1/feeds/import", subscriptions(feeds)), FEEDS, f"count(started_at) = {FEEDS} from feeds")})
        ids = dict(stack.sql("select address, subject_id from feeds"))
        for feed in feeds:
            feed.id = ids[feed.url]
        idle(stack, f"{FEEDS} feeds")
        waiting = stack.api.get("/v1/inbox").json["total"]
        measure(stack, {
            "the list of feeds": get("/v1/feeds"),
            f"a page of an inbox of {waiting}": get("/v1/inbox"),
            "the same, the nearest first": get("/v1/inbox?order=nearest"),
            "a poll that finds nothing": poll(feeds, with_news=False),
            "a poll that finds an item": poll(feeds, with_news=True),
            "dismissing all that wait": Job(post("/v1/inbox/dismiss", {"all": True}), waiting,
                                            "not exists (select from feed_items where state = 'waiting')"),
        }, options.only)
