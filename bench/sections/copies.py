"""One, two and four fetchers, when every site takes seconds to answer."""
import contextlib
import subprocess
from argparse import Namespace
from pathlib import Path

from harness import BIN, clean_environment
from harness.pages import read_pages
from measuring import report, running, seconds
from sections.fetching import fetch_all
from sites import Sites

DELAY = 5
LINKS_A_COPY = 1280  # five times what one downloads at once


def run(folder: Path, options: Namespace) -> None:
    with contextlib.closing(Sites(read_pages(options.pages / "news"), delay=DELAY)) as sites:
        for copies in 1, 2, 4:
            with running(folder) as stack, contextlib.ExitStack() as cleanup:
                environment = clean_environment(stack.settings | stack.env)
                for _ in range(copies - 1):
                    copy = subprocess.Popen([BIN / "lifestream-fetcher"], env=environment)
                    cleanup.enter_context(copy)
                    cleanup.callback(copy.terminate)
                links = LINKS_A_COPY * copies
                elapsed = seconds(fetch_all, stack, sites.write_list(folder / "urls", links))
                report(f"{copies} fetchers, sites that take {DELAY} s", f"{links / elapsed:.0f} pages a second")
