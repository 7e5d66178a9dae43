"""Seeded faults under steady writes, with two copies of every service, and the check that nothing was lost."""
import contextlib
import os
import random
import shutil
import signal
import socket
import subprocess
import time

import psutil

from .api import Api
from .clock import CAN_FAKE_CLOCKS, Clock
from .load import BROKEN, Load
from .programs import BIN, clean_environment
from .site import Site
from .stack import SERVICES
from .tables import in_step
from .wait import wait_for

ARTICLE = "<title>Moss</title><article>" + "<p>Moss grows slowly on the north walls of old houses.</p>" * 9
SETTINGS = {"LIFESTREAM_FETCH_HOST_GAP_MS": 0, "LIFESTREAM_FETCH_RETRY_FIRST": 1}


class Twins:
    """A second copy of each service, beside those of `up`, with a clock of their own."""

    def __init__(self, stack, seconds_fast=0, services=SERVICES):
        with socket.create_server(("127.0.7.1", 0)) as probe:
            listen = "%s:%d" % probe.getsockname()
        self.api = Api(f"http://{listen}", stack.token, lambda body: None)
        self.clock = Clock(stack.data.parent / "twins-clock", seconds_fast)
        self._environment = clean_environment(
            stack.settings | stack.env | self.clock.settings | {"LIFESTREAM_LISTEN": listen}
            | {"LIFESTREAM_INDEX_DIR": stack.data / "index"})
        self._log = stack.data.parent / "up.log"
        self.processes = {}
        for name in services:
            self.start(name)

    def start(self, name):
        with self._log.open("ab") as log:
            self.processes[name] = subprocess.Popen([BIN / f"lifestream-{name}"], env=self._environment, stderr=log)

    def end(self, name):
        self.processes[name].kill()
        return self.processes[name].wait()

    @contextlib.contextmanager
    def down(self, *names):
        for name in names:
            assert self.end(name) == -signal.SIGKILL, f"the second {name} ended by itself"
        yield
        for name in names:
            self.start(name)


