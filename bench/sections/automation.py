"""Imports with and without rules, and deliveries to a webhook."""
import contextlib
import time
from argparse import Namespace
from pathlib import Path
from typing import Any

import inputs
from cases import Action, Job, measure, post
from harness import Site
from measuring import NO_AGENTS, Client, running

RULES = 20
DELIVERIES = 2000


def import_links(folder: Path, name: str, count: int) -> Action:
    file = inputs.write_bookmarks(folder / "bookmarks.html", count, lambda n: f"https://s{n % 100}.example/{name}/{n}")
    return post("/v1/imports", file.read_bytes())


def add_rules(stack: Any) -> None:
    """Half of them find a hundredth of the links each, and the others look for words in vain."""
    for number in range(RULES):
        query = f"site:s{number}.example" if number % 2 else f'"{inputs.words(3)}" is:unread'
        stack.stored(stack.api.post("/v1/rules", {"q": query, "changes": {"add_tags": ["ruled"]}}))


def save_until_heard(site: Any) -> Action:
    save = post("/v1/links", lambda number: {"url": f"https://live.example/{number}", "skip_fetch": True})

    def action(client: Client, number: int) -> None:
        heard = len(site.requests)
        save(client, number)
        while len(site.requests) == heard:
            time.sleep(0.0005)

    return action


def rules(stack: Any, folder: Path) -> None:
    measure(stack, {"importing 10000 links": Job(import_links(folder, "plain", 10_000), 10_000,
                                                 "count(*) >= 10000 from links")})
    add_rules(stack)
    measure(stack, {
        f"importing {count} links under {RULES} rules": Job(
            import_links(folder, str(count), count), count,
            f"sum(user_links) >= {so_far // 10} from tag_spellings where name = 'ruled'")
        for count, so_far in ((100, 100), (10_000, 10_100))})


def webhooks(stack: Any, folder: Path, site: Any) -> None:
    stack.stored(stack.api.post("/v1/webhooks", {"url": site.add("/hook", status=204), "imports": True}))
    measure(stack, {"from a save to its delivery": save_until_heard(site)})
    delivered = ("count(*) >= %d from events where subject = 'agent.delivery' and event_type = 'webhook.delivered'"
                 % (len(site.requests) + DELIVERIES))
    measure(stack, {f"delivering an import of {DELIVERIES}": Job(import_links(folder, "sent", DELIVERIES),
                                                                 DELIVERIES, delivered)})


def run(folder: Path, options: Namespace) -> None:
    with running(folder, without=NO_AGENTS) as stack:
        rules(stack, folder)
    with running(folder, without=NO_AGENTS) as stack, contextlib.closing(Site()) as site:
        webhooks(stack, folder, site)
