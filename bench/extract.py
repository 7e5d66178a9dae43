#!/usr/bin/env python3
"""Score and time lifestream's extractor beside its peers, in one run, and print a Markdown table.

    pip install resiliparse trafilatura rs-trafilatura
    bench/extract.py PAGES

PAGES holds the labelled sets and their `score` script. Speed is pages per second of CPU time, reading the
files and printing JSON included; the fast extractors take turns for several rounds, and the median counts.
"""
import argparse
import json
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path
from statistics import median

HERE = Path(__file__).resolve().parent
PEERS = ("resiliparse", "trafilatura", "rs-trafilatura")
FAST = ("lifestream", "resiliparse")
SCORES = ("mixed", "news", "world", "titles")


def score(pages: Path, command: list[str]) -> dict[str, float]:
    output = subprocess.check_output([sys.executable, pages / "score", "--json", "--", *command])
    report: dict[str, float] = json.loads(output)
    return report


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("pages", type=Path)
    parser.add_argument("--lifestream", default=str(HERE.parent / "build/lifestream"), metavar="PROGRAM")
    parser.add_argument("--peers", nargs="*", choices=PEERS, default=PEERS)
    parser.add_argument("--rounds", type=int, default=5)
    arguments = parser.parse_args()

    commands = {"lifestream": [arguments.lifestream, "extract", "--json"]}
    commands |= {peer: [sys.executable, str(HERE / "extract-peer.py"), peer] for peer in arguments.peers}
    reports: dict[str, list[dict[str, float]]] = {name: [] for name in commands}
    for turn in range(arguments.rounds):
        for name, command in commands.items():
            if turn == 0 or name in FAST:
                reports[name].append(score(arguments.pages, command))

    print("| |", " | ".join(SCORES), "| pages a second |")
    print("|---" * (len(SCORES) + 2) + "|")
    for name, runs in reports.items():
        label = f"{name} {version(name)}" if name in PEERS else name
        scores = " | ".join(f"{runs[0][key]:.3f}" for key in SCORES)
        print(f"| {label} | {scores} | {median(run['pages_per_second'] for run in runs):.0f} |")


if __name__ == "__main__":
    main()
