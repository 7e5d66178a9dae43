"""The connector against a mock of Home Assistant."""
import json
import subprocess
from datetime import timedelta

import psutil
import pytest

from harness import BIN, Reply, clean_environment, run_cli, wait_for
from mock_json import ODD_VALUES
from mock_sources import HomeAssistant, ago, report, wait_round

AGENTS = ["fetcher", "enricher"]
SOURCE = "home-assistant"


@pytest.fixture
def home():
    home = HomeAssistant()
    yield home
    home.close()


def readings(stack, location, count):
    def arrived():
        rows = stack.sql("select * from temperature_readings where subject_id = %s order by occurred_at",
                         f"sensor:{location}")
        return len(rows) >= count and rows

    return wait_for(arrived, f"{count} readings of {location}")


def messages(stack):
    with stack.nats() as nats:
        return nats.stream_state()["messages"]


def test_history_is_read_converted_and_followed(make_stack, home):
    home.set("sensor.hall", 5, ago(days=40))
    old = home.set("sensor.hall", 71.6, ago(days=9).replace(microsecond=0), unit="°F")
    home.set("sensor.hall", "unavailable", ago(days=5))
    home.set("sensor.damp", 48, ago(days=4), unit="%", device_class="humidity")
    home.set("sensor.cell", 0, ago(days=50), unit="%", device_class="battery")
    recent = home.set("sensor.hall", 0, ago(minutes=1))
    home.set("sensor.shed", 280.15, ago(days=2), unit="K")
    stack = make_stack(home.settings | {"LIFESTREAM_HA_SENSORS": "sensor.hall:Front hall:sensor.damp:"
                                        "sensor.cell, sensor.attic, *"}, AGENTS)

    assert [(row.occurred_at, row.celsius, row.humidity, row.battery)
            for row in readings(stack, "front_hall", 2)] == [(old, 22, None, 0), (recent, 0, 48, 0)]
    assert [row.celsius for row in readings(stack, "shed", 1)] == [7]
    assert [row.lane for row in stack.sql("select lane from events where source = %s order by occurred_at",
                                          SOURCE)] == ["bulk"] * 3

    late = home.set("sensor.shed", 8, ago(seconds=30), late=True)
    wait_round(stack, SOURCE)
    assert "sensor.attic" in report(stack, SOURCE)["note"]
    home.unrecorded.clear()
    assert readings(stack, "shed", 2)[1].occurred_at == late

    told = {name for name, pid in stack.children().items()
            if home.token in psutil.Process(pid).environ().values()}
    assert told == {"connector"}


def test_odd_values_fail_no_poll(make_stack, home):
    home.set("sensor.meter", 1, unit="kWh", device_class="energy", serial=ODD_VALUES)
    for state in "1e999", "1e-999", "9" * 400, "1.7e308", 21:
        home.set("sensor.hall", state, calibration=ODD_VALUES)
    stack = make_stack(home.settings, AGENTS)
    assert [row.celsius for row in readings(stack, "hall", 3)] == [0, 1.7e308, 21]


def test_a_reading_dated_in_the_future_holds_up_no_other(make_stack, home):
    home.set("sensor.hall", 1, ago(hours=1))
    home.set("sensor.hall", 98, ago(hours=-2))
    home.set("sensor.hall", 99, ago(days=-29000))
    stack = make_stack(home.settings, AGENTS)
    readings(stack, "hall", 1)
    wait_round(stack, SOURCE)
    home.set("sensor.hall", 2)
    assert [row.celsius for row in readings(stack, "hall", 2)] == [1, 2]

    stored = {"event_type": "reading.recorded", "source": SOURCE, "occurred_at": "2106-02-07T06:28:15Z",
              "payload": {"location": "hall", "celsius": 97, "entity_id": "sensor.hall"}}
    assert stack.api.post("/v1/events", stored).status == 201
    home.set("sensor.hall", 3)
    home.set("sensor.hall", 4, ago(seconds=-1.5))
    assert [row.celsius for row in readings(stack, "hall", 5)] == [1, 2, 3, 4, 97]