class Faults:
    """Each fault returns once its cause has ended."""

    def __init__(self, stack, twins, load, seed, disk, cluster, clock, hasty):
        self._load, self._clock, self._hasty = load, clock, hasty
        self._stack, self._twins, self._random = stack, twins, random.Random(seed)
        self._disk, self._cluster = disk, cluster
        self._children = sorted(stack.children())
        self._old_database = stack.data.parent / "old-postgres"
        self.stream_was_cut = False
        self.weights = {"kill": 6, "kill_twin": 4, "pause": 5, "cut_connections": 2, "delete_consumer": 2,
                        "swap_database": 2, "damage_index": 2, "fill_disk": 1 if disk else 0}
        self.weights |= {"skew_clock": 2, "step_clock": 2 if clock else 0} if CAN_FAKE_CLOCKS else {}
        self.weights |= {"kill_leader": 6} if cluster else {"cut_stream": 2, "cut_power": 2}

    def next(self, only=None):
        name = only or self._random.choices(list(self.weights), list(self.weights.values()))[0]
        return f"{name} {getattr(self, name)() or ''}".strip()

    def kill(self):
        name = self._random.choice(self._children)
        self._stack.kill(name)
        return name

    def kill_twin(self):
        name = self._random.choice(SERVICES)
        with self._twins.down(name):
            return name

    def pause(self):
        name = self._random.choice(self._children)
        with self._stack.paused(name):
            time.sleep(self._random.choice([0.3, 1, 5]))
        return name

    def cut_connections(self):
        self._stack.sql("select pg_terminate_backend(pid) from pg_stat_activity"
                        " where backend_type = 'client backend' and pid <> pg_backend_pid()")

    def delete_consumer(self):
        name = f"{self._random.choice(['materializer', 'fetcher', 'enricher'])}-{self._random.choice(['live', 'bulk'])}"
        # A cluster does not answer while the consumer has no leader.
        with contextlib.suppress(TimeoutError), self._stack.nats() as nats:
            nats.jetstream(f"CONSUMER.DELETE.LIFESTREAM.{name}")
        return name

    def damage_index(self):
        """Deletes, cuts or changes a file under a searcher."""
        how = self._random.choice(["deleted", "cut", "changed"])
        paths, share = sorted(self._stack.data.glob("index/*/index*")), self._random.random()
        with contextlib.suppress(FileNotFoundError, IndexError), paths[int(share * len(paths))].open("r+b") as file:
            file.seek(int(share * os.fstat(file.fileno()).st_size))
            if how == "deleted":
                os.unlink(file.name)
            elif how == "cut":
                file.truncate()
            else:
                file.write(b"damage")
        return how

    def _set(self, clock):
        seconds = self._random.choice([-7200, -20, -3, 0, 3, 20, 7200])
        clock.step(seconds)
        return f"{seconds:+} s"

    def skew_clock(self):
        """The second copies' machine disagrees with the first."""
        return self._set(self._twins.clock)

    def step_clock(self):
        """The services that `up` runs. NATS and PostgreSQL keep the right time."""
        return self._set(self._clock)

    def fill_disk(self):
        with self._disk.full():
            time.sleep(3)

    def kill_leader(self):
        return self._cluster.kill_leader()

    @contextlib.contextmanager
    def _down(self, *names):
        """Kills children at one stroke, and keeps `up` from starting others until the block ends."""
        heads = [psutil.Process(self._stack.pid(name)) for name in names]
        self._stack.process.send_signal(signal.SIGSTOP)
        try:
            for head in heads:
                head.suspend()
            family = [process for head in heads for process in (head, *head.children())]
            for process in family:
                with contextlib.suppress(psutil.NoSuchProcess):
                    process.kill()
            wait_for(lambda: all(_is_dead(process) for process in family))
            yield
        finally:
            self._stack.process.send_signal(signal.SIGCONT)

    def _shorten_stream(self):
        self.stream_was_cut = True
        last = max(self._stack.data.glob("nats/**/LIFESTREAM/msgs/*.blk"), key=lambda block: int(block.stem))
        os.truncate(last, max(0, last.stat().st_size - self._random.randrange(1, 200_000)))

    def cut_stream(self):
        """NATS alone loses power, which leaves its last block short."""
        with self._down("nats"):
            self._shorten_stream()

    def cut_power(self):
        """Everything loses it, while the database is slow to commit."""
        if self._hasty:  # or the ledger may happen to have all that was answered
            self._twins.processes["materializer"].send_signal(signal.SIGSTOP)
        with self._stack.paused("materializer" if self._hasty else "postgres"):
            if self._hasty:
                self._load.await_answers(len(self._load.acknowledged) + 100)
            else:
                time.sleep(0.5)
            with self._down(*self._children), self._twins.down(*SERVICES):
                self._shorten_stream()
                # The searchers sync their logs only before they move them into the index.
                for log in self._stack.data.glob("index/*/index-wal"):
                    os.truncate(log, max(0, log.stat().st_size - self._random.randrange(200_000)))

    def swap_database(self):
        """Keeps a copy of the database the first time, and puts it back the next."""
        data = self._stack.data / "postgres/data"
        with self._down("postgres"):
            if not self._old_database.exists():
                subprocess.run(["cp", "-a", data, self._old_database], check=True)
                return "(copied)"
            shutil.rmtree(data)
            self._old_database.rename(data)
            return "(put back)"


def _is_dead(process):
    with contextlib.suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


def _await_work(stack, site, name):
    """Returns once a new link goes all the way. It is saved again and again, as a client would after a 503."""
    def works():
        with contextlib.suppress(*BROKEN):
            saved = stack.api.post("/v1/links", {"url": site.url(f"/{name}")}, headers={"Prefer": "respond-async"})
            time.sleep(0.1)
            return stack.api.get(f"/v1/links/{saved.json.get('subject_id')}").json["status"] == "enriched"

    wait_for(works, "work to resume", timeout=120)


