"""Requests of awkward shapes, at one size and at ten times that: time and memory should grow no faster."""
import contextlib
import json
from argparse import Namespace
from collections.abc import Callable
from pathlib import Path
from typing import Any

import inputs
from measuring import NO_AGENTS, Client, peak_megabytes, report, running, seconds


def save(client: Client, **fields: object) -> Any:
    return client.post("/v1/links", json.dumps({"url": f"https://site.example/{inputs.words(3)}".replace(" ", "-"),
                                                **fields}))["subject_id"]


def emit(client: Client, kind: str, subject_id: str | None, payloads: list[dict[str, Any]]) -> None:
    client.post("/v1/events", json.dumps([{"event_type": kind, "subject_id": subject_id, "payload": payload}
                                          for payload in payloads]))


def read(client: Client, *paths: str) -> None:
    for path in paths:
        assert client.send("GET", path)[0] == 200, path


def edits(client: Client, size: int) -> None:
    link = save(client)
    emit(client, "link.edited", link, [{"add_tags": [f"t{n}"]} for n in range(1000 * size)])
    read(client, f"/v1/links/{link}", f"/v1/links/{link}?as_of=2100-01-01")


def highlights(client: Client, size: int) -> None:
    link = save(client)
    emit(client, "annotation.added", None, [{"link_subject_id": link, "quote": "moss"}] * 500 * size)
    read(client, f"/v1/links/{link}", f"/v1/links/{link}?as_of=2100-01-01", "/v1/links?q=moss")


def one_page(client: Client, size: int) -> None:
    page = save(client)
    saves = [{"event_type": "link.added", "payload": {"url": f"https://short.example/{size}/{n}", "note": str(n)}}
             for n in range(200 * size)]
    client.post("/v1/events", json.dumps([
        {"event_type": "content.fetched", "subject_id": saved["subject_id"],
         "payload": {"outcome": "ok", "alias_of": page}}
        for saved in client.post("/v1/events", json.dumps(saves))["items"]]))
    read(client, "/v1/links", "/v1/links?q=short", "/v1/links/count", "/v1/links?as_of=2100-01-01")


def renames(client: Client, size: int) -> None:
    emit(client, "tag.renamed", "tags", [{"from": f"{size}-{n}", "to": f"{size}-{n + 1}"} for n in range(500 * size)])
    read(client, "/v1/tags", "/v1/links?q=moss")


SHAPES: dict[str, Callable[[Client, int], object]] = {
    "a URL of 200 parameters": lambda client, size: save(
        client, url="https://site.example/?" + "&".join(f"k{n}=" for n in range(200 * size, 0, -1))),
    "a note of 90 kB": lambda client, size: save(client, note=inputs.words(12_800 * size)),
    "HTML of 1 MB": lambda client, size: save(client, html=f"<p>{inputs.words(85)}.</p>" * 1700 * size),
    "an event of 6,000 keys": lambda client, size: emit(client, "a.b", "a", [dict.fromkeys(
        map(str, range(6000 * size)), 0)]),
    "1,000 readings": lambda client, size: client.post("/v1/events", inputs.readings(range(1000 * size))),
    "1,000 edits of one link": edits,
    "500 highlights of one link": highlights,
    "200 links to one page": one_page,
    "500 renames of one tag": renames,
}


def run(folder: Path, options: Namespace) -> None:
    for label, send in SHAPES.items():
        with running(folder, without=NO_AGENTS) as stack, contextlib.closing(Client(stack)) as client:
            save(client)
            figures = []
            for size in 1, 10:
                elapsed = seconds(send, client, size)
                peak = sum(peak_megabytes(stack.pid(name)) for name in ("ingest", "materializer"))
                figures.append(f"{elapsed * 1000:.0f} ms, {peak} MB")
            report(label, "; ten times that: ".join(figures))
