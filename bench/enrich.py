#!/usr/bin/python3
"""Measure the built-in enricher on the labelled pages beside the checkout.

    ninja -C build all services/enricher/enrich-pages && bench/enrich.py speed|language|rarity|sharing|show

The embedding model is used if LIFESTREAM_MODEL_DIR holds it. `language` needs py3langid, from PyPI, as a
second opinion.
"""
import argparse
import contextlib
import gzip
import json
import random
import statistics
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
PAGES = ROOT.parent / "shared/pages"
Page = dict[str, Any]


def page_bytes(name: str) -> Iterator[tuple[str, bytes]]:
    for path in sorted((PAGES / name).glob("*.html.gz")):
        yield f"{name}-{path.stem}", gzip.decompress(path.read_bytes())


def enrich(names: list[str]) -> list[Page]:
    """Each page with text as `lifestream extract` reads it, with the enricher's result, in a fixed shuffle."""
    with tempfile.TemporaryDirectory() as folder:
        files = []
        for name in names:
            for file, content in page_bytes(name):
                Path(folder, file).write_bytes(content)
                files.append(file)
        extracted = subprocess.run([str(ROOT / "build/lifestream"), "extract", "--json", *files], cwd=folder,
                                   stdout=subprocess.PIPE).stdout
    addresses = {f"{name}-{truth['id']}.html": truth.get("url") or "" for name in names
                 for truth in map(json.loads, gzip.open(PAGES / name / "truth.jsonl.gz"))}
    pages = [page | {"url": addresses[page["file"]]} for page in map(json.loads, extracted.splitlines())
             if page.get("text") and page["kind"] in ("article", "listing", "teaser")]
    random.Random(21).shuffle(pages)
    enriched = subprocess.check_output([ROOT / "build/services/enricher/enrich-pages"],
                                       input="\n".join(map(json.dumps, pages)).encode())
    return [json.loads(line) for line in enriched.splitlines()]


def speed(names: list[str]) -> None:
    times = [page["milliseconds"] for page in enrich(names)]
    print(f"{len(times)} pages: median {statistics.median(times):.2f} ms, "
          f"90th percentile {statistics.quantiles(times, n=10)[-1]:.2f} ms, longest {max(times):.2f} ms")


def language(names: list[str]) -> None:
    import py3langid
    pages = enrich(names)
    differing = [(page, other) for page in pages
                 if (other := py3langid.classify(page["text"][:8000])[0]) != page["detected_language"]]
    for page, other in differing:
        print(page["file"], f"ours={page['detected_language']} langid={other}", repr(page["text"][:90]))
    print(f"{len(pages)} pages: {1 - len(differing) / len(pages):.1%} agree")


def show(names: list[str]) -> None:
    for page in enrich(names):
        print(page["title"], " ".join(page["tags"]), page["summary_short"], page["summary_long"], sep="\n  ")


def print_rarity(links: list[list[str]]) -> None:
    uses = Counter(tag for tags in links for tag in tags)
    [(top, most)] = uses.most_common(1)
    print(f"{len(links)} links with {uses.total() / len(links):.1f} tags each, of which "
          f"{sum(count == 1 for count in uses.values()) / len(links):.2f} are on no other link; "
          f"{links.count([]) / len(links):.1%} have none; the commonest, {top}, is on {most / len(links):.1%}")


def rarity(names: list[str]) -> None:
    print_rarity([page["tags"] for page in enrich(names)[-500:]])


def sharing(names: list[str]) -> None:
    """Through the real programs, each page served on loopback."""
    sys.path.insert(0, str(ROOT / "tests/behaviour"))
    from harness import Site, Stack, wait_for

    with tempfile.TemporaryDirectory() as folder, contextlib.ExitStack() as cleanup:
        sites = [cleanup.enter_context(contextlib.closing(Site(f"127.0.0.{i + 1}"))) for i in range(32)]
        stack = cleanup.enter_context(contextlib.closing(Stack(folder))).start()
        for i, (file, content) in enumerate(page for name in names for page in page_bytes(name)):
            stack.save(sites[i % len(sites)].add(f"/{file.partition('-')[2]}", content))
        wait_for(lambda: not stack.sql("select 1 from work where attempts = 0 limit 1"), "the pipeline", 900)
        links = [row.tags for row in stack.sql("select tags from links where status = 'enriched'")]
    print_rarity(links)


def main() -> None:
    measures = {measure.__name__: measure for measure in (speed, language, rarity, sharing, show)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("measure", choices=measures)
    parser.add_argument("sets", nargs="*", default=["mixed", "news", "world"])
    arguments = parser.parse_args()
    measures[arguments.measure](arguments.sets)


if __name__ == "__main__":
    main()
