"""The labelled pages: reading them, labelling their blocks, and scoring what was kept of them."""
import gzip
import json
import re
import zlib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import numpy as np

from probe import Floats, Integers, Page, Probe

# How much a page of each set counts. The few news pages have the most exact labels.
SETS = {"mixed": 1, "news": 3, "world": 1}
LIGHTEST = 0.015  # of the blocks learnt from, where the true text of a page weighs about 1
RUN = 3  # this many words in a row tie the true text to a place on the page


@dataclass
class Example:
    set_name: str
    truth: dict[str, Any]
    site: int
    page: Page
    labels: Floats  # for each block, the share of it that is content
    weights: Floats  # for each block, what a mistake costs; 0 if it is not learnt from
    rows: Integers  # the blocks that are learnt from


def words(text: str) -> list[str]:
    return re.findall(r"\w+", text.lower())


def is_article(truth: dict[str, Any]) -> bool:
    return truth.get("kind", "article") in ("article", "documentation")


def site_of(url: str) -> int:
    """The same number for all hosts of one registered domain."""
    labels = (urlsplit(url).hostname or url).split(".")
    has_long_suffix = len(labels) > 2 and labels[-2] in ("co", "com", "org", "ac", "gov")
    return zlib.crc32(labels[-3 if has_long_suffix else -min(2, len(labels))].encode())


def match_runs(page: list[str], truth: list[str]) -> list[int]:
    """For each true word, its place among the page's words, or -1. Longer runs win, then nearer ones."""
    starts = defaultdict(list)
    for at in range(len(page) - RUN + 1):
        starts[tuple(page[at:at + RUN])].append(at)
    places, taken = [-1] * len(truth), [False] * len(page)

    def run_length(at: int, start: int) -> int:
        length = 0
        while (at + length < len(truth) and start + length < len(page) and places[at + length] < 0
               and not taken[start + length] and truth[at + length] == page[start + length]):
            length += 1
        return length

    for shortest in (4 * RUN, RUN):
        previous = 0
        for at in range(len(truth)):
            if places[at] < 0:
                options = starts.get(tuple(truth[at:at + RUN]), [])
                near = sorted(options, key=lambda start: abs(start - previous))
                start = max(near[:50], key=lambda start: run_length(at, start), default=-1)
                if start >= 0 and (length := run_length(at, start)) >= shortest:
                    places[at:at + length] = range(start, start + length)
                    taken[start:start + length] = [True] * length
            previous = places[at] if places[at] >= 0 else previous
    return places


def label_by_text(blocks: list[str], text: str) -> tuple[Floats, Floats]:
    block_words = [words(block) for block in blocks]
    sizes = np.array([len(each) for each in block_words], int)
    block_at = np.repeat(np.arange(len(blocks)), sizes)
    truth = words(text)
    places = match_runs([word for each in block_words for word in each], truth)
    found = np.bincount(block_at[[place for place in places if place >= 0]], minlength=len(blocks))

    # Blocks too short for a run are matched whole, near the last match.
    short = defaultdict(list)
    for index, each in enumerate(block_words):
        if 0 < len(each) < RUN:
            short[tuple(each)].append(index)
    previous = next((int(block_at[place]) for place in places if place >= 0), 0)
    for at in range(len(truth)):
        for length in range(RUN - 1, 0, -1):
            free = [index for index in short.get(tuple(truth[at:at + length]), ())
                    if not found[index] and abs(index - previous) < 30]
            if free and max(places[at:at + length]) < 0:
                index = min(free, key=lambda index: abs(index - previous - 1))
                found[index] = sizes[index]
                places[at:at + length] = [int(np.searchsorted(block_at, index))] * length
        previous = int(block_at[places[at]]) if places[at] >= 0 else previous

    labels = found / np.maximum(sizes, 1)
    for index in (np.flatnonzero(sizes[1:] == 0) + 1).tolist():  # signs alone go with the text before them
        labels[index] = labels[index - 1]
    if found.sum() <= len(truth) / 2:  # the labeller saw a page that scripts had filled in
        return labels, np.zeros(len(blocks))
    return labels, np.minimum((sizes + 2) / (len(truth) + 100), 0.15)


def label_by_snippets(blocks: list[str], wanted: list[str], unwanted: list[str]) -> tuple[Floats, Floats]:
    lines = [" ".join(block.split()) for block in blocks]
    labels, weights = np.zeros(len(blocks)), np.zeros(len(blocks))
    for label, snippets in enumerate((unwanted, wanted)):
        for snippet in (" ".join(snippet.split()) for snippet in snippets):
            holders = [index for index, line in enumerate(lines) if snippet in line]
            if len(holders) == 1 or (holders and not label):
                labels[holders], weights[holders] = label, 0.2 / len(holders)
    return labels, weights


def excuse_insets(page: Page, labels: Floats, weights: Floats) -> Floats:
    """Labels often skip the code and tables inside an article, which says nothing against them."""
    content = labels > 0.5
    inside = np.logical_or.accumulate(content) & np.logical_or.accumulate(content[::-1])[::-1]
    return np.where(page.insets & inside & (labels < 0.9), 0, weights)


def thin_out(weights: Floats, random: np.random.Generator) -> Floats:
    """Most blocks are a word or two in a menu. A sample of them, weighted up, teaches as much, sooner."""
    return np.where(random.random(len(weights)) * LIGHTEST < weights, np.maximum(weights, LIGHTEST), 0)


def read_examples(folder: Path, probe: Probe) -> Iterator[Example]:
    random = np.random.default_rng(0)
    for set_name in SETS:
        for truth in map(json.loads, gzip.open(folder / set_name / "truth.jsonl.gz")):
            html = gzip.decompress((folder / set_name / f"{truth['id']}.html.gz").read_bytes())
            page = probe.parse(html, truth["charset"])
            if "text" in truth:
                labels, weights = label_by_text(page.texts, truth["text"])
                if is_article(truth):
                    weights = excuse_insets(page, labels, weights)
            else:
                labels, weights = label_by_snippets(page.texts, truth["with"], truth["without"])
            weights = thin_out(weights * SETS[set_name], random)
            rows = np.flatnonzero(weights)
            yield Example(set_name, truth, site_of(truth["url"]), page, labels, weights, rows)
