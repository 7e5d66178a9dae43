"""The fetcher alone, over HTTP and HTTPS."""
import contextlib
from argparse import Namespace
from pathlib import Path
from typing import Any

from harness.pages import read_pages
from measuring import Client, cpu_seconds, family, peak_megabytes, report, running, seconds
from sites import Sites, make_tls

LINKS = 2000


def fetch_all(stack: Any, file: Path) -> None:
    stack.cli("import", file)
    with contextlib.closing(Client(stack)) as client:
        client.wait("not exists (select from work where task = 'fetch')")


def run(folder: Path, options: Namespace) -> None:
    pages, authorities = read_pages(options.pages / "news"), folder / "authorities.pem"
    for label, tls in ("HTTP", None), ("HTTPS", make_tls(authorities)):
        with (contextlib.closing(Sites(pages, tls)) as sites,
              running(folder, {"LIFESTREAM_FETCH_CA_FILE": authorities}, ["enricher"]) as stack):
            elapsed = seconds(fetch_all, stack, sites.write_list(folder / "urls", LINKS))
            fetcher, *readers = family(stack.pid("fetcher"))
            own, others = (cpu_seconds(group) * 1000 / LINKS for group in ([fetcher], readers))
            report(f"fetching over {label}", f"{LINKS / elapsed:.0f} a second; CPU a page {own:.2f} ms, and"
                   f" {others:.2f} ms in its readers; peak {peak_megabytes(fetcher.pid)} MB")
