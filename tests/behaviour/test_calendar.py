"""Calendars, by address and by file. tests/unit/calendar/ has the many forms of events and of changes."""
import contextlib
import hashlib
import subprocess
from datetime import date, timedelta

import pytest

from harness import BIN, Reply, Site, clean_environment, wait_for
from mock_sources import Todoist, ago, report, wait_round

SECRET = "private-7f3a9c1e5b2d4f6a8c0e"
SOURCE = "calendar-1"


def day(offset):
    return date.today() + timedelta(days=offset)


def event(title, start, *lines):
    return "\r\n".join(["BEGIN:VEVENT", f"DTSTART{start}", "DTSTAMP:20260301T090000Z", f"UID:{title}@google.com",
                        "SEQUENCE:0", "STATUS:CONFIRMED", f"SUMMARY:{title}", "TRANSP:OPAQUE", *lines, "END:VEVENT"])


def at(offset):
    return f":{day(offset):%Y%m%d}T120000Z"


def calendar(*events):
    return "\r\n".join(["BEGIN:VCALENDAR", "PRODID:-//Google Inc//Google Calendar 70.9054//EN", "VERSION:2.0",
                        "CALSCALE:GREGORIAN", "METHOD:PUBLISH", "X-WR-CALNAME:Home", "X-WR-TIMEZONE:Europe/Berlin",
                        *events, "END:VCALENDAR", ""])


class Feed(Site):
    text = calendar()
    status = 200
    unchanged = 0

    def answer(self, request):
        if request.path.endswith("/basic.ics"):
            return Reply("", 302, {"Location": "moved.ics"})
        text = self.text
        etag = f'"{hashlib.sha256(text.encode()).hexdigest()}"'
        if self.status != 200:
            return Reply(f"No calendar at {request.path}", self.status)
        if request.headers.get("If-None-Match") == etag:
            self.unchanged += 1
            return Reply("", 304, {"ETag": etag})
        return Reply(text, 200, {"Content-Type": "text/calendar; charset=utf-8", "ETag": etag})


@pytest.fixture(scope="module")
def feed():
    feed = Feed()
    feed.settings = {"LIFESTREAM_CALENDARS": feed.url(f"/ical/{SECRET}/basic.ics"), "LIFESTREAM_POLL_INTERVAL": "1"}
    yield feed
    feed.close()


@pytest.fixture(scope="module")
def stack(make_module_stack, feed):
    return make_module_stack(feed.settings, ["fetcher", "enricher"])


def listed(stack, **params):
    return stack.api.get("/v1/appointments", params=params).json["items"]


def wait_titles(stack, expected):
    def titles():
        return [item["title"] for item in listed(stack) if item["calendar"] == "Home"]

    wait_for(lambda: titles() == expected, lambda: f"{expected}; there are {titles()}")


def told(stack, when, zone="UTC"):
    items = stack.api.get(f"/v1/days/{when}", params={"zone": zone}).json["items"]
    return [(item.get("verb"), item["title"]) for item in items if item["kind"] == "appointment"]


def test_what_sources_hold_at_first_is_an_import(make_stack):
    def lanes():
        return stack.sql("select source, lane from events where source in ('calendar', 'todoist') order by 1, 2")

    with contextlib.closing(Feed()) as feed, contextlib.closing(Todoist()) as todoist:
        feed.text = calendar(event("Walk", at(1)))
        todoist.create("1", "Buy moss", ago(minutes=1))
        stack = make_stack(todoist.settings | {"LIFESTREAM_CALENDARS": feed.url("/a.ics")},
                           ["fetcher", "enricher", "searcher"])
        wait_for(lambda: len(lanes()) == 2, "the first polls")
        feed.text = calendar(event("Walk", at(1)), event("Swim", at(2)))
        todoist.create("2", "Plant it", ago())
        wait_for(lambda: len(lanes()) == 4, "the news")
    assert lanes() == [(source, lane) for source in ("calendar", "todoist") for lane in ("bulk", "live")]


def test_a_feed_is_followed(stack, feed):
    old, dentist, secret, concert = (event("Old", at(-40)), event("Dentist", at(-5), "DURATION:PT1H"),
                                     event("Clinic", at(-3)), event("Concert", at(5)))
    choir = event("Choir", at(-24), "RRULE:FREQ=WEEKLY;COUNT=3", f"DESCRIPTION:From {feed.url(f'/ical/{SECRET}')}")
    wait_round(stack, SOURCE)
    feed.text = whole = calendar(old, choir, dentist, secret, concert)
    wait_titles(stack, ["Old", "Choir", "Choir", "Choir", "Dentist", "Clinic", "Concert"])
    assert told(stack, day(-5)) == [("Attended", "Dentist")]
    assert stack.sql("select distinct lane from events where source = 'calendar'") == [("live",)]
    assert told(stack, day(5)) == [("Planned", "Concert")]
    assert "0 new, 0 changed, 0 removed, 7 unchanged" in stack.cli("calendar", "import", "-", input=whole).stdout

    stack.cli("forget", "--yes", listed(stack, q="clinic")[0]["subject_id"])
    stack.cli("forget", "--yes", "calendar", "--since", str(day(-25)), "--until", str(day(-22)))
    feed.text = calendar(old, choir, secret, event("Concert", at(-23)))
    wait_titles(stack, ["Old", "Choir", "Choir"])
    wait_round(stack, SOURCE)
    found = stack.api.get("/v1/search", params={"q": "choir"}).json["items"]
    assert [(item["kind"], item["occurred_at"][:10]) for item in found] == [("appointment", str(day(-17)))]

    events, unchanged = stack.sql("select id from events order by id"), feed.unchanged
    wait_for(lambda: feed.unchanged > unchanged, "a conditional request")
    feed.text = calendar()
    wait_round(stack, SOURCE)
    assert stack.sql("select id from events order by id") == events

    feed.status = 404
    wait_for(lambda: "HTTP 404" in (report(stack, SOURCE)["waiting"] or ""), "the failure in the status")
    shown = [stack.cli("status").stdout, stack.cli("config").stdout, stack.api.get("/v1/status").text]
    assert "HTTP 404" in shown[0]
    assert SECRET not in "".join([*shown, stack.log, str(stack.sql("select payload::text from events"))])
    feed.status = 200


