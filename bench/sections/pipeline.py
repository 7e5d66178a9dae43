"""From a save to `enriched`: one link, one during an import, and many beside a plain script."""
import contextlib
import itertools
import json
import subprocess
import time
from argparse import Namespace
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import inputs
from measuring import BUN, PEERS, Client, cpu_spent, latency, listed, percentiles, report, report_disk, running, seconds
from sites import Sites, read_pages

LINKS = 3000
BACKLOG_SECONDS = 20  # of fetching what was imported, after the import itself
FINISHED = "not exists (select from work)"


def save_until_enriched(client: Client, url: str) -> None:
    link = client.post("/v1/links", json.dumps({"url": url}))["subject_id"]
    client.wait("exists (select from links where subject_id = %s and status in ('enriched', 'error'))", link,
                pause=0.001)


def during_import(stack: Any, client: Client, sites: Sites, file: Path, first: int) -> None:
    numbers = itertools.count(first)

    def one() -> float:
        time.sleep(0.02)
        return seconds(save_until_enriched, client, sites.url(next(numbers)))

    with ThreadPoolExecutor() as pool:
        importing, times = pool.submit(stack.cli, "import", file, timeout=3600), []
        while not importing.done():
            times.append(one())
        importing.result()
    report(f"  during an import of {first} links", f"{percentiles(times)}, of {len(times)} saves")
    until, times = time.monotonic() + BACKLOG_SECONDS, []
    while time.monotonic() < until:
        times.append(one())
    report("  while those are fetched", f"{percentiles(times)}, of {len(times)} saves")


def whole(stack: Any, client: Client, file: Path) -> None:
    def work() -> None:
        stack.cli("import", file)
        client.wait(FINISHED)

    with cpu_spent(stack) as spent:
        ours = seconds(work)
    [(enriched,)] = stack.sql("select count(*) from links where status = 'enriched'")
    found = stack.api.get("/v1/links/count", params={"q": "the"}).json["count"]
    report(f"whole pipeline, {LINKS} links", f"{LINKS / ours:.0f} a second; {enriched} enriched, {found} have 'the'")
    report("  CPU milliseconds a link", listed(spent, 1000 / LINKS, 2))
    report_disk(stack, "a link", LINKS)
    if BUN.exists():
        theirs = seconds(subprocess.check_call, [BUN, PEERS / "pipeline.js", stack.env["DATABASE_URL"], file])
        report("  the script", f"{LINKS / theirs:.0f} a second; ours is {theirs / ours:.1f} times that")


def run(folder: Path, options: Namespace) -> None:
    with contextlib.closing(Sites(read_pages(options.pages / "news"))) as sites:
        with running(folder) as stack, contextlib.closing(Client(stack)) as client:
            latency("save to `enriched`", lambda n: save_until_enriched(client, sites.url(10**8 + n)), 300)
            links = max(options.links)
            during_import(stack, client, sites, inputs.write_bookmarks(folder / "file", links, sites.url), links)
        with running(folder) as stack, contextlib.closing(Client(stack)) as client:
            whole(stack, client, sites.write_list(folder / "urls", LINKS))
