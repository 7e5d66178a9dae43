#!/usr/bin/python3
"""Times searches and lists through HTTP: bench/search.py FOLDER

FOLDER keeps the library between runs. Its texts are made-up words whose frequencies follow Zipf's law."""
import argparse
import itertools
import random
import statistics
import sys
import time
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests/behaviour"))
from harness import Stack, run_cli, wait_for  # noqa: E402

VOCABULARY = 100_000
TEXT_WORDS = 500
BATCH = 500
PATIENCE = 4
SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aeiou"]
ENDINGS = ["", "", "", "", "s", "ing", "ed", "ation"]


def spell(rank: int) -> str:
    syllables = _spelling.choices(SYLLABLES, k=2 + (rank > 200) + (rank > 5000))
    return "".join(syllables) + _spelling.choice(ENDINGS)


_spelling = random.Random(1)
WORDS = list(dict.fromkeys(map(spell, range(VOCABULARY))))
WEIGHTS = list(itertools.accumulate(1 / rank for rank in range(1, len(WORDS) + 1)))


def saved_at(number: int) -> str:
    return (datetime(2015, 1, 1) + timedelta(minutes=50 * number)).isoformat()


def url(number: int) -> str:
    return f"https://site{number % 3000}.example/{WORDS[number % len(WORDS)]}/{number}"


def history(number: int, link: str, page: str | None) -> list[dict[str, Any]]:
    chance = random.Random(number)

    def words(count: int) -> str:
        return " ".join(chance.choices(WORDS, cum_weights=WEIGHTS, k=count))

    def event(kind: str, **payload: Any) -> dict[str, Any]:
        return {"event_type": kind, "subject_id": link, "occurred_at": saved_at(number), "payload": payload}

    tags = [WORDS[300 + int(10_000 ** chance.random())] for _ in range(4)]
    events = [
        event("link.added", url=url(number), tags=tags[:1], read=number % 3 == 0, archived=number % 4 == 0,
              pinned=number % 1000 == 0, skip_fetch=True),
        event("content.fetched", outcome="ok", title=words(8), text_content=words(TEXT_WORDS),
              alias_of=page or ""),
        event("enrichment.completed", tags=tags[1:], summary_short=words(20), language="en",
              model_version="bench"),
    ]
    if number % 50 == 0:
        events.append({"event_type": "annotation.added",
                       "payload": {"link_subject_id": link, "quote": words(15)}})
    return events


def fill(stack: Any, links: int) -> None:
    """One link in ten redirects, and one in a hundred to a page that is saved too."""
    for start in range(stack.sql("select count(*) from links")[0].count, links, BATCH):
        numbers = range(start, start + BATCH)
        ids = [line.split()[0] for line in run_cli("id", *map(url, numbers)).stdout.splitlines()]
        events = []
        for number, link in zip(numbers, ids):
            unsaved = f"link:{number * 0x9E3779B97F4A7C15 % 2**64:016x}"
            page = ids[number - start - 1] if number % 100 == 5 else unsaved
            events += history(number, link, page if number % 10 == 5 else None)
        answer = stack.api.post("/v1/events", events, headers={"Prefer": "respond-async"})
        assert answer.status in (201, 202), answer
        wait_for(lambda: stack.api.get(f"/v1/links/{ids[0]}").status == 200, "the links", timeout=300)
    wait_for(lambda: stack.sql("select count(*) from link_metadata")[0].count >= links, "the last links")


