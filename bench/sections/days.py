"""Opening a day, a week, a month, a year and "on this day", over a ledger of --events events."""
import contextlib
import json
from argparse import Namespace
from functools import partial
from pathlib import Path

from measuring import NO_AGENTS, Client, cpu_spent, latency, report, running

REQUESTS = 60
PERIODS = {
    "a day": [f"2025-11-{day:02}" for day in range(1, 31)],
    "a week": [f"2025-W{week:02}" for week in range(1, 53)],
    "a month": [f"2025-{month:02}" for month in range(1, 13)],
    "a year": ["2025", "2024"],
    "on this day": [f"2025-11-{day:02}/earlier" for day in range(1, 31)],
}


def fill(client: Client, events: int) -> None:
    client.cursor.execute("set work_mem = '256MB'; set maintenance_work_mem = '512MB'")
    client.cursor.execute(Path(__file__).with_suffix(".sql").read_text(), {"events": events})
    client.cursor.execute("vacuum analyze")
    client.cursor.execute("select count(*) from events")
    report("events in the ledger", f"{client.cursor.fetchall()[0][0]:,}")


def open_period(client: Client, names: list[str], number: int) -> None:
    status, answer = client.send("GET", f"/v1/days/{names[number % len(names)]}?zone=Europe/Berlin")
    assert status == 200, answer


def run(folder: Path, options: Namespace) -> None:
    with running(folder, without=[*NO_AGENTS, "searcher"]) as stack:
        stack.save("https://example.com/", skip_fetch=True)
        stack.cli("emit", input=json.dumps({"event_type": "commit.made", "subject_id": "commit:0",
                                            "payload": {"message": "Mend the gutter"}}))
        # It would copy what is made up here into the stream.
        stack.restart(without=[*stack.without, "materializer"])
        with contextlib.closing(Client(stack)) as client:
            fill(client, options.events)
        with contextlib.closing(Client(stack)) as client:
            for label, names in PERIODS.items():
                with cpu_spent(stack) as spent:
                    latency(label, partial(open_period, client, names), REQUESTS)
                report("  CPU time for each", f"{sum(spent.values()) / REQUESTS * 1000:.0f} ms")
