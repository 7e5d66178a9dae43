"""Tests against real outside programs. Each file says what it needs, and is skipped without it."""
import runpy
import sys
from pathlib import Path

BEHAVIOUR = Path(__file__).resolve().parents[1] / "behaviour"
sys.path.insert(0, str(BEHAVIOUR))

# The behaviour suite's fixtures are ours too.
globals().update({name: value for name, value in runpy.run_path(str(BEHAVIOUR / "conftest.py")).items()
                  if not name.startswith("__")})
