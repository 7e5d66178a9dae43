"""Seeded faults under steady writes, with two copies of every service, and the check that nothing was lost."""
import contextlib
import http.client
import itertools
import os
import random
import shutil
import signal
import socket
import subprocess
import threading
import time

import psutil

from .api import Api
from .programs import BIN, clean_environment
from .site import Site
from .stack import SERVICES
from .tables import in_step
from .wait import wait_for

ARTICLE = "<title>Moss</title><article>" + "<p>Moss grows slowly on the north walls of old houses.</p>" * 9
SETTINGS = {"LIFESTREAM_FETCH_HOST_GAP_MS": 0, "LIFESTREAM_FETCH_RETRY_FIRST": 1}
BROKEN = (OSError, http.client.HTTPException)


class Twins:
    """A second copy of each service, beside those of `up`."""

    def __init__(self, stack):
        with socket.create_server(("127.0.7.1", 0)) as probe:
            listen = "%s:%d" % probe.getsockname()
        self.api = Api(f"http://{listen}", stack.token, lambda body: None)
        self._environment = clean_environment(stack.settings | stack.env | {"LIFESTREAM_LISTEN": listen})
        self._log = stack.data.parent / "up.log"
        self.processes = {}
        for name in SERVICES:
            self.start(name)

    def start(self, name):
        with self._log.open("ab") as log:
            self.processes[name] = subprocess.Popen([BIN / f"lifestream-{name}"], env=self._environment, stderr=log)

    def end(self, name):
        assert self.processes[name].poll() is None, f"the second {name} ended by itself"
        self.processes[name].kill()
        self.processes[name].wait()


class Load(threading.Thread):
    """Saves, edits, readings and imports, to either ingest. Remembers what was acknowledged, and how."""

    def __init__(self, apis, sites, seed):
        super().__init__(daemon=True)
        self._apis, self._sites, self._random = apis, sites, random.Random(seed)
        self._numbers = itertools.count()
        self._links = []
        self.acknowledged = {}  # event id: status
        self.imported = []  # the URLs of imports that were answered 201
        self.done = threading.Event()

    def _url(self):
        return self._random.choice(self._sites).url(f"/{next(self._numbers)}")

    def _note(self, answer, receipts):
        if answer.status in (201, 202):
            self.acknowledged |= {receipt["event_id"]: answer.status for receipt in receipts(answer.json)}

    def _save(self, api):
        answer = api.post("/v1/links", {"url": self._url(), "tags": ["a"]})
        self._note(answer, lambda receipt: [receipt])
        if answer.status == 201:
            self._links.append(answer.json["subject_id"])

    def _edit(self, api):
        edits = [{"event_type": "link.edited", "subject_id": link, "payload": {"note": str(next(self._numbers))}}
                 for link in self._random.choices(self._links, k=3 if self._links else 0)]
        self._note(api.post("/v1/events", edits), lambda answer: answer["items"])

    def _read_sensors(self, api):
        readings = [{"event_type": "reading.recorded", "payload": {"location": f"room {n % 5}", "celsius": n}}
                    for n in range(60)]
        self._note(api.post("/v1/events", readings), lambda answer: answer["items"])

    def _import(self, api):
        urls = [self._url() for _ in range(30)]
        if api.post("/v1/imports", body="\n".join(urls)).status == 201:
            self.imported += urls

    def run(self):
        while not self.done.wait(0.02):
            action, = self._random.choices([self._save, self._edit, self._read_sensors, self._import], [50, 25, 23, 2])
            with contextlib.suppress(*BROKEN):
                action(self._random.choice(self._apis))