def _await_two_copies(stack):
    """Losing one copy while the other is still refilling from it is losing both."""
    position = stack.sql("select max(position) from events")[0].max
    wait_for(lambda: stack.sql("select in_step() and position >= %s from checkpoint", position)[0][0],
             "the copies to agree", timeout=120)


def _verify_search(stack, load, notes):
    """Each is asked several times, since either searcher may answer. A search as of a date goes by the fold."""
    def ask(path, **params):
        answer = wait_for(lambda: (each := stack.api.get(path, params=params)).status != 503 and each,
                          "a searcher", 120)
        assert answer.status == 200, answer
        return answer.json

    def ids(q, **params):
        return [entry["subject_id"] for entry in ask("/v1/links", q=q, sort="saved", limit=50, **params)["items"]]

    total = ask("/v1/links/count")["count"]
    assert [ask("/v1/links/count", q='"north walls"')["count"] for _ in range(8)] == [total] * 8
    for link, edits in list(load.edits.items())[:5]:
        for q in {notes[link], edits[0][0]} - {""}:
            folded = ids(f'"{q}"', as_of="2200-01-01")
            assert [ids(f'"{q}"') for _ in range(4)] == [folded] * 4, f"the search for {q} differs from the fold"
            assert link in folded or q != notes[link]


def verify(stack, load, stream_was_cut):
    """Returns the number of events. A 202 promises only the stream, which a power cut may shorten."""
    wait_for(lambda: in_step(stack) and not stack.sql("select 1 from work limit 1") and not any(
        stack.api.get("/v1/status").json["stream"]["lag"].values()), "the work to end", timeout=120)
    stored = {row.id for row in stack.sql("select id::text from events")}
    lost = {id for id, status in load.acknowledged.items() if status == 201 or not stream_was_cut} - stored
    assert not lost, f"{len(lost)} acknowledged events are not in the ledger"
    notes = dict(stack.sql("select subject_id, note from links"))
    overtaken = {link: notes[link] for link in load.edits
                 if notes[link] not in load.possible_notes(link, stream_was_cut)}
    assert not overtaken, f"the last answered edit does not show: {overtaken}"
    assert set(load.imported) <= {row.url for row in stack.sql("select url from links")}
    assert stack.sql("select subject_id, status from links where status <> 'enriched'") == []
    assert stack.sql("select reason from dead_letters") == []
    with stack.nats() as nats:
        wait_for(lambda: nats.stream_state()["messages"] >= len(stored), "the stream to hold the whole log")
    stack.cli("rebuild", "--check", timeout=600)
    _verify_search(stack, load, notes)
    return len(stored)


def run(stack, seed, count, *, only=None, disk=None, cluster=None, clock=None, hasty=False):
    """Returns the number of events, and each fault with the seconds that work took to resume after it.

    `only` names one kind of fault. `disk` is the Disk that the stack is on, `cluster` the Cluster that it uses, and
    `clock` the Clock that it runs by."""
    sites = [Site(f"127.0.7.{n}") for n in range(2, 6)]
    for site in sites:
        site.add("*", ARTICLE)
    twins = Twins(stack)
    load = Load([stack.api, twins.api], sites, seed, hasty)
    faults, delays = Faults(stack, twins, load, seed, disk, cluster, clock, hasty), []
    try:
        load.start()
        for number in range(count):
            fault = faults.next(only)
            start = time.monotonic()
            _await_work(stack, sites[0], f"probe{number}")
            delays.append((fault.split()[0], time.monotonic() - start))
            print(f"{number + 1:4} {fault:<36} work resumed after {delays[-1][1]:.1f} s", flush=True)
            if fault.startswith(("cut_stream", "cut_power", "swap_database")):
                _await_two_copies(stack)
        load.await_answers(100)
        load.done.set()
        load.join()
        assert all(twin.poll() is None for twin in twins.processes.values()), "a second copy ended by itself"
        assert not stack.crashed
        return verify(stack, load, faults.stream_was_cut), delays
    finally:
        load.done.set()
        for name in SERVICES:
            twins.end(name)
        for site in sites:
            site.close()
