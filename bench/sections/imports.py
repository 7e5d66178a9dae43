"""An import, and all else that goes through a whole library: exports, backup, rebuild, refill, start and undo."""
import contextlib
import json
import subprocess
from argparse import Namespace
from pathlib import Path
from typing import Any

import floor
import inputs
from beside import running_other
from harness import BIN, wait_for
from measuring import (NO_AGENTS, Client, cpu_spent, latency, listed, peak_megabytes, report, report_disk, running,
                       seconds)

ARTICLES = 1900


def measure(stack: Any, label: str, *arguments: object, links: int) -> float:
    """Runs the command, and times it until the table has that many links."""
    def work() -> None:
        stack.cli(*arguments, timeout=3600)
        client.wait("count(*) = %s from links", links)

    peak_megabytes(stack.pid("ingest"))
    with contextlib.closing(Client(stack)) as client, cpu_spent(stack) as spent:
        elapsed = seconds(work)
    report(label, f"{elapsed:.2f} s; ingest's peak {peak_megabytes(stack.pid('ingest'))} MB; CPU {listed(spent)}")
    return elapsed


def refill(stack: Any) -> None:
    stack.sql("drop schema lifestream cascade")
    wait_for(lambda: stack.sql("select to_regproc('in_step')")[0][0] and stack.sql("select in_step()")[0][0],
             timeout=3600)


def other_import(folder: Path, programs: Path, file: Path, links: int) -> float:
    with running_other(folder, programs, without=NO_AGENTS) as stack, contextlib.closing(Client(stack)) as client:
        def work() -> None:
            subprocess.run([*stack.command, "import", file, "--data", stack.data], check=True, capture_output=True)
            client.wait("count(*) = %s from links", links)

        return seconds(work)


def library(stack: Any, folder: Path, links: int, beside: Path | None) -> None:
    file = inputs.write_bookmarks(folder / "bookmarks.html", links)
    ours = measure(stack, f"import of {links} links", "import", file, links=links)
    report_disk(stack, "a link", links)
    stack.sql("checkpoint")  # so that the floor has the machine
    least = floor.copy_seconds(stack, folder)
    report("  floor: COPY", f"{least:.2f} s; our rate is {least / ours:.0%} of its")
    if beside:
        theirs = other_import(folder, beside, file, links)
        report("  the other build", f"{theirs:.2f} s; ours takes {ours / theirs:.0%} of that")
    [first] = map(json.loads, stack.cli("import", "--list", "--json").stdout.splitlines())

    measure(stack, "  the same file again", "import", file, links=links)
    for kind in "html", "csv", "jsonl", "markdown":
        measure(stack, f"  export {kind}", "export", "-f", kind, "-o", folder / f"{links}.{kind}", links=links)
    measure(stack, "  backup", "backup", folder / f"backup{links}", links=links)
    measure(stack, "  rebuild", "rebuild", links=links)
    stack.sql("truncate subjects, links, work, tag_spellings")
    measure(stack, "  rebuild, from empty tables", "rebuild", links=links)
    report("  refilling a lost database", f"{seconds(refill, stack):.2f} s")

    stack.stop()
    report("  `lifestream up`", f"{seconds(stack.start):.2f} s")
    command = [BIN / "lifestream", "list", "--limit=20", "--data", stack.data]
    latency("  `lifestream list`", lambda n: subprocess.run(command, check=True, capture_output=True), 100)
    measure(stack, "  undo", "import", "--undo", first["correlation_id"], links=0)


def run(folder: Path, options: Namespace) -> None:
    for links in options.links:
        with running(folder, without=NO_AGENTS) as stack:
            library(stack, folder, links, options.beside)
    with running(folder, without=NO_AGENTS) as stack:
        file = inputs.write_articles(folder / "wallabag.json", ARTICLES)
        measure(stack, f"import of {ARTICLES} articles, {file.stat().st_size / 1e6:.0f} MB", "import", file,
                links=ARTICLES)
