"""What the sections share: a running stack, clocks, and the form of a result."""
import contextlib
import http.client
import json
import statistics
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

import psutil
import psycopg2
from harness import Stack

PEERS = Path(__file__).resolve().parent / "peers"
BUN = PEERS / "node_modules/.bin/bun"
NO_AGENTS = ["fetcher", "enricher"]


def report(label: str, figure: str) -> None:
    print(f"{label:<52} {figure}", flush=True)


def seconds(action: Callable[..., object], *arguments: object) -> float:
    start = time.perf_counter()
    action(*arguments)
    return time.perf_counter() - start


def percentiles(times: Iterable[float]) -> str:
    cuts = statistics.quantiles(times, n=100, method="inclusive")
    return f"p50 {cuts[49] * 1000:.1f} ms, p99 {cuts[98] * 1000:.1f} ms"


def latency(label: str, action: Callable[[int], object], count: int) -> None:
    report(label, percentiles([seconds(action, number) for number in range(count)]))


@contextlib.contextmanager
def running(folder: Path, settings: dict[str, object] | None = None, without: Iterable[str] = ()) -> Iterator[Any]:
    """A new installation, which is deleted afterwards."""
    with tempfile.TemporaryDirectory(dir=folder) as own:
        stack = Stack(own, settings, without, automator=True).start()
        try:
            yield stack
        finally:
            stack.stop()


class Client:
    """Keeps its connections open, so that making them is not timed."""

    def __init__(self, stack: Any) -> None:
        self._http = http.client.HTTPConnection(stack.api.address)
        self._headers = {"Authorization": f"Bearer {stack.token}"}
        database = psycopg2.connect(stack.env["DATABASE_URL"], options="-c search_path=lifestream")
        database.autocommit = True
        self.cursor = database.cursor()

    def send(self, method: str, path: str, body: str | bytes | None = None) -> tuple[int, bytes]:
        self._http.request(method, path, body.encode() if isinstance(body, str) else body, self._headers)
        answer = self._http.getresponse()
        return answer.status, answer.read()

    def post(self, path: str, body: str) -> Any:
        status, answer = self.send("POST", path, body)
        assert status == 201, (status, answer[:300])
        return json.loads(answer)

    def wait(self, condition: str, *values: object, pause: float = 0.05) -> None:
        """Until a condition in SQL holds."""
        while True:
            self.cursor.execute(f"select {condition}", values)
            if self.cursor.fetchone() == (True,):
                return
            time.sleep(pause)

    def close(self) -> None:
        self._http.close()
        self.cursor.connection.close()


def family(pid: int) -> list[psutil.Process]:
    return [psutil.Process(pid), *psutil.Process(pid).children(recursive=True)]


def _total(processes: Iterable[psutil.Process], figure: Callable[[psutil.Process], float]) -> float:
    total = 0.0
    for process in processes:
        with contextlib.suppress(psutil.NoSuchProcess):
            total += figure(process)
    return total


def megabytes(processes: Iterable[psutil.Process]) -> float:
    """Of proportional set size."""
    return _total(processes, lambda process: float(process.memory_full_info().pss) / 1e6)


def cpu_seconds(processes: Iterable[psutil.Process]) -> float:
    """With those of their children that have ended."""
    return _total(processes, lambda process: float(sum(process.cpu_times()[:4])))


@contextlib.contextmanager
def cpu_spent(stack: Any) -> Iterator[dict[str, float]]:
    """Once the block has ended, holds the seconds that each of `up`'s children spent in it."""
    pids = dict(sorted(stack.children().items()))
    spent = {name: -cpu_seconds(family(pid)) for name, pid in pids.items()}
    yield spent
    for name, pid in pids.items():
        spent[name] += cpu_seconds(family(pid))


def listed(figures: dict[str, float], scale: float = 1, decimals: int = 1) -> str:
    return ", ".join(f"{name} {figure * scale:.{decimals}f}" for name, figure in figures.items())


def peak_megabytes(pid: int) -> int:
    """Of resident memory, since the last call."""
    peak = int(Path(f"/proc/{pid}/status").read_text().split("VmHWM:")[1].split()[0]) // 1000
    Path(f"/proc/{pid}/clear_refs").write_text("5")
    return peak


def wait_for_index(stack: Any) -> None:
    while any(stack.api.get("/v1/status").json["search"][key] for key in ("behind", "unembedded")):
        time.sleep(0.05)


def index_bytes(stack: Any) -> int:
    """Once the searcher has rested, and so given back what it does not need."""
    while any(path.stat().st_size for path in stack.data.glob("index/*/index-wal")):
        time.sleep(0.5)
    return sum(path.stat().st_size for path in stack.data.glob("index/*/index"))


def report_disk(stack: Any, what: str, count: int) -> None:
    """Before any vacuum, and without the write-ahead log."""
    wait_for_index(stack)
    sizes = dict(stack.sql("select case when tablename = 'events' then tablename else 'other tables' end,"
                           " sum(pg_total_relation_size(tablename::text))::float"
                           " from pg_tables where schemaname = 'lifestream' group by 1 order by 1"))
    with stack.nats() as nats:
        sizes["stream"] = nats.stream_state()["bytes"]
    sizes["search index"] = index_bytes(stack)
    scale = 1 / count / 1000
    report(f"  kB of disk for {what}", f"{sum(sizes.values()) * scale:.1f}: {listed(sizes, scale, 2)}")
