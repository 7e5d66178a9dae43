"""Forgetting a span of time: what goes, what stays, and that none of it comes back."""
import json
from datetime import timedelta

import pytest

from harness import wait_for
from harness.tables import ledger_ids, stream_ids
from library import emit, emit_all
from mock_sources import HomeAssistant, ago, wait_round

BERLIN = {"TZ": "Europe/Berlin"}
MARCH = {"since": "2024-03-01", "until": "2024-03-08"}
OPTIONS = ("--since", MARCH["since"], "--until", MARCH["until"])


@pytest.fixture(scope="module")
def home():
    home = HomeAssistant()
    yield home
    home.close()


@pytest.fixture(scope="module")
def stack(make_module_stack, home):
    with make_module_stack(home.settings, ["fetcher", "enricher"]).no_scrubbing() as stack:
        yield stack


@pytest.fixture(scope="module")
def other(make_module_stack):
    with make_module_stack(without=["fetcher", "enricher", "searcher"]).no_scrubbing() as stack:
        yield stack


def record(stack, location, readings):
    emit_all(stack, [{"event_type": "reading.recorded", "occurred_at": at,
                      "payload": {"location": location, "celsius": celsius}} for at, celsius in readings.items()])


def degrees(stack, location):
    return [row.celsius for row in stack.sql(
        "select celsius from temperature_readings where subject_id = %s order by occurred_at", f"sensor:{location}")]


def forget(stack, of, **span):
    answer = stack.api.post("/v1/forget", {"of": of, **(span or MARCH)})
    assert answer.status in (200, 202), answer
    wait_erased(stack)


def wait_erased(stack):
    stack.wait_ledger()
    wait_for(lambda: not stack.sql("select erasing from forgetting_status")[0].erasing, timeout=120)


def back_up(stack, file):
    file.write_bytes(wait_for(lambda: (answer := stack.api.get("/v1/backup")).status == 200 and answer.body))
    return file


def effects(stack, file):
    body = file.read_bytes()
    plan = wait_for(lambda: (answer := stack.api.post("/v1/recover/plan", body=body)).status == 200 and answer)
    return {(each["effect"], each["subject_id"], each["events"]) for each in plan.json["effects"] if "events" in each}


def test_a_span_has_its_start_and_not_its_end_in_the_users_zone(stack):
    edges = {"2024-02-29T22:59:59.999999Z": 1, "2024-02-29T23:00:00Z": 2, "2024-03-07T22:59:59.999999Z": 3,
             "2024-03-07T23:00:00Z": 4}
    record(stack, "hall", edges)
    record(stack, "shed", edges)
    asked = stack.cli("forget", "sensor:hall", *OPTIONS, env=BERLIN, input="n\n", status=1).stdout
    assert "Fri 2024-03-01 00:00:00 CET until just before Fri 2024-03-08" in asked and "2 events" in asked
    assert degrees(stack, "hall") == [1, 2, 3, 4]

    stack.cli("forget", "sensor:hall", *OPTIONS, env=BERLIN, input="y\n")
    wait_erased(stack)
    assert (degrees(stack, "hall"), degrees(stack, "shed")) == ([1, 4], [1, 2, 3, 4])
    assert "nothing of" in stack.cli("forget", "-y", "sensor:hall", *OPTIONS, env=BERLIN, status=1).stderr

    record(stack, "hall", {"2024-02-29T23:00:00Z": 5})
    assert degrees(stack, "hall") == [1, 5, 4]
    forget(stack, "temperatures", **MARCH, zone="Europe/Berlin")
    assert (degrees(stack, "hall"), degrees(stack, "shed")) == ([1, 4], [1, 4])
    wait_for(lambda: ledger_ids(stack) == stream_ids(stack))
    stack.cli("rebuild", "--check")


