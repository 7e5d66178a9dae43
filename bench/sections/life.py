"""Listens, places and calendars: one report, a small and a large file, and reading them afterwards."""
import json
import math
import time
from argparse import Namespace
from collections.abc import Callable
from pathlib import Path
from typing import Any

import inputs
from cases import Action, Job, get, measure, post
from measuring import NO_AGENTS, running

START = 1704067200  # 2024


def listen(number: int) -> dict[str, Any]:
    return {"listened_at": START + number * 240,
            "track_metadata": {"artist_name": f"Artist {number * 7 % 500}", "track_name": f"Track {number % 5000}"}}


def listens(numbers: range) -> str:
    return "\n".join(json.dumps(listen(number)) for number in numbers)


def track(numbers: range) -> str:
    """A point each minute, with a journey of half an hour after each stay of as long."""
    points = (f'<trkpt lat="{52 + math.sin((n // 60 * 30 + min(n % 60, 30)) / 100) / 2:.6f}" lon="13.4">'
              f'<time>{time.strftime("%FT%TZ", time.gmtime(START + n * 60))}</time></trkpt>' for n in numbers)
    return ('<gpx version="1.1" xmlns="http://www.topografix.com/GPX/1/1"><trk><trkseg>'
            f'{"".join(points)}</trkseg></trk></gpx>')


def calendar(numbers: range) -> str:
    events = (f"BEGIN:VEVENT\r\nUID:{n}\r\nDTSTART:{time.strftime('%Y%m%dT%H%M%SZ', time.gmtime(START + n * 7200))}\r\n"
              f"DURATION:PT1H\r\nSUMMARY:{inputs.words(4)}\r\nEND:VEVENT\r\n" for n in numbers)
    return f"BEGIN:VCALENDAR\r\nVERSION:2.0\r\nPRODID:bench\r\n{''.join(events)}END:VCALENDAR\r\n"


def imports(table: str, path: str, write: Callable[[range], str], small: int, large: int) -> dict[str, Job]:
    return {f"importing {len(numbers)} {table}":
            Job(post(path, write(numbers)), len(numbers), f"count(*) >= {numbers.stop} from {table}")
            for numbers in (range(small), range(small, small + large))}


def cases() -> dict[str, Action | Job]:
    return {
        **imports("listens", "/v1/listens/import", listens, 500, 50_000),
        "one listen": post("/1/submit-listens", lambda n: {"listen_type": "single", "payload": [listen(-1 - n)]}),
        "a page of listens": get("/v1/listens"),
        "an artist's listens": get("/v1/listens?artist=Artist+7"),
        **imports("locations", "/v1/places/import?device=phone", track, 500, 50_000),
        "one location": post("/owntracks", lambda n: {"_type": "location", "tid": "ph", "lat": 52.5, "lon": 13.4,
                                                      "tst": START - 60 - n}),
        "a day's stays": get("/v1/stays?since=2024-01-10&until=2024-01-11&paths=true"),
        "a month's stays": get("/v1/stays?since=2024-01-01&until=2024-02-01"),
        **imports("appointments", "/v1/calendar/import", calendar, 100, 10_000),
        "a week's appointments": get("/v1/appointments?since=2024-03-04&until=2024-03-11"),
        "finding an appointment": get(f"/v1/appointments?since=2024-01-01&q={inputs.words(1)}"),
        "a day with all three": get("/v1/days/2024-01-10"),
        "a month with all three": get("/v1/days/2024-01"),
    }


def run(folder: Path, options: Namespace) -> None:
    with running(folder, without=NO_AGENTS) as stack:
        measure(stack, cases(), options.only)
