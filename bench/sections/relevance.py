"""How well the forgiving search finds, beside plain BM25 and Meilisearch, on the judged sets next to --pages.

The model is the one in LIFESTREAM_MODEL_DIR, and Meilisearch the one on PATH; what is absent is left out. The peers
are given the titles and texts that lifestream extracted."""
import contextlib
import gzip
import json
import math
import os
import re
import runpy
import shutil
import socket
import sqlite3
import subprocess
from argparse import Namespace
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import mean
from typing import Any

from harness import Stack, wait_for
from harness.api import Api
from measuring import report, wait_for_index

Search = Callable[[str], list[str]]
Pages = list[tuple[str, str, str]]
SITE = "https://pages.example/"
FILLERS = set("a about an and are as at be by can do does for from has have how i in is it my of on or that the this "
              "to was what when where which who why with".split())


def plain_bm25(pages: Pages) -> Search:
    index = sqlite3.connect(":memory:")
    index.execute("create virtual table pages using fts5 (name unindexed, title, text, tokenize = 'porter unicode61')")
    index.executemany("insert into pages values (?, ?, ?)", pages)

    def search(query: str) -> list[str]:
        words = " OR ".join(f'"{word}"' for word in re.findall(r"\w+", query.lower()) if word not in FILLERS)
        return [name for name, in index.execute("select name from pages(?) order by rank limit 10", [words])]
    return search


@contextlib.contextmanager
def meilisearch(pages: Pages, folder: Path) -> Iterator[Search]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        address = "%s:%d" % probe.getsockname()
    server = subprocess.Popen(["meilisearch", "--no-analytics", "--http-addr", address], cwd=folder,
                              stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    api: Any = Api(f"http://{address}", None, lambda body: None)

    def is_up() -> bool:
        with contextlib.suppress(OSError):
            return bool(api.get("/health").status == 200)
        return False

    def post(path: str, body: object) -> Any:
        return api.post(path, body).json

    try:
        wait_for(is_up, "Meilisearch")
        documents = [{"id": number, "title": title, "text": text} for number, (_, title, text) in enumerate(pages)]
        for first in range(0, len(documents), 100):
            task = post("/indexes/pages/documents", documents[first:first + 100])["taskUid"]
        wait_for(lambda: api.get(f"/tasks/{task}").json["status"] == "succeeded", "its index", timeout=600)
        yield lambda query: [pages[hit["id"]][0] for hit in post("/indexes/pages/search", {"q": query})["hits"]]
    finally:
        server.terminate()
        server.wait()


def score(search: Search, queries: list[tuple[str, str, set[str]]]) -> str:
    values, in_top_five = [], []
    for kind, query, wanted in queries:
        # Cranfield's questions have dashes, brackets and "or" as plain prose.
        words = [word for word in re.findall(r"[^\W_]+", query) if word != "or"] if kind == "judged" else query.split()
        ranks = [rank for rank, name in enumerate(search(" ".join(words[:32]))[:10], 1) if name in wanted]
        ideal = sum(1 / math.log2(rank + 1) for rank in range(1, min(10, len(wanted)) + 1))
        gain = sum(1 / math.log2(rank + 1) for rank in ranks) / ideal
        values.append(gain if kind == "judged" else 1 / ranks[0] if ranks else 0)
        in_top_five.append(bool(ranks) and ranks[0] <= 5)
    return f"{mean(values):.3f}, {mean(in_top_five):.2f} in the top five"


def compare(folder: Path, documents: Any, queries: Any) -> None:
    folder.mkdir()
    stack: Any = Stack(folder, without=["fetcher"]).start()

    def ours(query: str) -> list[str]:
        found = stack.api.get("/v1/search", params={"q": query, "limit": 10}).json["items"]
        return [item["url"].removeprefix(SITE) for item in found]

    try:
        for name, markup in documents:
            stack.api.post("/v1/links", {"url": SITE + name, "html": markup})
        wait_for(lambda: not stack.sql("select from work where task = 'enrich'"), "the tags", timeout=600)
        wait_for_index(stack)
        report("  lifestream without a model", score(ours, queries))
        if model := os.environ.get("LIFESTREAM_MODEL_DIR"):
            stack.restart({"LIFESTREAM_MODEL_DIR": model})
            wait_for_index(stack)
            report("  lifestream", score(ours, queries))
        pages = [(url.removeprefix(SITE), title, text or "") for url, title, text in stack.sql(
            "select url, links.title, text_content from links left join link_content using (subject_id)")]
    finally:
        stack.stop()
    report("  BM25 over any of the words", score(plain_bm25(pages), queries))
    if shutil.which("meilisearch"):
        with meilisearch(pages, folder) as search:
            report("  Meilisearch", score(search, queries))


def run(folder: Path, options: Namespace) -> None:
    judged = options.pages.parent / "search"
    sets = runpy.run_path(str(judged / "score"))
    print("half remembered: reciprocal rank")
    compare(folder / "recall", sets["pages"](options.pages), sets["recalled"](judged / "recall.tsv"))
    print("Cranfield: nDCG@10")
    compare(folder / "cranfield", *sets["judged"](json.load(gzip.open(judged / "cranfield.json.gz"))))
