"""From a save to `enriched`: one link, one during an import, and many beside a plain script.

With LIFESTREAM_MODEL_DIR, which `lifestream model get` fills, the many are timed with the model too."""
import contextlib
import itertools
import json
import os
import subprocess
import time
from argparse import Namespace
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import inputs
from harness.pages import read_pages
from measuring import (BUN, PEERS, Client, cpu_spent, latency, listed, percentiles, report, report_disk, running,
                       seconds, wait_for_index)
from sites import Sites

LINKS = 3000
BACKLOG_SECONDS = 20  # of fetching what was imported, after the import itself
RESTING_SECONDS = 65  # after which the readers and the model have been let go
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


def after_a_rest(stack: Any, sites: Sites, label: str) -> None:
    time.sleep(RESTING_SECONDS)
    with contextlib.closing(Client(stack)) as client:  # ingest has closed any older connection
        report(label, f"{seconds(save_until_enriched, client, sites.url(2 * 10**8)) * 1000:.0f} ms")


def whole(stack: Any, client: Client, file: Path, label: str) -> float:
    """The seconds until all are in the search index, with their tags."""
    def work() -> None:
        stack.cli("import", file)
        client.wait(FINISHED)
        wait_for_index(stack)

    with cpu_spent(stack) as spent:
        ours = seconds(work)
    [(enriched,)] = stack.sql("select count(*) from links where status = 'enriched'")
    found = stack.api.get("/v1/links/count", params={"q": "the"}).json["count"]
    report(label, f"{LINKS / ours:.0f} a second; {enriched} enriched, {found} have 'the'")
    report("  CPU milliseconds a link", listed(spent, 1000 / LINKS, 2))
    report_disk(stack, "an article", LINKS)
    return ours


def run(folder: Path, options: Namespace) -> None:
    with contextlib.closing(Sites(read_pages(options.pages / "news"))) as sites:
        with running(folder) as stack, contextlib.closing(Client(stack)) as client:
            latency("save to `enriched`", lambda n: save_until_enriched(client, sites.url(10**8 + n)), 300)
            links = max(options.links)
            during_import(stack, client, sites, inputs.write_bookmarks(folder / "file", links, sites.url), links)
        urls = sites.write_list(folder / "urls", LINKS)
        with running(folder) as stack, contextlib.closing(Client(stack)) as client:
            ours = whole(stack, client, urls, f"{LINKS} links fetched, tagged and searchable")
            if BUN.exists():
                theirs = seconds(subprocess.check_call, [BUN, PEERS / "pipeline.js", stack.env["DATABASE_URL"], urls])
                report("  the script", f"{LINKS / theirs:.0f} a second; ours is {theirs / ours:.1f} times that")
        if model := os.environ.get("LIFESTREAM_MODEL_DIR"):
            with running(folder, {"LIFESTREAM_MODEL_DIR": model}) as stack, contextlib.closing(Client(stack)) as client:
                whole(stack, client, urls, "the same with the model")
                after_a_rest(stack, sites, "  save to `enriched`, after a rest")
