"""A wrong clock for the programs under test, by Debian's libfaketime."""
import time
from pathlib import Path

from .programs import SANITIZED

_LIBRARY = next(Path("/usr/lib").glob("*/faketime/libfaketimeMT.so.1"), None)
_CACHE_SECONDS = 1

# A sanitizer's runtime has to be loaded before any other library.
CAN_FAKE_CLOCKS = bool(_LIBRARY) and not SANITIZED


class Clock:
    def __init__(self, file, seconds_fast=0):
        self._file = Path(file)
        self._write(seconds_fast)
        self.settings = {"LD_PRELOAD": _LIBRARY, "FAKETIME_TIMESTAMP_FILE": self._file, "NO_FAKE_STAT": 1,
                         "FAKETIME_CACHE_DURATION": _CACHE_SECONDS, "FAKETIME_DONT_FAKE_MONOTONIC": 1,
                         "FAKETIME_FORCE_MONOTONIC_FIX": 0} if CAN_FAKE_CLOCKS else {}

    def _write(self, seconds_fast):
        draft = self._file.with_suffix(".new")
        draft.write_text(f"{seconds_fast:+}\n")
        draft.rename(self._file)

    def step(self, seconds_fast):
        """Returns once the programs that are running have seen it."""
        self._write(seconds_fast)
        time.sleep(_CACHE_SECONDS + 1.1)
