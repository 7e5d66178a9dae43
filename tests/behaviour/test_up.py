"""`lifestream up`: starting, stopping, and who may know what."""
import os
import pwd
import shutil
import signal
import socket
import subprocess
import tempfile
from pathlib import Path
from urllib.parse import urlsplit

import psutil
import psycopg2
import pytest

from harness import BIN, SERVICES, Nats, Stack, run_cli, wait_for
from harness.tables import in_step

LINK = "http://127.0.0.1:1/kept"


@pytest.fixture(scope="module")
def running(make_module_stack):
    return make_module_stack({"LIFESTREAM_LLM_KEY": "model-key", "PGSSLMODE": "require"}, fresh=True)


def family(stack):
    return psutil.Process(stack.process.pid).children(recursive=True)


def test_the_first_run_needs_nothing_and_says_what_to_try(make_stack):
    stack = make_stack(fresh=True)
    assert stack.url in stack.log and " add --wait " in stack.log
    assert set(stack.children()) == {*SERVICES, "nats", "postgres"}
    assert set(stack.env) == {"LIFESTREAM_URL", "LIFESTREAM_TOKEN", "NATS_URL", "DATABASE_URL"}
    assert "\n#LIFESTREAM_LISTEN=127.0.0.1:8420\n" in (stack.data / "settings").read_text()
    assert stack.data.stat().st_mode & 0o777 == 0o700
    assert (stack.data / "env").stat().st_mode & 0o777 == 0o600
    stack.save(LINK)
    wait_for(lambda: in_step(stack))
    assert "being rebuilt" not in stack.log and "set the database up" not in stack.log


def test_the_database_is_utf8_and_durable(running):
    wanted = {"server_encoding": "UTF8", "fsync": "on", "synchronous_commit": "on", "jit": "off"}
    found = running.sql("select name, setting from pg_settings where name = any(%s)", list(wanted))
    assert dict(found) == wanted
    assert running.sql("select lower('Ä')") == [("ä",)]


def test_everything_listens_on_loopback_only(running):
    addresses = [connection.laddr.ip for pid in running.children().values()
                 for connection in psutil.Process(pid).connections() if connection.status == "LISTEN"]
    assert addresses == ["127.0.0.1"] * 3


def test_both_servers_want_their_password(running):
    def with_wrong_password(url):
        return url.replace(urlsplit(url).password, "wrong")

    with pytest.raises(ConnectionError, match="Authorization"):
        Nats(with_wrong_password(running.env["NATS_URL"]))
    with pytest.raises(psycopg2.OperationalError, match="password authentication failed"):
        psycopg2.connect(with_wrong_password(running.env["DATABASE_URL"]))


def test_no_secret_shows_in_ps_or_the_log(running):
    public = running.log + str([psutil.Process(pid).cmdline() for pid in running.children().values()])
    passwords = [urlsplit(running.env[name]).password for name in ("NATS_URL", "DATABASE_URL")]
    for secret in [running.token, "model-key", *passwords]:
        assert secret not in public


def test_a_service_gets_only_its_own_secrets(running):
    def knows(secret):
        return {name for name in (*SERVICES, "nats")
                if secret in psutil.Process(running.pid(name)).environ().values()}

    assert knows(running.token) == {"ingest"}
    assert knows("model-key") == {"enricher"}


def test_a_second_up_on_the_same_data_is_refused(running):
    done = run_cli("up", "--data", running.data, "--listen=127.0.0.1:0", status=1)
    assert f"already running on {running.data}, as process {running.process.pid}" in done.stderr
    running.cli("list")


def test_a_taken_port_is_refused(running, tmp_path):
    done = run_cli("up", "--data", tmp_path, "--listen", running.listen, status=1)
    assert f"cannot listen on {running.listen}" in done.stderr and "--listen" in done.stderr


@pytest.mark.parametrize("option, complaint", [
    ("--without=fetch", "\"fetch\" is not one of"), ("--listen=8420", "is not HOST:PORT")])
def test_a_wrong_option_is_a_usage_error(tmp_path, option, complaint):
    assert complaint in run_cli("up", "--data", tmp_path, option, status=2).stderr


