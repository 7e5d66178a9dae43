"""Measures a table of cases, each by the clock and by the CPU time of all the programs."""
import contextlib
import json
import statistics
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from measuring import Client, cpu_spent, listed, report, seconds

REPEATS = 20
PATIENCE = 1.5  # seconds, after which a slow case is not repeated

Action = Callable[[Client, int], object]  # is given the number of the repeat


@dataclass
class Job:
    """Is done once, to `amount` things, and has ended when the condition `until`, in SQL, holds."""
    action: Action
    amount: int
    until: str = "true"


def ask(method: str, path: str, body: Any = None) -> Action:
    """A body that is not text or bytes goes as JSON. One that is a function is given the number of the repeat."""
    def action(client: Client, number: int) -> bytes:
        content = body(number) if callable(body) else body
        status, answer = client.send(method, path, json.dumps(content) if isinstance(content, dict | list) else content)
        assert status < 300 and b'"isError":true' not in answer, (path, status, answer[:300])
        return answer

    return action


def get(path: str) -> Action:
    return ask("GET", path)


def post(path: str, body: Any) -> Action:
    return ask("POST", path, body)


def _repeat(client: Client, action: Action) -> tuple[str, int]:
    times: list[float] = []
    while len(times) < REPEATS and sum(times) < PATIENCE:
        times.append(seconds(action, client, len(times)))
    return f"p50 {statistics.median(times) * 1000:.1f} ms, at most {max(times) * 1000:.1f}", len(times)


def _finish(client: Client, job: Job) -> tuple[str, int]:
    elapsed = seconds(job.action, client, 0) + seconds(client.wait, job.until)
    return f"{elapsed:.2f} s, {job.amount / elapsed:.0f} a second", 1


def measure(stack: Any, cases: dict[str, Action | Job], only: str = "") -> None:
    """Jobs are done whatever `only` says, since later cases need what they leave."""
    for label, case in cases.items():
        if only not in label and not isinstance(case, Job):
            continue
        with contextlib.closing(Client(stack)) as client, cpu_spent(stack) as spent:
            figure, count = _finish(client, case) if isinstance(case, Job) else _repeat(client, case)
        busy = {name: time for name, time in spent.items() if time > sum(spent.values()) / 10}
        report(f"  {label}", f"{figure}; CPU ms: {listed(busy, 1000 / count, 0) or 0}")
