"""The kinds of fault."""
import contextlib
import os
import random
import shutil
import signal
import subprocess
import time

import psutil

from ..clock import CAN_FAKE_CLOCKS
from ..wait import wait_for


class Faults:
    """Each fault returns once its cause has ended."""

    def __init__(self, stack, twins, load, outside, seed, disk, cluster, clock):
        self._load, self._outside, self._clock = load, outside, clock
        self._stack, self._twins, self._random = stack, twins, random.Random(seed)
        self._disk, self._cluster = disk, cluster
        self._children = sorted(stack.children())
        self._old_database = stack.data.parent / "old-postgres"
        self.stream_was_cut = False
        self.weights = {"kill": 6, "kill_twin": 4, "pause": 5, "cut_connections": 2, "delete_consumer": 2,
                        "swap_database": 2, "damage_index": 2, "fail_outside": 1, "fill_disk": 1 if disk else 0}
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
        name = self._random.choice(sorted(self._twins.processes))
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

    def fail_outside(self):
        name = self._random.choice(["feed", "receiver"])
        with self._outside.failing(name):
            time.sleep(2)
        return name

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
        if self._load.hasty:  # or the ledger may happen to have all that was answered
            self._twins.processes["materializer"].send_signal(signal.SIGSTOP)
        with self._stack.paused("materializer" if self._load.hasty else "postgres"):
            if self._load.hasty:
                self._load.await_answers(len(self._load.acknowledged) + 100)
            else:
                time.sleep(0.5)
            with self._down(*self._children), self._twins.down(*self._twins.processes):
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
