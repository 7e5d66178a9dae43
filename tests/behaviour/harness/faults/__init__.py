"""Seeded faults under steady writes, with two copies of every service, and the check that nothing was lost."""
import contextlib
import time

from ..twins import Twins
from ..wait import wait_for
from .checks import verify
from .kinds import Faults
from .load import BROKEN, Load, automate
from .outside import Outside

SETTINGS = {"LIFESTREAM_FETCH_HOST_GAP_MS": 0, "LIFESTREAM_FETCH_RETRY_FIRST": 1, "LIFESTREAM_PICTURES": "on",
            "LIFESTREAM_FEED_INTERVAL": 1}


def _await_work(stack, url):
    """Returns once a new link goes all the way. It is saved again and again, as a client would after a 503."""
    def works():
        with contextlib.suppress(*BROKEN):
            saved = stack.api.post("/v1/links", {"url": url}, headers={"Prefer": "respond-async"})
            time.sleep(0.1)
            return stack.api.get(f"/v1/links/{saved.json.get('subject_id')}").json["status"] == "enriched"

    wait_for(works, "work to resume", timeout=120)


def _await_two_copies(stack):
    """Losing one copy while the other is still refilling from it is losing both."""
    position = stack.sql("select max(position) from events")[0].max
    wait_for(lambda: stack.sql("select in_step() and position >= %s from checkpoint", position)[0][0],
             "the copies to agree", timeout=120)


def run(stack, seed, count, *, only=None, disk=None, cluster=None, clock=None, hasty=False):
    """Returns a count of each thing that was checked, and each fault with the seconds that work took to resume.

    The stack has SETTINGS and the automator. `only` names one kind of fault. `disk` is the Disk that the stack is on,
    `cluster` the Cluster that it uses, and `clock` the Clock that it runs by."""
    outside, twins = Outside(), Twins(stack)
    load = Load([stack.api, twins.api], outside, seed, hasty)
    faults, delays = Faults(stack, twins, load, outside, seed, disk, cluster, clock), []
    try:
        automate(stack, outside)
        load.start()
        for number in range(count):
            load.hurry()
            fault = faults.next(only)
            start = time.monotonic()
            _await_work(stack, outside.sites[0].url(f"/probe{number}"))
            delays.append((fault.split()[0], time.monotonic() - start))
            print(f"{number + 1:4} {fault:<36} work resumed after {delays[-1][1]:.1f} s", flush=True)
            if fault.startswith(("cut_stream", "cut_power", "swap_database")):
                _await_two_copies(stack)
        load.await_answers(100)
        load.done.set()
        load.join()
        assert all(twin.poll() is None for twin in twins.processes.values()), "a second copy ended by itself"
        counts = verify(stack, load, outside, faults.stream_was_cut)
        assert not stack.crashed
        return counts, delays
    finally:
        load.done.set()
        for name in twins.processes:
            twins.end(name)
        outside.close()
