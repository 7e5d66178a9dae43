"""Readings from a real Home Assistant, polled and pushed.

    pip install homeassistant SQLAlchemy psutil-home-assistant fnv-hash-fast    # in a Python of its own
    HA_PYTHON=/path/to/that/python python3 -m pytest THIS_FILE
"""
import contextlib
import os
import re
import socket
import subprocess
from datetime import datetime
from pathlib import Path

import pytest
from harness import Api, wait_for
from manual import blocks

pytestmark = pytest.mark.skipif("HA_PYTHON" not in os.environ, reason="needs Home Assistant")
AGENTS = ["fetcher", "enricher"]


@contextlib.contextmanager
def home_assistant(folder, stack):
    """It pushes to the stack with the documented YAML. Yields its URL and a token."""
    token = stack.api.post("/v1/tokens", {"name": "home-assistant", "scope": "save"}).json["token"]
    secrets, configuration = blocks("docs/sources.md", "Pushing", "yaml")
    (folder / "secrets.yaml").write_text(secrets.replace("TOKEN", token))
    (folder / "configuration.yaml").write_text(re.sub(r"https?://[^/]+", stack.url, configuration))
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [os.environ["HA_PYTHON"], Path(__file__).with_name("run_home_assistant.py"), folder, str(port)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            token = process.stdout.readline().strip()
            assert token, "Home Assistant did not start"
            yield f"http://127.0.0.1:{port}", token
        finally:
            process.kill()


def test_a_reading_that_is_pushed_and_polled_counts_once(make_stack, tmp_path):
    stack = make_stack(without=AGENTS)
    with home_assistant(tmp_path, stack) as (url, token):
        api = Api(url, token, lambda sent: None)

        def measure(entity, state, unit, device_class="temperature"):
            attributes = {"unit_of_measurement": unit, "device_class": device_class}
            answer = api.post(f"/api/states/{entity}", {"state": state, "attributes": attributes})
            return datetime.fromisoformat(answer.json["last_changed"])

        def wait_events(pushed, polled):
            count = ("select count(*) - count(payload->'entity_id') as pushed, count(payload->'entity_id') "
                     "from events where event_type = 'reading.recorded'")
            wait_for(lambda: stack.sql(count)[0] == (pushed, polled), lambda: f"more than {stack.sql(count)}")

        measure("sensor.damp", "48", "%", "humidity")
        expected = [("sensor:kitchen", measure("sensor.kitchen", "71.6", "°F"), 22, 48)]
        measure("sensor.kitchen", "unavailable", "°F")
        expected += [("sensor:kitchen", measure("sensor.kitchen", "0", "°C"), 0, 48),
                     ("sensor:attic", measure("sensor.attic", "294.65", "K"), 21.5, None)]
        wait_events(pushed=3, polled=0)
        table = "select subject_id, occurred_at, celsius, humidity from temperature_readings order by 2"
        assert [row[:3] for row in stack.sql(table)] == [row[:3] for row in expected]

        stack.restart({"LIFESTREAM_HA_URL": url, "LIFESTREAM_HA_TOKEN": token,
                       "LIFESTREAM_POLL_INTERVAL": "1",
                       "LIFESTREAM_HA_SENSORS": "sensor.kitchen::sensor.damp, *"})
        assert "home-assistant: 2 temperature sensors" in stack.cli("doctor").stdout
        wait_events(pushed=3, polled=3)

        stack.stop()
        expected += [("sensor:kitchen", measure("sensor.kitchen", f"{n}.5", "°C"), n + 0.5, 48)
                     for n in range(20)]
        measure("sensor.attic", "unknown", "K")
        stack.start()
        expected += [("sensor:porch", measure("sensor.porch", "-3", "°C"), -3, None)]
        wait_for(lambda: len(stack.sql("select id from events where payload ? 'entity_id'")) >= 24,
                 lambda: f"the gap; there are {stack.sql(table)}")
        assert stack.sql(table) == expected
        assert token not in stack.log
