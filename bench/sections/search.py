"""Searches and lists by HTTP, in pages of 50, on libraries of each size."""
import contextlib
import itertools
import shutil
import statistics
from argparse import Namespace
from datetime import datetime
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import sample_library
from measuring import Client, index_bytes, peak_megabytes, report, seconds, wait_for_index
from sample_library import SYLLABLES, WORDS

REQUESTS = 40
PATIENCE = 5  # seconds, after which a slow case makes do with fewer


def paths(queries: Any = ("",), path: str = "/v1/links", **parameters: object) -> list[str]:
    return [f"{path}?{urlencode({'q': query, **parameters})}" for query in queries]


def cases(links: int, text_words: int) -> dict[str, list[str]]:
    rare, some, tenth, third, half = (sample_library.words_in(share, text_words)
                                      for share in (0.002, 0.02, 0.1, 0.3, 0.6))
    deep = int(datetime.fromisoformat(sample_library.saved_at(links // 10) + "+00:00").timestamp()) * 10**6
    past = sample_library.saved_at(links // 2)
    return {
        "a word in 0.2% of links": paths(rare),
        "a word in 2%": paths(some),
        "a word in 10%": paths(tenth),
        "a word in 30%": paths(third),
        "the commonest words": paths(WORDS[:20]),
        "the same, a deep page": paths(WORDS[:20], cursor=f"r{links // 10}"),
        "a prefix of two letters": paths(SYLLABLES[:20]),
        "a rare word and a prefix": paths(map(" ".join, zip(rare, SYLLABLES))),
        "two common words": paths(map(" ".join, zip(WORDS[:20], half))),
        "two words in 10% each": paths(map(" ".join, zip(tenth, reversed(tenth)))),
        "a common phrase": paths(f'"{a} {b}"' for a, b in itertools.permutations(WORDS[:3], 2)),
        "a rare phrase of common words": paths(f'"{a} {b}"' for a, b in zip(half[:3], half[10:])),
        "forgiving, a word in 2%": paths(some, "/v1/search"),
        "forgiving, the commonest words": paths(WORDS[:20], "/v1/search"),
        "forgiving, five words": paths(map(" ".join, zip(half, rare, third, some, tenth)), "/v1/search"),
        "forgiving, a typo and a word": paths((f"{a[:3]}x{a[3:]} {b}" for a, b in zip(rare, tenth)), "/v1/search"),
        "a tag": paths(f"#{word}" for word in WORDS[301:321]),
        "a site": paths(f"site:site{n}.example" for n in range(20)),
        "a state": paths(["is:unread", "is:archived", "is:pinned", "is:trashed", "is:failed"]),
        "the list": paths(),
        "the list, a deep page": paths(cursor=f"{deep}.7a"),
        "the list by title": paths(sort="title"),
        "the list as of a date": paths(as_of=past),
        "a rare word as of a date": paths(rare[:3], as_of=past),
        "counting all": paths(path="/v1/links/count"),
        "counting a common word": paths(WORDS[:3], "/v1/links/count"),
        "counting a common phrase": paths([f'"{WORDS[0]} {WORDS[1]}"'], "/v1/links/count"),
        "the list of tags": ["/v1/tags"],
        "linkding's list": paths(path="/api/bookmarks/", limit=50),
        "linkding's list, halfway": paths(path="/api/bookmarks/", limit=50, offset=links // 3),
        "linkding's search, a word in 2%": paths(some, "/api/bookmarks/", limit=50),
        "linkding's tags": ["/api/tags/?limit=50"],
    }


def measure(client: Client, requests: list[str]) -> str:
    def get(path: str) -> None:
        status, body = client.send("GET", path)
        assert status == 200, body

    get(requests[0])
    times: list[float] = []
    for path in itertools.islice(itertools.cycle(requests), REQUESTS):
        if len(times) < 2 or sum(times) < PATIENCE:
            times.append(seconds(get, path))
    cuts = statistics.quantiles(times, n=20, method="inclusive")
    return f"p50 {cuts[9] * 1000:6.1f} ms, p95 {cuts[18] * 1000:6.1f} ms"


def index_anew(stack: Any, links: int) -> None:
    stack.stop()
    shutil.rmtree(stack.data / "index")
    elapsed = seconds(lambda: wait_for_index(stack.start()))
    report("  indexing", f"{links / elapsed:.0f} links a second, {index_bytes(stack) / links / 1000:.1f} kB each")


def run(folder: Path, options: Namespace) -> None:
    for links in options.links:
        with sample_library.opened(links, options) as stack:
            print(f"{links} links of {options.words} words")
            index_anew(stack, links)
            peak_megabytes(stack.pid("searcher"))
            with contextlib.closing(Client(stack)) as client:
                for name, requests in cases(links, options.words).items():
                    if options.only in name:
                        report(f"  {name}", measure(client, requests))
            report("  the searcher's peak memory", f"{peak_megabytes(stack.pid('searcher'))} MB")
            if options.only in "export":
                elapsed = seconds(lambda: stack.cli("export", "-f", "html", "-o", folder / "export", timeout=3600))
                report("  export", f"{links / elapsed:.0f} links a second")
