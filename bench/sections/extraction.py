"""The extractor's scores and speed, beside its peers'.

Speed is pages per second of CPU time, reading the files and printing JSON included. The fast extractors take
turns for several rounds, and the median counts."""
import json
import subprocess
import sys
from argparse import Namespace
from pathlib import Path
from statistics import median

from harness import BIN
from measuring import BUN, PEERS, listed, report

PYTHON_PEERS = ("resiliparse", "trafilatura", "rs-trafilatura")
FAST = ("lifestream", "resiliparse")
ROUNDS = 5
SCORES = ("mixed", "news", "world", "titles")
SHARES = ("whole", "code", "rows")


def installed(python: str) -> dict[str, list[str | Path]]:
    commands: dict[str, list[str | Path]] = {"lifestream": [BIN / "lifestream", "extract", "--json"]}
    for peer in PYTHON_PEERS:
        if subprocess.run([python, "-c", f"import {peer.replace('-', '_')}"], capture_output=True).returncode == 0:
            commands[peer] = [python, PEERS / "extract.py", peer]
    if BUN.exists():
        commands["Readability"] = [BUN, PEERS / "extract.js"]
    return commands


def run(folder: Path, options: Namespace) -> None:
    commands = installed(options.python)
    results: dict[str, list[dict[str, float]]] = {name: [] for name in commands}
    for turn in range(ROUNDS):
        for name, command in commands.items():
            if turn == 0 or name in FAST:
                output = subprocess.check_output([sys.executable, options.pages / "score", "--json", "--", *command])
                results[name].append(json.loads(output))
    for name, runs in results.items():
        output = subprocess.check_output([sys.executable, options.pages / "whole", "--json", "--", *commands[name]])
        figures = runs[0] | json.loads(output)
        scores = listed({key: figures[key] for key in SCORES + SHARES}, decimals=3)
        report(name, f"{median(each['pages_per_second'] for each in runs):.0f} pages a second; {scores}")
