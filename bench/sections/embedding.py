"""The built-in model's speed and accuracy, beside ONNX Runtime's.

Speed is CPU time on one core, and only ours includes tokenizing. The two take turns for several rounds, and the
median counts. Cosines and tokens are compared with those of the 32-bit model and its own tokenizer."""
import base64
import contextlib
import gzip
import json
import os
import subprocess
from argparse import Namespace
from pathlib import Path
from statistics import median
from typing import Any

import numpy
from harness import BIN
from measuring import PEERS, report

ROUNDS = 3
PAGES = 256
TEXT_BYTES = 2000


def sample_pages(pages: Path, folder: Path) -> list[tuple[str, str]]:
    """Titles and texts, taken evenly from all sets."""
    packed = sorted(pages.glob("*/*.html.gz"))
    files = []
    for number, path in enumerate(packed[::max(1, len(packed) // PAGES)][:PAGES]):
        files.append(folder / f"{number}.html")
        files[-1].write_bytes(gzip.decompress(path.read_bytes()))
    lines = subprocess.run([BIN / "lifestream", "extract", "--json", *files], capture_output=True).stdout.splitlines()
    return [(page.get("title") or "", page.get("text") or "") for page in map(json.loads, lines)]


def embed(command: list[Any], texts: list[str]) -> Any:
    return json.loads(subprocess.check_output(command, input=json.dumps(texts).encode()))


def directions(result: Any) -> Any:
    rows = numpy.array([numpy.frombuffer(base64.b64decode(text["floats"]), "float32") if "floats" in text else
                        numpy.frombuffer(base64.b64decode(text["vector"]), "int8") for text in result["texts"]], float)
    return rows / numpy.linalg.norm(rows, axis=1, keepdims=True)


def describe(runs: list[Any], reference: Any) -> str:
    figure = f"{median(each['seconds'] for each in runs) / len(runs[0]['texts']) * 1000:.2f} ms"
    if not reference:
        return figure
    cosines = (directions(runs[0]) * directions(reference)).sum(1)
    return f"{figure}; cosine {cosines.mean():.4f}, at least {cosines.min():.4f}"


def compare(kind: str, texts: list[str], batch: int, python: str | None) -> Any:
    ours = [BIN / "meaning/embed-texts", str(batch)]
    peer = [python, PEERS / "embed.py"]
    commands = {"lifestream": ours}
    if python:
        commands |= {f"ONNX Runtime, 8-bit, {size} at a time": [*peer, "model_quantized.onnx", str(size)]
                     for size in sorted({1, batch})}
    rounds = [{name: embed(command, texts) for name, command in commands.items()} for _ in range(ROUNDS)]
    first = rounds[0]["lifestream"]
    reference = python and embed([*peer, "model.onnx", "1"], texts)
    report(f"{len(texts)} {kind}", f"{median(len(text['tokens']) for text in first['texts']):.0f} tokens (median)")
    for name in commands:
        report(f"  {name}", describe([each[name] for each in rounds], reference))
    for instructions in "avx2", "ssse3":
        with contextlib.suppress(subprocess.CalledProcessError):  # the processor lacks them
            report(f"  lifestream, multiplying with {instructions}",
                   describe([embed([*ours, instructions], texts)], reference))
    if reference:
        report("  ONNX Runtime, 32-bit", describe([reference], None))
        differing = sum(a["tokens"] != b["tokens"] for a, b in zip(first["texts"], reference["texts"]))
        report("  texts with other tokens than the reference's", str(differing))
    return first


def run(folder: Path, options: Namespace) -> None:
    subprocess.run(["ninja", "--quiet", "-C", BIN, "meaning/embed-texts"], check=True)
    os.environ.setdefault("LIFESTREAM_MODEL_DIR", str(options.pages.parent / "models/all-MiniLM-L6-v2"))
    has_peer = subprocess.run([options.python, PEERS / "embed.py", "--help"], capture_output=True).returncode == 0
    python = options.python if has_peer else None
    pages = sample_pages(options.pages, folder)
    starts = [f"{title}\n{text}".encode()[:TEXT_BYTES].decode(errors="ignore") for title, text in pages]
    costs = compare("pages", starts, 32, python)
    compare("titles, as queries", [title for title, _ in pages], 1, python)
    report("opening, with one query", f"{costs['first_open_seconds'] * 1000:.0f} ms the first time, "
                                      f"then {costs['open_seconds'] * 1000:.0f} ms")
    report("resident memory added", f"{costs['open_bytes'] / 1e6:.1f} MB while open, "
                                    f"{costs['freed_bytes'] / 1e6:.1f} MB once freed")
