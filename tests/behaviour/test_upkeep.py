"""Years of use under `up`: the read-only role, scheduled backups, and a new major version of PostgreSQL."""
import json
import shutil

import psutil
import psycopg2
import pytest

from harness import run_cli, wait_for

AGENTS = ["fetcher", "enricher"]
LONG_AGO = [f"lifestream-2001010{day}T000000Z.backup" for day in range(1, 5)]


def names(folder):
    return {path.name for path in folder.iterdir()}


def last_backup(stack):
    return stack.api.get("/v1/status").json["database"]["last_backup"]


@pytest.fixture(scope="module")
def running(make_module_stack):
    stack = make_module_stack()
    stack.save("http://127.0.0.1:1/kept")
    return stack


def test_only_the_materializer_can_write_the_database(running):
    urls = {name: psutil.Process(running.pid(name)).environ()["DATABASE_URL"]
            for name in ("materializer", "ingest", *AGENTS)}
    assert urls.pop("materializer") == running.env["DATABASE_URL"]
    [url] = set(urls.values())
    cursor = psycopg2.connect(url).cursor()
    cursor.execute("select count(*) from lifestream.links")
    assert cursor.fetchone() == (1,)
    with pytest.raises(psycopg2.errors.InsufficientPrivilege):
        cursor.execute("delete from lifestream.events")


def test_a_folder_keeps_the_newest_backups_and_the_largest(running, tmp_path):
    assert "Last backup   never" in running.cli("status").stdout
    for name in *LONG_AGO, LONG_AGO[3] + ".partial-aB3dEf", "mine.backup":
        (tmp_path / name).touch()
    (tmp_path / LONG_AGO[0]).write_bytes(bytes(1000000))
    file = json.loads(running.cli("backup", "--json", tmp_path, env={"LIFESTREAM_BACKUP_KEEP": 2}).stdout)["file"]
    assert names(tmp_path) == {file.rpartition("/")[2], LONG_AGO[3], LONG_AGO[0], "mine.backup"}
    run_cli("recover", "--check", file)
    assert last_backup(running)["age_seconds"] < 60
    assert f" ago, to {file}\n" in running.cli("status").stdout


def test_a_backup_that_fails_deletes_nothing(running, tmp_path):
    for name in LONG_AGO:
        (tmp_path / name).touch()
    running.cli("backup", tmp_path, env={"LIFESTREAM_BACKUP_KEEP": 1, "LIFESTREAM_TOKEN": "wrong"}, status=1)
    assert names(tmp_path) == set(LONG_AGO)


def test_up_takes_a_backup_when_one_is_due_and_the_folder_is_there(make_stack, tmp_path):
    disk, folder = tmp_path / "disk", tmp_path / "mounted"
    disk.mkdir()
    (disk / LONG_AGO[0]).touch()
    stack = make_stack({"LIFESTREAM_BACKUP_DIR": folder}, without=AGENTS)
    wait_for(lambda: f"cannot open the folder {folder}" in stack.log, "the complaint")
    disk.rename(folder)
    file = wait_for(lambda: last_backup(stack), "a backup")["file"]
    assert {str(path) for path in folder.iterdir()} == {file, str(folder / LONG_AGO[0])}


def age_cluster(stack):
    """Makes it look like the cluster of a version that is no longer installed."""
    (stack.data / "postgres/data/PG_VERSION").write_text("9\n")


def test_a_cluster_of_an_older_version_is_set_aside_and_refilled(make_stack):
    stack = make_stack(without=AGENTS)
    link = stack.save("http://127.0.0.1:1/kept")
    stack.stop()
    age_cluster(stack)
    assert stack.start().api.get(f"/v1/links/{link}").status == 200
    assert "lacks nothing" in stack.log
    assert (stack.data / "postgres/data.9/base").is_dir()


def test_the_move_stops_if_the_stream_has_lost_events_or_may_have(make_stack, tmp_path):
    stack = make_stack(without=AGENTS)
    kept = stack.save("http://127.0.0.1:1/kept")
    stack.stop()
    shutil.copytree(stack.data / "nats", tmp_path / "nats")
    stack.start().save("http://127.0.0.1:1/lost")
    stack.stop()
    shutil.rmtree(stack.data / "nats")
    shutil.copytree(tmp_path / "nats", stack.data / "nats")
    age_cluster(stack)

    assert stack.launch().process.wait(timeout=60) == 1
    assert "lacks 1 or more" in stack.log and "with postgresql-9 installed" in stack.log
    (stack.data / "postgres/tally").unlink()
    assert stack.launch().process.wait(timeout=60) == 1
    assert "did not stop cleanly" in stack.log

    (stack.data / "postgres/moving").unlink()
    stack.start().wait_link(kept, "new")
    assert (stack.data / "postgres/data.9/base").is_dir()
