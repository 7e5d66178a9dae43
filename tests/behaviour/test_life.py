"""Todos, readings and annotations."""
import json

import pytest


@pytest.fixture(scope="module")
def life(make_module_stack):
    return make_module_stack(without=["fetcher"])


def post(stack, events):
    for event in events:
        assert stack.api.post("/v1/events", event).status == 201


def item(kind, day, external_id, **payload):
    return {"event_type": f"item.{kind}", "source": "todoist", "occurred_at": f"2020-01-{day:02}T12:00:00Z",
            "payload": {"external_id": external_id, **payload}}


def reading(location, time, celsius, **more):
    return {"event_type": "reading.recorded", "occurred_at": time,
            "payload": {"location": location, "celsius": celsius, **more}}


def test_a_todo_goes_by_when_things_occurred(life):
    events = [item("created", 1, 1, title="Water moss", project="Garden", labels=["out"]), item("completed", 3, 1),
              item("reopened", 3, 1), item("updated", 4, 1, title="Water the moss", due_at="2020-01-10"),
              item("completed", 10, 1), item("completed", 10, 1),
              item("created", 2, 2, title="Gone"), item("deleted", 5, 2)]
    post(life, reversed(events))
    row, = life.sql("select todos.*, display_name, subject from todos join subjects using (subject_id)"
                    " where subject_id = 'todoist:1'")
    assert (row.title, row.display_name, row.completed_at.day, row.completions, row.project, row.subject) == (
        "Water the moss", "Water the moss", 10, 2, None, "todo.item")

    def todos(*args):
        return [(todo["title"], todo["state"]) for todo in map(json.loads, life.cli(
            "todos", "--json", *args).stdout.splitlines())]

    assert todos() == [("Water the moss", "completed")]
    assert todos("--state=deleted") == [("Gone", "deleted")]
    assert todos("--as-of=2020-01-03", "--state=open") == [("Gone", "open"), ("Water moss", "open")]
    assert todos("--as-of=2019-12-01") == []
    assert life.api.get("/v1/todos/todoist:1?as_of=2020-01-04").json["completions"] == 1
    assert life.api.get("/v1/todos/todoist:1?as_of=2019-01-04").status == 404
    assert "[x] Water the moss" in life.cli("todos").stdout


def test_readings_and_their_summaries(life):
    post(life, [reading("Living Room", "2020-01-02T00:30:00Z", 20), reading("living room", "2020-01-01T23:10:00Z", 0),
                [reading("Living Room", "2020-01-01T23:40:00Z", 21.3, humidity=40)] * 2,
                reading("Living Room", "2020-01-05T10:00:00Z", -1), reading("Hall", "2020-01-01T00:00:00Z", 5)])
    path = "/v1/sensors/sensor:living_room/readings"

    def pages(**params):
        found = []
        while True:
            page = life.api.get(path, params=params | {"limit": 2}).json
            found += page["items"]
            if not page["next"]:
                return found
            params["cursor"] = page["next"]

    assert [(r["celsius"], r["humidity"]) for r in pages()] == [(-1, None), (20, None), (21.3, 40), (0, None)]
    assert [(r["occurred_at"][:13], r["readings"], r["celsius"], r["max_celsius"]) for r in pages(by="hour")] == [
        ("2020-01-05T10", 1, -1, -1), ("2020-01-02T00", 1, 20, 20), ("2020-01-01T23", 2, 10.65, 21.3)]
    assert [r["readings"] for r in pages(by="day", zone="Europe/Berlin")] == [1, 3]
    assert [r["readings"] for r in pages(by="day", since="2020-01-01T23:30:00Z", until="2020-01-03")] == [1, 1]
    assert life.api.get(f"{path}?by=week").status == life.api.get(f"{path}?by=day&zone=Mars").status == 400

    assert [s["celsius"] for s in life.api.get("/v1/sensors").json["items"]] == [5, -1]
    assert "in 2 readings" in life.cli("readings", "Living Room", "--by=hour").stdout
    assert life.sql("select subject, display_name from subjects where subject_id = 'sensor:living_room'") == [
        ("home.temperature", "living_room")]


def test_annotations(life):
    link = life.save("https://example.com/annotated")
    note = {"link_subject_id": link, "quote": "north walls", "note": "why?"}
    made = life.api.post("/v1/annotations", note).json
    assert made["subject_id"] == f"anno:{made['event_id']}"
    path = f"/v1/annotations/{made['subject_id']}"

    def notes():
        return [a["note"] for a in life.api.get("/v1/annotations", params={"link_subject_id": link}).json["items"]]

    assert life.api.request("PUT", path, note | {"note": "shade"}).status == 200 and notes() == ["shade"]
    assert life.api.delete(path).status == 204 and notes() == []
    assert life.api.delete(f"/v1/annotations/{link}").status == 404
    assert life.api.post("/v1/annotations", note | {"link_subject_id": "link:" + "0" * 16}).status == 404
    assert life.api.post("/v1/annotations", {"link_subject_id": link}).status == 400
