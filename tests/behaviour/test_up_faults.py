"""`lifestream up` when it, or one of its children, dies."""
import contextlib
import re
import shutil
import signal

import psutil
import pytest

from harness import BIN, SERVICES, wait_for

SAY_READY = """import os, socket
socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM).sendto(b"READY=1", "\\0" + os.environ["NOTIFY_SOCKET"][1:])
"""


def has_ended(process):
    with contextlib.suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


def kill_all(stack):
    up = psutil.Process(stack.process.pid)
    up.suspend()
    for process in [*up.children(recursive=True), up]:
        with contextlib.suppress(psutil.NoSuchProcess):
            process.kill()
    stack.process.wait()


@pytest.fixture
def with_enricher(make_stack, tmp_path):
    """A stack, not yet started, whose only service is the given Python program."""
    def make(program):
        stack = make_stack(without=set(SERVICES) - {"enricher"}, start=False)
        stack.command = [shutil.copy(BIN / "lifestream", tmp_path)]
        enricher = tmp_path / "lifestream-enricher"
        enricher.write_text(f"#!/usr/bin/python3\n{program}\n")
        enricher.chmod(0o755)
        return stack

    return make


def test_every_child_is_restarted_and_work_goes_on(stack, site):
    for name in (*SERVICES, "nats", "postgres"):
        stack.kill(name)
        assert f"restarting {name}" in stack.log

    url = site.add("/", "<title>Moss</title><p>" + "Moss grows slowly on north walls. " * 30)

    def saved():
        with contextlib.suppress(ConnectionError):
            return stack.api.post("/v1/links", {"url": url}).json.get("subject_id")

    assert stack.wait_link(wait_for(saved))["title"] == "Moss"


def test_no_child_outlives_a_killed_up_and_the_next_start_recovers(quiet):
    link = quiet.save("http://127.0.0.1:1/kept")
    processes = psutil.Process(quiet.process.pid).children(recursive=True)
    quiet.stop(signal.SIGKILL)
    quiet.start()
    wait_for(lambda: all(map(has_ended, processes)), "the old children to end")
    assert quiet.api.get(f"/v1/links/{link}").status == 200


def test_a_start_recovers_after_everything_was_killed(quiet):
    link = quiet.save("http://127.0.0.1:1/kept")
    kill_all(quiet)
    assert quiet.start().api.get(f"/v1/links/{link}").status == 200


@pytest.mark.parametrize("kill", [kill_all, lambda stack: stack.stop(signal.SIGKILL)], ids=["all", "up"])
def test_a_start_recovers_from_a_kill_during_the_first_initdb(make_stack, kill):
    stack = make_stack(without=SERVICES, fresh=True, start=False).launch()
    wait_for((stack.data / "postgres/data.new/PG_VERSION").exists, "initdb to begin")
    kill(stack)
    assert not (stack.data / "postgres/data").exists()
    assert stack.start().sql("select current_database()") == [("lifestream",)]


def test_a_service_that_refuses_its_settings_ends_up(with_enricher):
    stack = with_enricher("print('no such model'); exit(2)").launch()
    assert stack.process.wait(timeout=30) == 2
    assert stack.log.count("no such model") == 1
    assert "enricher cannot run with these settings" in stack.log


def test_a_service_that_never_starts_ends_up(with_enricher):
    stack = with_enricher("exit(1)").launch()
    assert stack.process.wait(timeout=30) == 1
    assert "enricher does not start: it exited with status 1" in stack.log
    assert not (stack.data / "env").exists()


def test_a_server_that_never_starts_has_its_log_shown(make_stack):
    stack = make_stack(start=False)
    with open(stack.data / "postgres/data/postgresql.auto.conf", "a") as conf:
        conf.write("no_such_setting = 1\n")
    assert stack.launch().process.wait(timeout=30) == 1
    assert "postgres does not start" in stack.log and "no_such_setting" in stack.log


def test_restarts_slow_down(with_enricher):
    stack = with_enricher(SAY_READY + "import signal; signal.pause()").start()
    for _ in range(3):
        stack.kill("enricher")
    delays = [float(delay) for delay in re.findall(r"restarting enricher in ([\d.]+) s", stack.log)]
    assert delays[-1] == 2 * delays[-2]


def test_a_service_that_will_not_stop_is_killed(with_enricher):
    ignore = "import signal; signal.signal(signal.SIGTERM, signal.SIG_IGN)\n"
    stack = with_enricher(ignore + SAY_READY + "signal.pause()").start()
    assert stack.stop() == 0
    assert "enricher did not stop in time" in stack.log
    assert "database system is shut down" in (stack.data / "postgres/log").read_text()
