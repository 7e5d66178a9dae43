"""A made-up library, whose words' frequencies follow Zipf's law."""
import contextlib
import itertools
import math
import random
import shutil
import time
from argparse import Namespace
from collections.abc import Iterator
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

from harness import Stack, run_cli, wait_for
from measuring import NO_AGENTS, wait_for_index

VOCABULARY = 100_000
BATCH = 500
SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aeiou"]
ENDINGS = ["", "", "", "", "s", "ing", "ed", "ation"]


def spell(rank: int) -> str:
    syllables = _spelling.choices(SYLLABLES, k=2 + (rank > 200) + (rank > 5000))
    return "".join(syllables) + _spelling.choice(ENDINGS)


_spelling = random.Random(1)
WORDS = list(dict.fromkeys(map(spell, range(VOCABULARY))))
WEIGHTS = list(itertools.accumulate(1 / rank for rank in range(1, len(WORDS) + 1)))


def words_in(share: float, text_words: int) -> list[str]:
    """Twenty words that about that share of the links have."""
    rank = int(text_words / WEIGHTS[-1] / -math.log(1 - share))
    return WORDS[rank:rank + 20]


def saved_at(number: int) -> str:
    return (datetime(2015, 1, 1) + timedelta(minutes=5 * number)).isoformat()


def url(number: int) -> str:
    return f"https://site{number % 3000}.example/{WORDS[number % len(WORDS)]}/{number}"


def history(number: int, link: str, page: str | None, text_words: int) -> list[dict[str, Any]]:
    chance = random.Random(number)

    def words(count: int) -> str:
        return " ".join(chance.choices(WORDS, cum_weights=WEIGHTS, k=count))

    def event(kind: str, **payload: Any) -> dict[str, Any]:
        return {"event_type": kind, "subject_id": link, "occurred_at": saved_at(number), "payload": payload}

    tags = [WORDS[300 + int(10_000 ** chance.random())] for _ in range(4)]
    events = [
        event("link.added", url=url(number), tags=tags[:1], read=number % 3 == 0, archived=number % 4 == 0,
              pinned=number % 1000 == 0, skip_fetch=True),
        event("content.fetched", outcome="ok", title=words(8), text_content=words(text_words),
              alias_of=page or ""),
        event("enrichment.completed", tags=tags[1:], summary_short=words(20), language="en",
              model_version="bench"),
    ]
    if number % 50 == 0:
        events.append({"event_type": "annotation.added",
                       "payload": {"link_subject_id": link, "quote": words(15)}})
    return events


def fill(stack: Any, links: int, text_words: int) -> None:
    """One link in ten redirects, and one in a hundred to a page that is saved too."""
    for start in range(stack.sql("select count(*) from links")[0].count, links, BATCH):
        numbers = range(start, start + BATCH)
        ids = [line.split()[0] for line in run_cli("id", *map(url, numbers)).stdout.splitlines()]
        events = []
        for number, link in zip(numbers, ids):
            unsaved = f"link:{number * 0x9E3779B97F4A7C15 % 2**64:016x}"
            page = ids[number - start - 1] if number % 100 == 5 else unsaved
            events += history(number, link, page if number % 10 == 5 else None, text_words)
        answer = stack.api.post("/v1/events", events, headers={"Prefer": "respond-async"})
        assert answer.status in (201, 202), answer
        wait_for(lambda: stack.api.get(f"/v1/links/{ids[0]}").status == 200, "the links", timeout=300)
    wait_for(lambda: stack.sql("select count(*) from link_metadata")[0].count >= links, "the last links", 300)


def settle(stack: Any) -> None:
    """Does now what the servers would do in their first quiet minutes."""
    wait_for_index(stack)
    stack.sql("vacuum (analyze)")
    stack.sql("checkpoint")
    time.sleep(1)


@contextlib.contextmanager
def opened(links: int, options: Namespace, copy: Path | None = None) -> Iterator[Any]:
    """The library of that size, which is made once. What would change it asks for a `copy` in a folder of its own."""
    own = options.keep / f"{links}x{options.words}"
    own.mkdir(parents=True, exist_ok=True)
    (own / "up.log").unlink(missing_ok=True)
    stack = Stack(own, without=NO_AGENTS).start()
    try:
        fill(stack, links, options.words)
        settle(stack)
        if copy:
            stack.stop()
            stack = Stack(shutil.copytree(own, copy), without=NO_AGENTS, automator=True)
            (copy / "up.log").unlink()
            stack.start()
        yield stack
    finally:
        stack.stop()
