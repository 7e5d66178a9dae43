"""Any sensor's measurements; and todos and annotations from the command line."""
import json
import random
from collections import defaultdict
from datetime import datetime, timedelta, timezone
from statistics import fmean
from zoneinfo import ZoneInfo

import pytest

from harness import wait_for
from harness.browser import Keys
from mock_sources import HomeAssistant, ago, report


@pytest.fixture(scope="module")
def home():
    home = HomeAssistant()
    home.set("sensor.plug", 1500, ago(hours=3), unit="W", device_class="power")
    home.set("sensor.plug", "unavailable", ago(hours=2), unit="W", device_class="power")
    home.set("sensor.plug", 1.6, ago(hours=1), unit="kW", device_class="power")
    home.set("counter.coffees", 3, ago(hours=1), unit=None, device_class=None)
    home.set("light.desk", "on", ago(hours=1), unit=None, device_class=None)
    home.set("sensor.excluded", 1, ago(hours=1), unit="lx", device_class="illuminance", late=True)
    yield home
    home.close()


@pytest.fixture(scope="module")
def stack(make_module_stack, home):
    named = "sensor.plug:Galley, counter.coffees=cups:Galley, light.desk, sensor.excluded"
    return make_module_stack(home.settings | {"LIFESTREAM_HA_SENSORS": named}, without=["fetcher", "enricher"])


def measure(stack, sensor, *readings):
    """Each reading is a time, a quantity, a value and a unit."""
    events = [{"event_type": "measurement.recorded", "occurred_at": time,
               "payload": {"sensor": sensor, "quantity": quantity, "value": value, "unit": unit}}
              for time, quantity, value, unit in readings]
    assert stack.api.post("/v1/events", events).status == 201


def read(stack, sensor, quantity, unit, **params):
    params |= {"subject_id": f"sensor:{sensor}", "quantity": quantity, "unit": unit, "limit": 3}
    found = []
    while True:
        page = stack.api.get("/v1/measurements", params=params).json
        found += page["items"]
        if not page["next"]:
            return found
        params["cursor"] = page["next"]


def latest(stack, sensor):
    return [(series["name"], series["value"], series["unit"]) for series in stack.api.get("/v1/series").json["items"]
            if series["subject_id"] == f"sensor:{sensor}"]


def of_period(stack, period, sensor, zone="UTC"):
    return [series for series in stack.api.get(f"/v1/days/{period}", params={"zone": zone}).json["series"]
            if series["subject_id"] == f"sensor:{sensor}"]


def test_quantities_and_units_stay_apart(stack):
    measure(stack, "Meter", ("2020-01-01T10:00:00Z", "power", 9000, "W"), ("2020-01-01T10:00:00Z", "voltage", 230, "V"),
            ("2020-01-01T10:10:00Z", "power", 500, "W"), ("2020-01-01T10:20:00Z", "power", 2, "kW"))
    measure(stack, "Meter", ("2020-01-01T10:00:00Z", "power", 1500, "W"))
    thermometer = {"event_type": "reading.recorded", "occurred_at": "2020-01-01T10:00:00Z",
                   "payload": {"location": "meter", "celsius": 21}}
    assert stack.api.post("/v1/events", thermometer).status == 201

    assert latest(stack, "meter") == [("Meter power", 2, "kW"), ("Meter power", 500, "W"),
                                      ("Meter temperature", 21, "°C"), ("Meter voltage", 230, "V")]
    assert [(s["unit"], s["min"], s["mean"], s["max"]) for s in of_period(stack, "2020-01-01", "meter")] == [
        ("W", 500, 1000, 1500), ("kW", 2, 2, 2), ("°C", 21, 21, 21), ("V", 230, 230, 230)]
    assert [r["value"] for r in read(stack, "meter", "power", "W")] == [500, 1500]
    assert stack.api.get("/v1/measurements?subject_id=sensor:meter&quantity=power").status == 404
    assert [r["celsius"] for r in stack.api.get("/v1/sensors/sensor:meter/readings").json["items"]] == [21]
    assert stack.cli("measurements", "Meter", "power", "--by=day", env={"TZ": "UTC"}).stdout.splitlines() == [
        "2020-01-01  sensor:meter  power  2 kW  (2 kW to 2 kW in 1 reading)", "",
        "2020-01-01  sensor:meter  power  1000 W  (500 W to 1500 W in 2 readings)"]

    stack.cli("forget", "--yes", "sensor:meter")
    wait_for(lambda: not latest(stack, "meter"), "the sensor to go")
    assert not stack.sql("select from measured_hours where subject_id = 'sensor:meter'")


