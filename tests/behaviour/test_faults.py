"""Short runs of the fault harness; tests/faults/run is the long one."""
import contextlib

import pytest
from harness import faults
from harness.clock import CAN_FAKE_CLOCKS
from harness.cluster import Cluster


def test_nothing_is_lost(make_stack):
    counts, delays = faults.run(make_stack(faults.SETTINGS, automator=True), seed=3, count=4)
    assert all(counts.values()) and len(delays) == 4


def test_a_power_cut_loses_nothing(make_stack):
    counts, _ = faults.run(make_stack(faults.SETTINGS, automator=True), seed=1, count=2, only="cut_power")
    assert counts["events"] > 0


@pytest.mark.skipif(not CAN_FAKE_CLOCKS, reason="libfaketime is absent, or the programs are sanitized")
def test_skewed_clocks_lose_no_edit(make_stack):
    counts, _ = faults.run(make_stack(faults.SETTINGS, automator=True), seed=1, count=2, only="skew_clock")
    assert counts["events"] > 100


def test_the_harness_catches_an_answer_before_the_commit(make_stack):
    with pytest.raises(AssertionError, match="acknowledged events are not in the ledger"):
        faults.run(make_stack(faults.SETTINGS, automator=True), seed=1, count=2, only="cut_power", hasty=True)


def test_a_cluster_outlives_its_leader(make_stack, tmp_path):
    with contextlib.closing(Cluster(tmp_path)) as cluster:
        stack = make_stack(faults.SETTINGS | cluster.settings, automator=True)
        counts, _ = faults.run(stack, seed=1, count=1, only="kill_leader", cluster=cluster)
        assert counts["events"] > 0 and stack.stop() == 0
