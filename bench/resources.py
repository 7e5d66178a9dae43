#!/usr/bin/python3
"""Each program's memory, idle and at its peak, and its CPU time, while an import is fetched and enriched."""
import contextlib
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import psutil

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests/behaviour"))
from harness import Reply, Site, Stack  # noqa: E402
from mock_model import article  # noqa: E402

LINKS = 3000
PARAGRAPHS = 200  # 30 kB of text
UNTHROTTLED = {"LIFESTREAM_FETCH_HOST_GAP_MS": "0", "LIFESTREAM_FETCH_HOST_CONCURRENCY": "64"}


def usage(pid: int) -> tuple[float, float]:
    """Megabytes of proportional set size, and CPU seconds, with those of its children."""
    megabytes = seconds = 0.0
    for process in psutil.Process(pid), *psutil.Process(pid).children(recursive=True):
        with contextlib.suppress(psutil.NoSuchProcess):
            megabytes += process.memory_full_info().pss / 1e6
            seconds += sum(process.cpu_times()[:4])
    return megabytes, seconds


def measure(stack: Any, urls: Path) -> None:
    pids = stack.children()
    idle = {name: usage(pid) for name, pid in pids.items()}
    peak = dict.fromkeys(pids, 0.0)
    stack.cli("import", urls)
    while stack.sql("select count(*) from links where status = 'enriched'")[0].count < LINKS:
        peak = {name: max(peak[name], usage(pid)[0]) for name, pid in pids.items()}
        time.sleep(0.5)
    for name, pid in pids.items():
        spent = (usage(pid)[1] - idle[name][1]) / LINKS * 1000
        print(f"{name:<13} idle {idle[name][0]:4.0f} MB, peak {peak[name]:4.0f} MB, {spent:5.1f} ms of CPU a link")


with tempfile.TemporaryDirectory() as folder, contextlib.closing(Site()) as site:
    site.add("*", lambda request: Reply(article(request.path, PARAGRAPHS)))
    file = Path(folder) / "urls"
    file.write_text("".join(site.url(f"/{number}\n") for number in range(LINKS)))
    running = Stack(Path(folder), UNTHROTTLED).start()
    try:
        measure(running, file)
    finally:
        running.stop()