# The clocks go back in the first two on these days, and the Azores have midnight twice.
@pytest.mark.parametrize("zone", ["Europe/Berlin", "Atlantic/Azores", "Asia/Kathmandu"])
def test_days_are_the_users_own(stack, zone):
    chance, sensor = random.Random(7), zone.split("/")[1].lower()
    start = datetime(2020, 10, 22, tzinfo=timezone.utc)
    values = {start + timedelta(minutes=20 * step): chance.randint(-999, 999) / 8 for step in range(400)}
    measure(stack, sensor, *[(time.isoformat(), "level", value, "") for time, value in values.items()])
    days = defaultdict(list)
    for time, value in values.items():
        days[time.astimezone(ZoneInfo(zone)).date()].append(value)
    expected = [(len(day), min(day), pytest.approx(fmean(day)), max(day)) for day in days.values()]

    by_day = read(stack, sensor, "level", "", by="day", zone=zone)[::-1]
    assert [(day["readings"], day["min"], day["value"], day["max"]) for day in by_day] == expected
    assert [(day["readings"], day["min"], day["mean"], day["max"])
            for date in days for day in of_period(stack, date, sensor, zone)] == expected
    month, = of_period(stack, "2020-10", sensor, zone)
    assert (month["readings"], month["mean"]) == (len(values), pytest.approx(fmean(values.values())))
    assert [point[0][:10] for point in month["points"]] == [
        str(datetime(*date.timetuple()[:3], tzinfo=ZoneInfo(zone)).astimezone(timezone.utc).date()) for date in days]


def test_extremes_are_summed_up_and_a_rebuild_mends_the_hours(stack):
    measure(stack, "odd", *[(f"2020-01-01T0{hour}:0{minute}:00Z", "x", value, "") for hour, minute, value in [
        (1, 0, 1.7976931348623157e308), (1, 1, 1.7976931348623157e308), (2, 0, 5e-324), (2, 1, 0), (2, 2, 0)]])
    means = [0, 1.7976931348623157e308]
    assert [hour["value"] for hour in read(stack, "odd", "x", "", by="hour")] == means
    stack.sql("update measured_hours set total = 7, highest = 8 where subject_id = 'sensor:odd'")
    stack.cli("rebuild")
    assert [hour["value"] for hour in read(stack, "odd", "x", "", by="hour")] == means


def test_an_hour_is_right_after_part_of_it_is_forgotten(stack):
    measure(stack, "scales", *[(f"2019-01-01T10:{minute}:00Z", "mass", minute, "g") for minute in (10, 20, 30, 40)])
    stack.cli("forget", "--yes", "sensor:scales", "--since=2019-01-01T10:25:00Z", "--until=2019-01-02T00:00:00Z")
    wait_for(lambda: len(read(stack, "scales", "mass", "g")) == 2, "the span to go")
    assert [(s["min"], s["mean"], s["max"]) for s in of_period(stack, "2019-01", "scales")] == [(10, 15, 20)]


def test_home_assistant_gives_any_number_or_a_reason(stack):
    wait_for(lambda: len(latest(stack, "galley")) == 3, "the measurements")
    assert latest(stack, "galley") == [("Galley cups", 3, ""), ("Galley power", 1.6, "kW"), ("Galley power", 1500, "W")]
    note = wait_for(lambda: report(stack, "home-assistant")["note"], "the note")
    assert 'light.desk is "on", which is not a number' in note and "sensor.excluded is not in the history" in note