def cases(links: int) -> dict[str, list[tuple[str, dict[str, Any]]]]:
    def search(queries: Any, path: str = "/v1/links", **params: Any) -> list[tuple[str, dict[str, Any]]]:
        return [(path, {"q": q, **params}) for q in queries]

    micros = int(datetime.fromisoformat(saved_at(links // 10) + "+00:00").timestamp()) * 10**6
    return {
        "rare word": search(WORDS[20_000:20_020]),
        "word in 2% of links": search(WORDS[2000:2020]),
        "word in 10%": search(WORDS[400:420]),
        "word in 30%": search(WORDS[110:130]),
        "word in nearly all": search(WORDS[:20]),
        "two-letter prefix": search(SYLLABLES[:20]),
        "rare word and a prefix": search(f"{a} {b}" for a, b in zip(WORDS[20_000:20_020], SYLLABLES)),
        "two common words": search(f"{a} {b}" for a, b in zip(WORDS[:20], WORDS[40:])),
        "two words in 10% each": search(f"{a} {b}" for a, b in zip(WORDS[400:420], WORDS[420:])),
        "common phrase": search(f'"{a} {b}"' for a, b in itertools.permutations(WORDS[:3], 2)),
        "rare phrase of common words": search(f'"{a} {b}"' for a, b in zip(WORDS[30:33], WORDS[40:])),
        "common word, deep page": search(WORDS[:20], cursor=f"1-0-{micros}.7a"),
        "tag": search(f"#{word}" for word in WORDS[301:321]),
        "site": search(f"site:site{n}.example" for n in range(20)),
        "state": search(["is:unread", "is:archived", "is:pinned", "is:trashed", "is:failed"]),
        "list": search([""]),
        "list, deep page": search([""], cursor=f"{micros}.7a"),
        "list by title": search([""], sort="title"),
        "count of all": search([""], "/v1/links/count"),
        "count of a common word": search(WORDS[:3], "/v1/links/count"),
        "tag list": [("/v1/tags", {})],
        "list as of a date": search([""], as_of=saved_at(links // 2)),
        "rare word as of a date": search(WORDS[20_000:20_003], as_of=saved_at(links // 2)),
    }


def cpu_seconds(pids: list[int]) -> float:
    """Unlike the clock, this does not count what else the machine is doing."""
    threads = (path for pid in pids for path in Path(f"/proc/{pid}/task").glob("*/schedstat"))
    return sum(int(path.read_text().split()[0]) for path in threads) / 1e9


def measure(stack: Any, requests: list[tuple[str, dict[str, Any]]]) -> list[float]:
    """Gives up on a slow case after a few seconds, with fewer samples."""
    give_up = time.monotonic() + PATIENCE
    stack.api.get(requests[0][0], params=requests[0][1])
    backends = stack.sql("select pid from pg_stat_activity where application_name like '%ingest%'")
    pids = [stack.pid("ingest"), *(backend.pid for backend in backends)]
    clock, cpu = [], []
    for path, params in requests * max(2, 20 // len(requests)):
        cpu_start, start = cpu_seconds(pids), time.perf_counter()
        answer = stack.api.get(path, params=params)
        clock.append(time.perf_counter() - start)
        cpu.append(cpu_seconds(pids) - cpu_start)
        assert answer.status == 200, answer
        if len(clock) > 1 and time.monotonic() > give_up:
            break
    cuts = [statistics.quantiles(times, n=20, method="inclusive") for times in (clock, cpu)]
    return [cut[at] * 1000 for cut in cuts for at in (9, 18)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--links", type=int, default=100_000)
    parser.add_argument("--only", default="", help="the cases with this in their name")
    arguments = parser.parse_args()
    arguments.folder.mkdir(exist_ok=True)
    (arguments.folder / "up.log").unlink(missing_ok=True)
    stack = Stack(arguments.folder, without=["fetcher", "enricher"]).start()
    try:
        fill(stack, arguments.links)
        print(f"{'ms':30}{'p50':>8}{'p95':>8}{'CPU p50':>8}{'CPU p95':>8}")
        for name, requests in cases(arguments.links).items():
            if arguments.only in name:
                print(f"{name:30}" + "".join(f"{ms:8.1f}" for ms in measure(stack, requests)), flush=True)
    finally:
        stack.stop()


if __name__ == "__main__":
    main()
