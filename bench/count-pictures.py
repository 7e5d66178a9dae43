#!/usr/bin/python3
"""Says how many pictures a saved page has to keep. Usage: count-pictures.py PAGE.html.gz..."""
import gzip
import html
import json
import re
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

COMMAND = [str(Path(__file__).resolve().parents[1] / "build/lifestream"), "extract", "--json", "--html",
           "--url=https://example.com/"]


def count(path: str) -> int:
    with tempfile.NamedTemporaryFile(suffix=".html") as page:
        page.write(gzip.decompress(Path(path).read_bytes()))
        page.flush()
        article = json.loads(subprocess.run([*COMMAND, page.name], capture_output=True).stdout or "{}")
    sources = map(html.unescape, re.findall(r'<img src="([^"]*)', article.get("html", "")))
    return len({*sources, article.get("image_url")} - {None, ""})


counts = [count(path) for path in sys.argv[1:]]
print(f"{len(counts)} pages, with a mean of {statistics.mean(counts):.1f} pictures, "
      f"a median of {statistics.median(counts):.0f} and at most {max(counts)}")
