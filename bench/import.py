#!/usr/bin/python3
"""Times an import until its links are listed, then the exports and the undo: bench/import.py [LINKS]"""
import argparse
import json
import random
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import psutil

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests/behaviour"))
from harness import Stack, wait_for  # noqa: E402

RANDOM = random.Random(1)
WORDS = ["".join(RANDOM.choices("aeioubcdfghklmnprst", k=RANDOM.randint(3, 9))) for _ in range(20000)]


def words(count: int) -> str:
    return " ".join(RANDOM.choices(WORDS, k=count))


def write_bookmarks(path: Path, count: int) -> None:
    with path.open("w") as file:
        file.write("<!DOCTYPE NETSCAPE-Bookmark-file-1>\n<DL><p>\n")
        for number in range(count):
            tags = ",".join(RANDOM.choices(WORDS[:500], k=3))
            file.write(f'<DT><A HREF="https://site{number % 5000}.example/{number}/{words(1)}" '
                       f'ADD_DATE="{1400000000 + number * 600}" TAGS="{tags}">{words(7)}</A>\n')
            file.write(f"<DD>{words(15)}\n" if number % 4 == 0 else "")


def write_wallabag(path: Path, count: int) -> None:
    path.write_text(json.dumps([
        {"url": f"https://articles.example/{number}", "title": words(7), "is_archived": 0, "is_starred": 0,
         "content": "".join(f"<p>{words(85)}.</p>" for _ in range(100))} for number in range(count)]))


def cpu_seconds(stack: Any) -> dict[str, float]:
    spent = {}
    for name in ("ingest", "nats", "materializer", "postgres"):
        process = psutil.Process(stack.pid(name))
        spent[name] = sum(sum(each.cpu_times()[:4]) for each in [process, *process.children()])
    return spent


def measure(stack: Any, label: str, *arguments: str, links: int) -> str:
    ingest = Path(f"/proc/{stack.pid('ingest')}")
    (ingest / "clear_refs").write_text("5")
    before, start = cpu_seconds(stack), time.monotonic()
    output: str = stack.cli(*arguments, timeout=600).stdout
    # On a busy machine the command may end with a 202, before the ledger has caught up.
    wait_for(lambda: stack.sql("select count(*) from links")[0].count == links, f"{links} links", 600)
    seconds = time.monotonic() - start
    spent = ", ".join(f"{name} {after - before[name]:.1f}" for name, after in cpu_seconds(stack).items())
    peak = int((ingest / "status").read_text().split("VmHWM:")[1].split()[0]) // 1024
    print(f"{label:<16} {seconds:5.1f} s, ingest's peak {peak:3} MB; CPU seconds: {spent}", flush=True)
    return output


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("links", type=int, nargs="?", default=100000)
    parser.add_argument("--articles", action="store_true", help="a wallabag file, of 60 kB a link")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        file = Path(name) / "input"
        (write_wallabag if options.articles else write_bookmarks)(file, options.links)
        print(f"{options.links} links in {file.stat().st_size / 1e6:.0f} MB")
        stack = Stack(Path(name), without=["fetcher", "enricher"])
        try:
            stack.start()
            report = json.loads(measure(stack, "import", "import", "--json", str(file), links=options.links))
            measure(stack, "second run", "import", str(file), links=options.links)
            for format in ("html", "csv", "jsonl", "markdown"):
                measure(stack, f"export {format}", "export", "-f", format, "-o", f"{name}/export",
                        links=options.links)
            measure(stack, "undo", "import", "--undo", report["correlation_id"], links=0)
        finally:
            stack.close()


if __name__ == "__main__":
    main()
