"""What the sample library's owner has done: moved in, followed some feeds, and had a full day yesterday."""
import json
import math
from collections.abc import Callable
from pathlib import Path
from typing import Any

from harness import wait_for
from sample_sites import ARTICLES, FEEDS, ago, bookmarks

# Runs `lifestream` with these arguments, and returns what it printed.
Command = Callable[..., str]

YESTERDAY = ago(days=1).date()


def event(time: str, kind: str, subject: str | None = None, **payload: Any) -> dict[str, Any]:
    about = {"subject_id": subject} if subject else {}
    return {"event_type": kind, "occurred_at": f"{YESTERDAY}T{time}:00Z", "payload": payload, **about}


def yesterday(moss: str) -> list[dict[str, Any]]:
    readings = [event(f"{hour:02}:00", "reading.recorded", location="Greenhouse",
                      celsius=round(11 + 6 * math.cos((hour - 14) * math.pi / 12), 1)) for hour in range(24)]
    return [
        event("08:10", "link.added", url=ARTICLES["rye"]["url"], note="For Sunday. Start it the night before."),
        event("10:00", "appointment.scheduled", title="Seed swap", location="The allotments",
              starts=f"{YESTERDAY}T10:00:00Z", ends=f"{YESTERDAY}T11:30:00Z"),
        event("12:40", "link.added", url=ARTICLES["trains"]["url"], tags=["Travel"]),
        event("14:05", "link.added", url=ARTICLES["moss"]["url"], tags=["Garden"], pinned=True),
        event("14:12", "annotation.added", link_subject_id=moss, quote="it lives wherever the dew lasts longest",
              note="That explains the corner by the shed."),
        event("16:30", "item.completed", external_id="gutter", title="Mend the gutter"),
        *readings,
    ]


def live(lifestream: Command, folder: Path) -> str:
    """Returns the id of the link that has a highlight."""
    (folder / "bookmarks.html").write_text(bookmarks())
    lifestream("import", folder / "bookmarks.html")
    lifestream("rules", "add", "site:crumb.example", "--tag", "Baking")
    lifestream("searches", "add", "Garden to read", "#garden is:unread")
    for host in FEEDS:
        lifestream("feeds", "add", f"http://{host}/")
    moss = lifestream("id", ARTICLES["moss"]["url"]).split()[0]
    lifestream("emit", input="\n".join(map(json.dumps, yesterday(moss))))

    def settled() -> bool:
        links = [json.loads(line) for line in lifestream("list", "--json").splitlines()]
        pictured = sum("picture" in article for article in ARTICLES.values())
        return (all(link["status"] == "enriched" for link in links) and
                sum(bool(link["thumbnail"]) for link in links) == pictured)

    wait_for(settled, "the pages, their tags and their pictures", timeout=120)
    return moss
