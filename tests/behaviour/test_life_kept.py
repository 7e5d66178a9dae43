"""Places, appointments, listens and measurements come through a backup, a recovery and a rebuild whole."""
import json

from harness.tables import ledger_ids
from storing import back_up
from test_calendar import calendar, event
from test_music import NOON, listen
from test_places import gpx

TABLES = ("locations", "places", "appointments", "listen_instants", "measurements", "measured_hours",
          "temperature_readings")
VIEWS = ("/v1/places", "/v1/stays?since=2020-04-01&until=2020-04-03", "/v1/appointments", "/v1/listens", "/v1/imports",
         "/v1/days/2020-03-01", "/v1/days/2020-04-01", "/v1/days/2020-03")


def live(stack):
    """Each kind has something that was changed, taken back or forgotten, as well as what stands."""
    def post(path, *body, **options):
        answer = stack.api.post(path, *body, **options)
        assert answer.status < 300, answer
        stack.wait_ledger()
        return answer.json

    post("/v1/places/import", body=gpx(1, 600))
    place = post("/v1/places", {"name": "Park", "latitude": 48, "longitude": 11.5})
    stack.api.patch(f"/v1/places/{place['subject_id']}", {"name": "Wiese"})
    choir = event("Choir", ":20200301T180000Z", "RRULE:FREQ=WEEKLY;COUNT=4")
    post("/v1/calendar/import", body=calendar(choir, event("Dentist", ":20200302T090000Z")))
    post("/v1/calendar/import", body=calendar(choir.replace("COUNT=4", "COUNT=3"),
                                              event("Dentist", ":20200303T090000Z")))
    post("/v1/listens/import", body=json.dumps([listen(NOON + 300 * n, "Björk Moss", f"Part {n}") for n in range(4)]))
    undone = post("/v1/listens/import", body=json.dumps([listen(NOON - 900, "Peat", "Bog")]))
    post(f"/v1/imports/{undone['correlation_id']}/undo")
    for minute, value in (0, 410), (10, 520.5), (10, 530), (20, 640):
        post("/v1/events", {"event_type": "measurement.recorded", "occurred_at": f"2020-03-01T12:{minute:02}:00Z",
                            "payload": {"sensor": "hall", "quantity": "co2", "value": value, "unit": "ppm"}})
    post("/v1/events", {"event_type": "reading.recorded", "occurred_at": "2020-03-01T12:00:00Z",
                        "payload": {"location": "porch", "celsius": 4.5}})
    for source, since, until in (("places", "04-01T10:02", "04-01T10:03"), ("calendar", "03-08T00:00", "03-09T00:00"),
                                 ("listens", "03-01T12:04", "03-01T12:06"),
                                 ("measurements", "03-01T12:15", "03-01T12:25")):
        stack.cli("forget", "--yes", source, "--since", f"2020-{since}Z", "--until", f"2020-{until}Z")


def kept(stack):
    rows = {table: sorted(row[0] for row in stack.sql(f"select row::text from {table} as row")) for table in TABLES}
    return rows | {path: stack.api.get(path).json for path in VIEWS}


def test_a_life_is_recovered_and_rebuilt_whole(make_stack, tmp_path):
    here, there = (make_stack(without=["fetcher", "enricher", "searcher"]) for _ in range(2))
    with here.no_scrubbing(), there.no_scrubbing():
        live(here)
        before, events = kept(here), ledger_ids(here)
        assert [len(before[table]) for table in TABLES[:5]] == [541, 1, 4, 4, 2] and all(before.values())

        back_up(here, tmp_path / "life.backup")
        there.cli("recover", "--yes", tmp_path / "life.backup")
        assert ledger_ids(there) == events and kept(there) == before
        there.cli("rebuild", "--check")

        for table in TABLES:
            there.sql(f"delete from {table} returning 1")
        there.cli("rebuild", "--check", status=1)
        there.cli("rebuild")
        assert kept(there) == before
