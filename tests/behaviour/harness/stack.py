"""One `lifestream up`, on a data directory of its own."""
import contextlib
import os
import re
import shutil
import signal
import subprocess
from pathlib import Path

import psutil

from .api import Api
from .connections import Connections
from .nats import Nats
from .ports import reserved_port
from .programs import BIN, clean_environment, run_cli
from .wait import wait_for

# Those that every stack runs. The automator is started only for the tests that ask for it.
SERVICES = ("ingest", "fetcher", "enricher", "materializer", "searcher")

_LABEL = rb"[\w\x80-\xff-]{1,255}"
_HOST = re.compile(rb'(?:https?://|"url":\s*"|^)(?:[^/@\s"]*@)?((?:%s\.)+%s)' % (_LABEL, _LABEL), re.I)
_SUPPLIED_HTML = re.compile(rb'"html":\s*"(?:[^"\\]+|\\.)*"?')
_CHILD = re.compile(r"^nats|^postgres|(?<=lifestream-)\w+")
_CRASH = re.compile(r"ended by signal (4|5|6|7|8|11) |Sanitizer|runtime error:")


class Stack:
    def __init__(self, folder, settings=None, without=(), template=None, automator=False):
        """`settings` are environment variables. `template` is a data directory whose database is copied,
        which is quicker than making one."""
        self.data = Path(folder) / "data"
        self.settings = {"LIFESTREAM_FETCH_ALLOW": "127.0.0.0/8", "LIFESTREAM_PICTURES": "off", **(settings or {})}
        self.without = set(without)
        self.automator = automator
        self.listen = "127.0.0.1:0"
        self.command = [BIN / "lifestream"]
        self.process = None
        self._log = Path(folder) / "up.log"
        self._outside_host = None
        self._connections = Connections()
        self._ports = contextlib.ExitStack()
        self._pauses = 0
        if template:
            self.data.mkdir(mode=0o700)
            subprocess.run(["cp", "-a", template / "postgres", self.data], check=True)
            self._reserve_ports()

    def _reserve_ports(self):
        """One that `up` picks could be picked by another stack too, before it is listened on."""
        self.listen = f"127.0.0.1:{self._ports.enter_context(reserved_port())}"
        for server in "nats", "postgres":
            (self.data / server).mkdir(mode=0o700, exist_ok=True)
            (self.data / server / "port").write_text(f"{self._ports.enter_context(reserved_port())}\n")

    def launch(self, **popen):
        """Starts `up` without waiting for it."""
        self._refuse_outside_fetches()
        unasked = {"automator"} if not self.automator and (BIN / "lifestream-automator").exists() else set()
        options = [f"--without={service}" for service in sorted(self.without | unasked)]
        options += [f"--listen={self.listen}"] if self.listen else []
        with self._log.open("ab") as log:
            self.process = subprocess.Popen([*self.command, "up", "--data", self.data, *options],
                                            env=clean_environment(self.settings), stdin=subprocess.DEVNULL,
                                            stdout=log, stderr=log, start_new_session=True, **popen)
        return self

    def start(self, **popen):
        """Starts `up` and waits until it is ready. The HTTP port stays the same across restarts."""
        seen = len(self.log) if self.process else 0
        self.launch(**popen)
        wait_for(lambda: "is running" in self.log[seen:] or self.process.poll() is not None, "up", timeout=60)
        assert self.process.poll() is None, f"up exited with {self.process.returncode}:\n{self.log[seen:]}"
        self.env = dict(line.split("=", 1) for line in (self.data / "env").read_text().splitlines())
        self.url, self.token = self.env["LIFESTREAM_URL"], self.env["LIFESTREAM_TOKEN"]
        self.api = Api(self.url, self.token, self._screen)
        self.listen = self.api.address
        return self

    def stop(self, how=signal.SIGTERM):
        """Returns the exit status of `up`."""
        self._connections.close()
        self.process.send_signal(how)
        return self.process.wait(timeout=20)

    def restart(self, settings=None, without=None):
        """`settings` are added to the earlier ones; `without` replaces the earlier list."""
        self.stop()
        self.settings |= settings or {}
        self.without = self.without if without is None else set(without)
        return self.start()

    def close(self):
        """Stops everything and deletes the data. Fails if a program crashed on the way."""
        if self.process:
            try:
                self.stop()
            finally:
                self.process.kill()
                print(f"--- {self._log}\n{self.log[-20000:]}")
        self._ports.close()
        shutil.rmtree(self.data, ignore_errors=True)
        assert not self.process or not self.crashed, "a program crashed"

    @property
    def crashed(self):
        return _CRASH.search(self.log)

    @property
    def log(self):
        """All that `up` and the services have printed."""
        return self._log.read_text(errors="replace")

    def children(self):
        """{name: pid} of the running services, "nats" and "postgres"."""
        found = {}
        for child in psutil.Process(self.process.pid).children():
            with contextlib.suppress(psutil.Error):
                if name := _CHILD.search(" ".join(map(os.path.basename, child.cmdline()[:2]))):
                    found[name[0]] = child.pid
        return found

    def pid(self, name):
        return wait_for(lambda: self.children().get(name), f"{name} to run")

    def kill(self, name, how=signal.SIGKILL):
        """Ends a child, and returns once `up` has started another, which may not be ready yet."""
        old = self.pid(name)
        os.kill(old, how)
        return wait_for(lambda: (new := self.pid(name)) != old and new, f"{name} to be restarted")

    @contextlib.contextmanager
    def paused(self, name):
        """Freezes a child, and its own children, for the length of a `with` block."""
        child = psutil.Process(self.pid(name))
        child.suspend()
        family = [*child.children(recursive=True), child]
        self._pauses += 1
        try:
            _signal_all(family, signal.SIGSTOP)
            yield
        finally:
            self._pauses -= 1
            _signal_all(family, signal.SIGCONT)

    @contextlib.contextmanager
    def no_scrubbing(self):
        """Takes the scrubber's turn. Each `forget` would have it rewrite every table, at a second of CPU."""
        with self._connections.borrow(self.env["DATABASE_URL"]) as connection, contextlib.closing(connection):
            connection.cursor().execute("select pg_advisory_lock(hashtext('lifestream'), 2)")
            yield self

    def cli(self, *args, env=None, **options):
        """run_cli() on this stack's data."""
        if args[0] in ("add", "emit", "import"):
            for arg in map(str, args[1:]):
                self._screen(Path(arg).read_bytes() if os.path.isfile(arg) else os.fsencode(arg))
            self._screen(os.fsencode(options.get("input", "")))
        return run_cli(*args, env={"LIFESTREAM_DATA": self.data, **self.settings, **(env or {})}, **options)

    def sql(self, statement, *params):
        """The rows, as named tuples. Tables need no schema name, and a parameter is %s."""
        with self._connections.borrow(self.env["DATABASE_URL"]) as connection, connection.cursor() as cursor:
            cursor.execute(statement, params or None)
            return [] if cursor.description is None else cursor.fetchall()

    def nats(self):
        """A new connection, for a `with` block."""
        return Nats(self.env["NATS_URL"].split(",")[0], self._screen)

    def save(self, url, **fields):
        """Saves a link and returns its subject id."""
        return self.stored(self.api.post("/v1/links", {"url": url, **fields})).json["subject_id"]

    def stored(self, answer):
        """Gives back the answer to a write once that is in the ledger: on a busy machine it may have been a 202.
        It does not wait if the test has paused a child or left the materializer out."""
        assert answer.status in (201, 202), answer
        if answer.status == 202 and not self._pauses and "materializer" not in self.without:
            self.wait_ledger()
        return answer

    def wait_ledger(self):
        """Waits until the materializer has stored all that is in the stream."""
        def has_caught_up():
            lag = self.api.get("/v1/status").json["stream"].get("lag", {})
            return lag.get("materializer-live") == lag.get("materializer-bulk") == 0

        wait_for(has_caught_up, "the materializer to catch up", timeout=120)

    def wait_link(self, subject_id, *statuses, timeout=30):
        """Waits until the link has one of the statuses (by default `enriched`), and returns its JSON."""
        statuses = statuses or ("enriched",)
        answer = None

        def arrived():
            nonlocal answer
            answer = self.api.get(f"/v1/links/{subject_id}")
            return answer.status == 200 and answer.json["status"] in statuses

        wait_for(arrived, lambda: f"{statuses}; the link is {answer.text[:1000]}", timeout)
        return answer.json

    def _screen(self, sent):
        """Everything that a test sends passes through here, so that no fetcher is told of a real site."""
        for host in _HOST.findall(_SUPPLIED_HTML.sub(b"", sent)):
            if not re.fullmatch(rb"127[\d.]+", host):
                self._outside_host = host
        self._refuse_outside_fetches()

    def _refuse_outside_fetches(self):
        if self._outside_host and "fetcher" not in self.without:
            host, self._outside_host = self._outside_host, None
            raise AssertionError(f"{host} could be fetched: use a Site, or the `quiet` stack")


def _signal_all(processes, how):
    for process in processes:
        with contextlib.suppress(psutil.NoSuchProcess):
            process.send_signal(how)