def test_a_gap_is_filled_and_nothing_is_repeated(make_stack, home):
    home.set("sensor.hall", 1, ago(days=20))
    stack = make_stack(home.settings, AGENTS)
    readings(stack, "hall", 1)

    stack.restart(without=[*AGENTS, "connector"])
    start = ago(days=15)
    for i in range(2500):
        last = home.set("sensor.hall", i % 40, start + timedelta(minutes=8 * i))
    pushed = {"event_type": "reading.recorded", "source": SOURCE, "occurred_at": last.isoformat(),
              "payload": {"location": "hall", "celsius": 19}}
    assert stack.api.post("/v1/events", pushed).status in (201, 202)

    stack.restart(without=AGENTS)
    with subprocess.Popen([BIN / "lifestream-connector"],
                          env=clean_environment(stack.env | home.settings)) as copy:
        try:
            readings(stack, "hall", 2501)
            wait_round(stack, SOURCE)
        finally:
            copy.terminate()
    assert len(readings(stack, "hall", 1)) == 2501
    assert stack.sql("select count(*) from events where subject_id = 'sensor:hall'")[0].count == 2502


def test_it_says_what_it_waits_for_and_then_catches_up(make_stack, home):
    home.set("sensor.hall", 1)
    home.failure = Reply(f"<p>{home.token}", 502)
    stack = make_stack(home.settings, AGENTS)
    wait_for(lambda: "HTTP 502" in (report(stack, SOURCE)["waiting"] or ""), "the reason")
    assert report(stack, SOURCE)["last_success"] is None

    before = messages(stack)
    with stack.paused("materializer"):
        home.failure = None
        wait_for(lambda: messages(stack) > before, "the reading to be published")
        home.set("sensor.hall", 2)
    assert [row.celsius for row in readings(stack, "hall", 2)] == [1, 2]
    wait_for(lambda: report(stack, SOURCE)["waiting"] is None, "the trouble to end")
    assert home.token not in stack.log


def test_the_ledger_decides_what_is_polled(make_stack, home):
    home.set("sensor.hall", 1, ago(days=1))
    stack = make_stack(home.settings, AGENTS)
    readings(stack, "hall", 1)
    stack.cli("forget", "--yes", "sensor:hall")

    stack.sql("update checkpoint set hold_until = now() + '1 hour'")
    wait_for(lambda: "waiting: the ledger is being refilled" in stack.cli("status").stdout, "the reason")
    asked = len(home.requests)
    stack.kill("connector")
    wait_for(lambda: "last read never; waiting: the ledger" in stack.cli("status").stdout, "the new copy")
    assert len(home.requests) == asked

    home.set("sensor.hall", 2)
    stack.sql("update checkpoint set hold_until = null")
    assert [row.celsius for row in readings(stack, "hall", 1)] == [2]


def finding(tmp_path, settings):
    done = run_cli("doctor", "--json", "--data", tmp_path, env=settings, status=None)
    assert "hunter2" not in done.stdout + done.stderr
    (row,) = [row for row in map(json.loads, done.stdout.splitlines()) if row["check"] == "connector"]
    return row["ok"], row["detail"]


@pytest.mark.parametrize("settings, failure, ok, says", [
    ({}, None, True, "1 temperature sensor"),
    ({"LIFESTREAM_HA_TOKEN": "hunter2"}, None, False, "refused; check LIFESTREAM_HA_TOKEN"),
    ({"LIFESTREAM_HA_TOKEN": None}, None, False, "LIFESTREAM_HA_TOKEN must be too"),
    ({"LIFESTREAM_HA_URL": None}, None, False, "LIFESTREAM_HA_URL must be too"),
    ({"LIFESTREAM_HA_SENSORS": "sensor.hal"}, None, False, "does not have: sensor.hal"),
    ({}, Reply("hunter2 <html>"), False, "not JSON; check LIFESTREAM_HA_URL"),
    ({}, Reply("{}"), False, "not Home Assistant's"),
    ({}, Reply("[]"), False, "no temperature sensor"),
    ({}, Reply("", 302, {"Location": "/elsewhere"}), False, "HTTP 302"),
])
def test_doctor(tmp_path, home, settings, failure, ok, says):
    home.set("sensor.hall", 1)
    home.failure = failure
    found_ok, detail = finding(tmp_path, home.settings | settings)
    assert found_ok == ok and says in detail
    assert not home.hits("/elsewhere")
