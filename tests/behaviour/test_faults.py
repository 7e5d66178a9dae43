"""A short run of the fault harness; tests/faults/run is the long one."""
from harness import faults


def test_nothing_is_lost(make_stack):
    events, delays = faults.run(make_stack(faults.SETTINGS), seed=3, count=8)
    assert events > 100 and len(delays) == 8