def test_a_bad_span_erases_nothing(stack):
    link = emit(stack, "link.added", at="2024-03-02", url="https://example.com/", skip_fetch=True)
    record(stack, "attic", {"2024-03-02": 1})
    attic = "sensor:attic"
    for status, body in [
        (400, {"subject_id": attic, **MARCH}), (400, {"subject_id": attic, "sinse": "2024-03-01"}),
        (400, {"subject_id": attic, "since": None}), (400, {"of": attic}), (400, MARCH),
        (400, {"of": attic, "since": "2024-03-01"}), (400, {"of": attic, "since": "", "until": ""}),
        (400, {"of": attic, "since": "2024-03-02", "until": "2024-03-02"}),
        (400, {"of": attic, "since": "2024-03-08", "until": "2024-03-01"}),
        (400, {"of": attic, "since": "2024-02-30", "until": "2024-03-08"}),
        (400, {"of": attic, "since": 0, "until": "2024-03-08"}), (400, {"of": attic, **MARCH, "zone": "Europe/Berln"}),
        (400, {"of": attic, **MARCH, "zoen": "Europe/Berlin"}), (400, {"of": link, **MARCH}),
        (400, {"of": "link", **MARCH}), (404, {"of": "plaecs", **MARCH}),
        (404, {"of": attic, "since": "2020-01-01", "until": "2021-01-01"}),
    ]:
        assert stack.api.post("/v1/forget", body).status == status, body
    assert stack.api.get(f"/v1/forget?subject_id={attic}&since=2024-03-01").status == 400
    for status, *words in [(2, attic, "--since", "2024-03-01"), (2, "--trash", *OPTIONS), (1, link, *OPTIONS),
                           (1, attic, "--since", "", "--until", "")]:
        stack.cli("forget", "--yes", *words, status=status)
    assert degrees(stack, "attic") == [1] and stack.api.get(f"/v1/links/{link}").status == 200


def test_undeclared_events_go_in_steps_with_their_effects_and_their_words(stack):
    def found(word):
        answer = stack.api.get(f"/v1/search?q=%22{word}%22")
        return len(answer.json["items"]) if answer.status == 200 else None

    def opened(door, at, by):
        return {"event_type": "front.door.opened", "subject_id": f"door:{door}", "occurred_at": at,
                "payload": {"by": by}}

    cause = emit_all(stack, opened(0, "2024-03-02", "plumber"))["event_id"]
    emit_all(stack, {"event_type": "bell.rang", "subject_id": "bell:1", "causation_id": cause, "payload": {}})
    emit_all(stack, [opened(door, "2024-03-03", "cat") for door in [*range(20), *[0] * 60]])
    emit_all(stack, opened(0, "2024-03-09", "painter"))
    wait_for(lambda: found("plumber") == 1)
    raw = bytes(stack.sql("select raw from events where id = %s", cause)[0].raw)
    plan = json.loads(stack.cli("forget", "front.door", *OPTIONS, "--json", "--yes").stdout)
    assert (plan["events"], plan["subject_count"], plan["subjects"][0]["subject_id"]) == (82, 21, "bell:1")
    with stack.nats() as nats:
        nats.publish("life.live.front.door.opened", raw)
    wait_erased(stack)
    assert stack.sql("select payload from events where subject in ('front.door', 'bell')") == [({"by": "painter"},)]
    assert stack.sql("select subject_id from subjects where subject in ('front.door', 'bell')") == [("door:0",)]
    wait_for(lambda: (found("plumber"), found("painter")) == (0, 1))


def test_no_backup_brings_it_back_and_the_plan_says_so(stack, other, tmp_path):
    record(other, "porch", {"2023-05-01": 1, "2023-05-02": 2, "2023-05-09": 3})
    theirs = back_up(other, tmp_path / "theirs")
    record(stack, "porch", {"2023-05-03": 4})
    older = back_up(stack, tmp_path / "older")
    forget(stack, "sensor:porch", since="2023-05-01", until="2023-05-08")
    record(stack, "porch", {"2023-05-04": 5})

    stack.cli("recover", older)
    assert effects(stack, theirs) == {("left_out", "sensor:porch", 2)}
    stack.cli("recover", "--yes", theirs)
    newer = back_up(stack, tmp_path / "newer")
    assert effects(other, newer) == {("erased", "sensor:porch", 2)}
    other.cli("recover", "--yes", newer)
    for each in stack, other:
        wait_erased(each)
        assert degrees(each, "porch") == [5, 3]
        wait_for(lambda: ledger_ids(each) == stream_ids(each))