def test_todos_are_added_and_completed(stack):
    def states():
        todos = stack.api.get("/v1/todos").json["items"]
        return {todo["title"]: (todo["state"], todo["completions"]) for todo in todos}

    for title in "Buy milk", "Buy milk powder":
        stack.cli("todo", "add", *title.split(), "--due=2020-01-01")
    assert "2 todos match" in stack.cli("todo", "done", "milk", status=1).stderr
    assert "no todo matches" in stack.cli("todo", "done", "bread", status=1).stderr
    assert "Completed: Buy milk " in stack.cli("todo", "done", "buy milk").stdout
    assert "Already completed" in stack.cli("todo", "done", "buy milk").stdout
    assert states() == {"Buy milk": ("completed", 1), "Buy milk powder": ("open", 0)}
    stack.cli("todo", "reopen", "milk")
    stack.cli("todo", "done", "powd")
    assert states() == {"Buy milk": ("open", 1), "Buy milk powder": ("completed", 1)}


def test_a_link_is_annotated_once(stack):
    url = "https://example.com/annotated"
    link = stack.save(url)
    made = [json.loads(stack.cli("annotate", url, "why", "north?", "--quote", "north walls", "--json").stdout)
            for _ in range(2)]
    stack.cli("annotate", link, "Read again")
    assert made[0]["subject_id"] == made[1]["subject_id"]
    assert sorted((each["quote"], each["note"]) for each in stack.api.get("/v1/annotations").json["items"]) == [
        ("", "Read again"), ("north walls", "why north?")]
    stack.cli("annotate", url, status=2)
    stack.cli("annotate", "https://example.com/unsaved", "Hm", status=1)


def test_a_sensor_is_found_by_all_that_it_measures(stack):
    def found(words):
        results = stack.api.get("/v1/search", params={"q": words, "kind": "sensor"}).json["items"]
        return [(result["subject_id"], result["title"]) for result in results if result["exact"]]

    assert stack.api.post("/v1/events", {"event_type": "reading.recorded",
                                         "payload": {"location": "cold frame", "celsius": 4}}).status == 201
    assert found("frame") == [("sensor:cold_frame", "Cold frame")]
    measure(stack, "Cold Frame", ("2020-01-01T10:00:00Z", "soil_moisture", 40, "%"),
            ("2020-01-01T11:00:00Z", "radon", 9, "Bq/m³"))
    assert found("moisture radon temperature") == [("sensor:cold_frame", "Cold Frame")]
    stack.cli("forget", "--yes", "sensor:cold_frame")
    wait_for(lambda: not found("frame"), "the sensor to go")


def test_a_chart_is_read_compared_and_zoomed(stack, page):
    markup = "<b>x"
    measure(stack, "Well", *[(f"2021-03-{day:02}T12:{minute}0:00Z", markup, day * 10 + minute, "cm")
                             for day in (2, 4, 6) for minute in (0, 2)], ("2021-03-05T12:00:00Z", markup, 1, "m"),
            ("2021-02-04T12:00:00Z", markup, 500, "cm"))
    measure(stack, "Pond", ("2021-03-04T12:00:00Z", "depth", 5, "cm"))
    page.go("/timeline/temperature?sensor=sensor:well&period=month")
    page.wait_texts(".chart tbody td", ["20 cm", "41 cm", "62 cm"])
    page.find(".notice", "are in m,")
    assert page.run("return document.querySelector('.chart .mean').getAttribute('d')").count("M") == 2

    page.find(".plot").send_keys(Keys.HOME, Keys.ARROW_RIGHT)
    page.wait_texts("figcaption strong", ["41 cm"])
    assert "Mean of" in page.texts("figcaption")[0] and ":" not in page.texts("figcaption")[0]
    measure(stack, "Well", ("2021-03-06T12:30:00Z", markup, 76, "cm"))
    page.wait_texts(".chart tbody td", ["20 cm", "46 cm", "76 cm"])
    assert page.texts("figcaption strong") == ["41 cm"]
    page.press(Keys.ENTER)
    page.wait_texts(".chart tbody td", ["40 cm", "41 cm", "42 cm"])

    page.click(".pills a", "Pond depth")
    page.find(".chart svg", "From 5 cm to 42 cm")
    page.click(".pills a", "month")
    page.click(".pills a", "A month before")
    page.find(".chart svg", "From 5 cm to 500 cm")

    with page.phone():
        page.go("/timeline/days?date=2021-03-04")
        page.click(".small-charts a", "Well")
        page.wait_texts("figcaption strong", ["42 cm"])
        page.run("arguments[0].scrollIntoView()", page.find(".chart"))
        page.tap(".plot")
        page.wait_texts("figcaption strong", ["40 cm"])
        assert not page.overflows()