def test_a_file_is_imported(stack, tmp_path):
    file = tmp_path / "trips.ics"
    file.write_text(calendar(event("Lisbon", ";VALUE=DATE:20200328", "DTEND;VALUE=DATE:20200330"),
                             event("Yoga", ":20200331T070000", "DURATION:PT1H", "LOCATION:Roof"),
                             event("Off", ":20200331T090000Z").replace("CONFIRMED", "CANCELLED"),
                             event("Tick", ":20200101T000000Z", "RRULE:FREQ=SECONDLY")).replace("X-WR-", "X-NO-"))
    assert "lifestream calendar import" in stack.cli("import", str(file), status=1).stderr
    assert stack.cli("calendar", "import", str(file)).stdout == (
        "trips.ics: 3 new, 0 changed, 0 removed, 0 unchanged, 1 skipped\n"
        "  an event of 2020-01-01 recurs too often, and was left out\n")
    for zone in "Pacific/Auckland", "America/Los_Angeles", "Europe/Berlin":
        assert [[title for _, title in told(stack, f"2020-03-{n}", zone)] for n in range(27, 32)] == [
            [], ["Lisbon"], ["Lisbon"], [], ["Yoga"]]
    sections = stack.api.get("/v1/days/2020-03").json["sections"]
    assert [section["title"] for section in sections] == ["2 appointments"]
    assert stack.cli("calendar", "--since", "2020-03-29", "--until", "2020-04-01", env={"TZ": "UTC"}).stdout == (
        "Sat 2020-03-28  all day      Lisbon, until Sun 2020-03-29\n"
        "Tue 2020-03-31  07:00–08:00  Yoga  @ Roof\n"
        "Tue 2020-03-31  09:00        Off  (cancelled)\n")
    in_tokyo = {"since": "2020-03-30T22:00Z", "until": "2020-03-30T22:30Z"}
    for zone in "Asia/Tokyo", "+09:00":
        assert [item["title"] for item in listed(stack, zone=zone, **in_tokyo)] == ["Yoga"]
    for zone in ":Asia/Tokyo", "/usr/share/zoneinfo/Asia/Tokyo":
        assert stack.cli("calendar", "--since", in_tokyo["since"], "--until", in_tokyo["until"],
                         env={"TZ": zone}).stdout == "Tue 2020-03-31  07:00–08:00  Yoga  @ Roof\n"
    page = stack.api.get("/v1/appointments", params={"until": "2021-01-01", "limit": 2}).json
    rest = listed(stack, until="2021-01-01", cursor=page["next"])
    assert [item["title"] for item in page["items"] + rest] == ["Off", "Yoga", "Lisbon"]
    assert "not an iCalendar file" in stack.cli("calendar", "import", "-", input="<html>", status=1).stderr


def test_a_dry_run_is_refused_where_there_is_none(stack):
    for path in "/v1/calendar/import", "/v1/places/import":
        answer = stack.api.post(f"{path}?dry_run=true", body=calendar(event("Trial", at(1))))
        assert (answer.status, answer.json.get("field")) == (400, "dry_run")
    for path, body in {"/v1/redo": {"task": "fetch", "all": True}, "/v1/checks": {"q": ""},
                       "/v1/tags/delete": {"name": "moss"}, "/v1/tags/undo": {},
                       "/v1/trash/empty": {"expect": 1}}.items():
        answer = stack.api.post(path, {**body, "dry_run": True})
        assert (answer.status, answer.json.get("field")) == (400, "dry_run")


def test_the_screen(stack, page, tmp_path):
    file = tmp_path / "club.ics"
    file.write_text(calendar(event("<b>Chess</b>", at(400), "DURATION:PT2H", "LOCATION:Library", "DESCRIPTION:Boards",
                                   f"RDATE{at(407)}"),
                             event("Fair", f";VALUE=DATE:{day(401):%Y%m%d}", "DURATION:P3D")).replace("Home", "Club"))
    with page.phone():
        page.visit(f"/timeline/calendar?from={day(300)}")
        page.find(".empty")
        page.driver.find_element("css selector", ".calendar-actions input").send_keys(str(file))
        page.wait_texts(".appointment .name", ["<b>Chess</b>", "Fair", "<b>Chess</b>"])
        assert not page.overflows()
        page.click(".appointment a.name", "Chess")
        page.find(".description", "Boards")
        page.click(".appointment a", "Every occurrence")
        page.wait_texts(".appointment .name", ["<b>Chess</b>"] * 2)


def test_the_check_tries_each_address_and_names_none():
    feed = Feed()
    feed.text = calendar(event("Dentist", at(1)))

    def check(*addresses):
        done = subprocess.run([BIN / "lifestream-connector", "--check"], text=True, capture_output=True,
                              env=clean_environment({"LIFESTREAM_CALENDARS": ",".join(addresses)}))
        assert SECRET not in done.stdout + done.stderr
        return done.stdout + done.stderr

    address = feed.url(f"/{SECRET}/basic.ics")
    found = check(address, address.replace("http", "webcal"))
    assert "calendar-1: 1 appointment in Home. calendar-2: no answer" in found
    assert "address 2 is not" in check(address, f"ftp:{SECRET}")
    feed.close()