def test_the_connector_does_not_bring_it_back(stack, home):
    home.set("sensor.loft", 1, ago(hours=5))
    home.set("sensor.loft", 2, ago(hours=2))
    wait_for(lambda: degrees(stack, "loft") == [1, 2])
    # This one has not been polled, so no erased id stands in its way.
    home.set("sensor.loft", 3, ago(hours=1), late=True)
    forget(stack, "sensor:loft", since=ago(hours=3).isoformat(), until=(ago() + timedelta(days=1)).isoformat())
    home.unrecorded.clear()
    stack.kill("connector")
    home.set("sensor.loft", 4)
    wait_for(lambda: 4 in degrees(stack, "loft"))
    wait_round(stack, "home-assistant")
    assert degrees(stack, "loft") == [1, 4]


def test_each_source_loses_its_span_and_no_other_does(stack):
    def counts():
        return [len(stack.sql(f"select 1 from {table}")) for table in ("locations", "listens", "measurements")]

    def found():
        return [item["title"] for item in stack.api.get("/v1/search?q=band").json.get("items", [])]

    for minute, track in enumerate(["Outside", "Inside", "Within"]):
        at = f"2022-06-01T10:0{minute}:00Z"
        emit(stack, "location.recorded", at=at, device="phone", latitude=52.5, longitude=13.4)
        emit(stack, "listen.recorded", at=at, artist="Band", track=track)
        emit(stack, "measurement.recorded", at=at, sensor="Meter", quantity="power", value=minute + 1, unit="W")
    for source, left in ("places", [1, 3, 3]), ("listens", [1, 1, 3]), ("measurements", [1, 1, 1]):
        forget(stack, source, since="2022-06-01T10:01:00Z", until="2022-06-02")
        assert counts() == left
    assert stack.sql("select readings, highest from measured_hours where subject_id = 'sensor:meter'") == [(1, 1)]
    wait_for(lambda: found() == ["Outside"])
    stack.cli("rebuild", "--check")


def test_an_appointment_goes_by_where_it_now_stands(stack):
    for uid, *days in ("in", 5), ("out", 20), ("moved in", 20, 5), ("moved out", 5, 20):
        for day in days:
            emit(stack, "appointment.scheduled", uid=uid, title=uid, starts=f"2022-07-{day:02}T10:00:00Z")
    july = {"since": "2022-07-01", "until": "2022-07-08"}
    assert stack.api.get("/v1/forget", params={"of": "calendar", **july}).json["events"] == 4
    forget(stack, "calendar", **july)
    left = [("moved out",), ("out",)]
    assert stack.sql("select title from appointments order by 1") == left
    assert stack.sql("select payload ->> 'title' from events where payload ? 'starts' order by 1") == left


def test_the_dialog_erases_only_what_it_has_shown(stack, page):
    def choose(source):
        page.click("dialog option", source)

    record(stack, "cellar", {"2021-02-02T12:00:00Z": 1, "2021-02-04T12:00:00Z": 2})
    with page.phone():
        page.visit("/timeline?date=2021-02-02")
        page.click("button", "Forget…")
        choose("Measurements")
        page.click("dialog button", "Show what would go")
        page.find("dialog p", "This erases 1 event for good")
        choose("Listens")
        page.wait_gone("dialog button", "Erase")
        choose("Measurements")
        page.click("dialog button", "Show what would go")
        assert degrees(stack, "cellar") == [1, 2] and not page.overflows()
        page.click("dialog button:enabled", "Erase")
        page.wait_gone("dialog")
    wait_for(lambda: degrees(stack, "cellar") == [2])