class Faults:
    """Each fault returns once its cause has ended."""

    def __init__(self, stack, twins, seed):
        self._stack, self._twins, self._random = stack, twins, random.Random(seed)
        self._old_database = stack.data.parent / "old-postgres"
        self.stream_was_cut = False

    def next(self):
        fault, = self._random.choices(
            [self.kill, self.kill_twin, self.pause, self.cut_connections, self.delete_consumer, self.cut_stream,
             self.swap_database], [6, 4, 5, 2, 2, 2, 2])
        return f"{fault.__name__} {fault() or ''}".strip()

    def kill(self):
        name = self._random.choice([*SERVICES, "nats", "postgres"])
        self._stack.kill(name)
        return name

    def kill_twin(self):
        name = self._random.choice(SERVICES)
        self._twins.end(name)
        self._twins.start(name)
        return name

    def pause(self):
        name = self._random.choice([*SERVICES, "nats", "postgres"])
        with self._stack.paused(name):
            time.sleep(self._random.choice([0.3, 1, 5]))
        return name

    def cut_connections(self):
        self._stack.sql("select pg_terminate_backend(pid) from pg_stat_activity"
                        " where backend_type = 'client backend' and pid <> pg_backend_pid()")

    def delete_consumer(self):
        name = f"{self._random.choice(['materializer', 'fetcher', 'enricher'])}-{self._random.choice(['live', 'bulk'])}"
        with self._stack.nats() as nats:
            nats.jetstream(f"CONSUMER.DELETE.LIFESTREAM.{name}")
        return name

    @contextlib.contextmanager
    def _down(self, name):
        """Kills a server, and keeps `up` from starting another until the block ends."""
        server = psutil.Process(self._stack.pid(name))
        self._stack.process.send_signal(signal.SIGSTOP)
        try:
            server.suspend()
            family = [server, *server.children()]
            for process in family:
                process.kill()
            wait_for(lambda: all(_is_dead(process) for process in family))
            yield
        finally:
            self._stack.process.send_signal(signal.SIGCONT)

    def cut_stream(self):
        """A power cut leaves the last block short."""
        self.stream_was_cut = True
        with self._down("nats"):
            last = max(self._stack.data.glob("nats/**/LIFESTREAM/msgs/*.blk"), key=lambda block: int(block.stem))
            os.truncate(last, max(0, last.stat().st_size - self._random.randrange(1, 200_000)))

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


def verify(stack, load, stream_was_cut):
    """Returns the number of events. A 202 promises only the stream, which a power cut may shorten."""
    wait_for(lambda: in_step(stack) and not stack.sql("select 1 from work limit 1") and not any(
        stack.api.get("/v1/status").json["stream"]["lag"].values()), "the work to end", timeout=120)
    stored = {row.id for row in stack.sql("select id::text from events")}
    lost = {id for id, status in load.acknowledged.items() if status == 201 or not stream_was_cut} - stored
    assert not lost, f"{len(lost)} acknowledged events are not in the ledger"
    assert set(load.imported) <= {row.url for row in stack.sql("select url from links")}
    assert stack.sql("select subject_id, status from links where status <> 'enriched'") == []
    assert stack.sql("select reason from dead_letters") == []
    with stack.nats() as nats:
        wait_for(lambda: nats.stream_state()["messages"] >= len(stored), "the stream to hold the whole log")
    stack.cli("rebuild", "--check", timeout=600)
    return len(stored)


def run(stack, seed, count, report=print):
    """Returns the number of events, and the seconds that work took to resume after each fault."""
    sites = [Site(f"127.0.7.{n}") for n in range(2, 6)]
    for site in sites:
        site.add("*", ARTICLE)
    twins = Twins(stack)
    load, faults, delays = Load([stack.api, twins.api], sites, seed), Faults(stack, twins, seed), []
    try:
        load.start()
        for number in range(count):
            fault = faults.next()
            start = time.monotonic()
            _await_work(stack, sites[0], f"probe{number}")
            delays.append(time.monotonic() - start)
            report(f"{number + 1:4} {fault:<36} work resumed after {delays[-1]:.1f} s")
            if fault.startswith(("cut_stream", "swap_database")):
                _await_two_copies(stack)
        load.done.set()
        load.join()
        return verify(stack, load, faults.stream_was_cut), delays
    finally:
        load.done.set()
        for name in SERVICES:
            twins.end(name)
        for site in sites:
            site.close()
