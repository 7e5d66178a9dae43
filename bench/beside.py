"""Another build, such as the last release, to measure in the same run."""
import contextlib
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from harness import Stack


@contextlib.contextmanager
def running_other(folder: Path, programs: Path, without: Iterable[str]) -> Iterator[Any]:
    """A new installation of those programs. Its `cli()` is still ours; its `command` is theirs."""
    with tempfile.TemporaryDirectory(dir=folder) as own:
        stack = Stack(own, without=without, automator=True)
        stack.command = [programs.resolve() / "lifestream"]
        stack.start()
        try:
            yield stack
        finally:
            stack.stop()
