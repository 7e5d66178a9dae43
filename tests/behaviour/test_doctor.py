"""`lifestream doctor`."""
import json
from urllib.parse import urlsplit

import pytest

from harness import SERVICES, run_cli


@pytest.fixture(scope="module")
def running(make_module_stack):
    return make_module_stack()


def failures(data, **env):
    done = run_cli("doctor", "--json", "--data", data, env=env, status=None)
    rows = [json.loads(line) for line in done.stdout.splitlines()]
    failed = {row["check"]: row["detail"] for row in rows if not row["ok"]}
    assert done.returncode == (1 if failed else 0)
    assert "hunter2" not in done.stdout + done.stderr
    return failed


def test_a_healthy_installation_passes_every_check(running):
    lines = running.cli("doctor").stdout.splitlines()
    assert {tuple(line.split()[:2]) for line in lines} == {
        ("ok", name) for name in ("settings", "nats", "postgres", "http", "files", "automator", *SERVICES)}


def test_with_nothing_running_it_says_to_start(tmp_path):
    failed = failures(tmp_path)
    for check in "nats", "postgres", "http":
        assert "start `lifestream up`" in failed[check]


@pytest.mark.parametrize("check, name", [("nats", "NATS_URL"), ("postgres", "DATABASE_URL")])
def test_a_wrong_password_points_at_its_setting(running, check, name):
    url = running.env[name]
    assert name in failures(running.data, **{name: url.replace(urlsplit(url).password, "hunter2")})[check]


def test_an_unreadable_database_url_is_not_repeated(running):
    failed = failures(running.data, DATABASE_URL="postgresql://me:hunter2%@127.0.0.1:1/x")
    assert "write DATABASE_URL as" in failed["postgres"]


def test_a_wrong_token_points_at_its_setting(running):
    assert "LIFESTREAM_TOKEN" in failures(running.data, LIFESTREAM_TOKEN="hunter2")["http"]


def test_a_model_that_is_away_fails_the_enricher(running):
    failed = failures(running.data, LIFESTREAM_LLM_URL="http://127.0.0.1:1/v1", LIFESTREAM_LLM_MODEL="moss")
    assert list(failed) == ["enricher"]


def test_a_bad_setting_is_a_finding(tmp_path):
    assert "LIFESTREAM_LOG_LEVEL" in failures(tmp_path, LIFESTREAM_LOG_LEVEL="loud")["settings"]
