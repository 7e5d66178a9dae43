#!/usr/bin/python3
"""What `sync_interval: always` costs. Needs nats-server 2.10 or later on PATH, and a build in build/."""
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests/behaviour"))
from harness import Stack  # noqa: E402

SAVES = 200
IMPORTED = 10000
PORT = 24222


def measure(folder: Path, interval: str) -> str:
    (folder / "nats.conf").write_text(
        f'listen: "127.0.0.1:{PORT}"\njetstream {{ store_dir: "{folder}", sync_interval: "{interval}" }}\n')
    (folder / "urls").write_text("".join(f"https://site.example/{number}\n" for number in range(IMPORTED)))
    nats = subprocess.Popen(["nats-server", "--config", folder / "nats.conf", "--log", folder / "nats.log"])
    stack = Stack(folder, {"NATS_URL": f"nats://127.0.0.1:{PORT}"}, without=["fetcher", "enricher"])
    try:
        stack.start()
        marks = [time.monotonic()]
        for number in range(SAVES):
            stack.save(f"https://live.example/{number}")
            marks.append(time.monotonic())
        stack.cli("import", folder / "urls", timeout=600)
        importing = time.monotonic() - marks[-1]
    finally:
        stack.stop()
        nats.terminate()
        nats.wait()
    saving = statistics.median(after - before for before, after in zip(marks, marks[1:]))
    return f"{interval:<7} a save {saving * 1000:.1f} ms (median), {IMPORTED} links imported in {importing:.1f} s"


for interval in ("2s", "always") * 2:
    with tempfile.TemporaryDirectory() as name:
        print(measure(Path(name), interval), flush=True)