def test_a_misspelt_setting_stops_the_start(tmp_path):
    (tmp_path / "settings").write_text("LIFESTREAM_LISTN=127.0.0.1:0\n")
    assert "did you mean LIFESTREAM_LISTEN?" in run_cli("up", "--data", tmp_path, status=2).stderr


def test_the_settings_file_reaches_the_services(make_stack):
    stack = make_stack(without=["fetcher", "enricher"], start=False)
    (stack.data / "settings").write_text("LIFESTREAM_TOKEN=chosen-by-me\nLIFESTREAM_LISTEN=127.0.0.9:0\n")
    stack.listen = None
    stack.start()
    assert stack.url.startswith("http://127.0.0.9:")
    assert stack.api.get("/v1/links", token="chosen-by-me").status == 200
    assert set(stack.children()) == {"ingest", "materializer", "searcher", "nats", "postgres"}


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_a_signal_stops_everything_cleanly(make_stack, how):
    stack = make_stack(start=False).start(preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL))
    processes = family(stack)
    os.killpg(stack.process.pid, how)  # as a terminal does
    assert stack.process.wait(timeout=20) == 0
    assert psutil.wait_procs(processes, timeout=10)[1] == []
    assert not (stack.data / "env").exists()
    assert "did not stop in time" not in stack.log
    assert "database system is shut down" in (stack.data / "postgres/log").read_text()


def test_addresses_and_data_outlast_a_restart_even_from_a_shell_that_exported_them(quiet):
    before, link = quiet.env, quiet.save(LINK)
    quiet.restart(settings=before)
    assert quiet.env == before
    assert quiet.api.get(f"/v1/links/{link}").status == 200


def test_a_server_moves_if_its_port_is_taken(make_stack):
    stack = make_stack(without=SERVICES)
    stack.stop()
    with socket.create_server(("127.0.0.1", urlsplit(stack.env["DATABASE_URL"]).port)):
        stack.start()
    assert "is taken" in stack.log
    assert stack.sql("select 1") == [(1,)]


def test_external_servers_are_used_when_named(make_stack):
    servers = make_stack(without=SERVICES)
    stack = make_stack({name: servers.env[name] for name in ("NATS_URL", "DATABASE_URL")}, fresh=True)
    link = stack.save(LINK)
    assert set(stack.children()) == set(SERVICES)
    assert not (stack.data / "postgres").exists()
    assert servers.sql("select subject_id from links") == [(link,)]


def test_a_long_odd_path_behind_a_closed_folder_works(tmp_path):
    folder = tmp_path / "closed" / ("it's \"ö\" $HOME " * 12) / ("x" * 200)
    folder.mkdir(parents=True)
    (tmp_path / "closed").chmod(0o700)
    stack = Stack(folder, without=["fetcher"])
    try:
        assert stack.start().api.get(f"/v1/links/{stack.save(LINK)}").status == 200
    finally:
        stack.close()


def test_a_copy_of_the_data_directory_runs(quiet, make_stack):
    link = quiet.save(LINK)
    quiet.stop()
    copy = make_stack(without=["fetcher"], fresh=True, start=False)
    subprocess.run(["cp", "-r", quiet.data, copy.data], check=True)
    assert copy.start().api.get(f"/v1/links/{link}").status == 200


def test_an_ordinary_user_can_run_it():
    if os.geteuid() != 0:
        pytest.skip("the other tests already run as an ordinary user")
    user = pwd.getpwnam("nobody")
    with tempfile.TemporaryDirectory(dir="/tmp") as home:
        shutil.chown(home, user.pw_uid, user.pw_gid)
        for program in filter(Path.is_file, BIN.glob("lifestream*")):
            shutil.copy(program, home)
        stack = Stack(home, {"PATH": "/usr/bin:/bin", "HOME": home})
        stack.command = [Path(home) / "lifestream"]
        try:
            stack.start(user=user.pw_uid, group=user.pw_gid, extra_groups=[], cwd=home).save(LINK)
            assert {process.uids().real for process in family(stack)} == {user.pw_uid}
            assert stack.stop() == 0
            assert "as that user" in run_cli("up", "--data", stack.data, status=1).stderr
        finally:
            stack.close()
