"""A day as a diary, longer periods as digests, and the event list's names and filters."""
import json
import uuid

import pytest

from harness import wait_for

BERLIN = "Europe/Berlin"


@pytest.fixture(scope="module")
def stack(make_module_stack):
    return make_module_stack(without=["fetcher", "enricher"])


def emit(stack, event_type, when, subject_id=None, **payload):
    event = {"event_type": event_type, "occurred_at": when, "subject_id": subject_id, "payload": payload}
    return stack.stored(stack.api.post("/v1/events", event)).json


def save(stack, when, title, **fields):
    url = f"https://www.example.com/{uuid.uuid4().hex}"
    return emit(stack, "link.added", when, url=url, title=title, skip_fetch=True, **fields)["subject_id"]


def period(stack, date, zone="UTC"):
    answer = stack.api.get(f"/v1/days/{date}", params={"zone": zone})
    assert answer.status == 200, answer
    return answer.json


def lines(stack, date, zone="UTC"):
    return [f"{item['verb']} {item['title']}" for item in period(stack, date, zone)["items"]]


def undo(stack, receipt):
    assert stack.api.post(f"/v1/changes/{receipt['correlation_id']}/undo").status in (200, 202)
    stack.wait_ledger()


@pytest.fixture(scope="module")
def tuesday(stack):
    """2021-03-02, with one of everything."""
    older = save(stack, "2021-02-01T09:00Z", "Ten uses for moss")
    ferns = save(stack, "2021-03-02T08:00Z", "<b>Ferns</b>", note="For the north wall", tags=["garden"])
    emit(stack, "link.edited", "2021-03-02T08:01Z", ferns, add_tags=["shade"])
    emit(stack, "link.written", "2021-03-02T09:00Z", note_id=str(uuid.uuid4()), text="# Seeds\n\nOrder more kale.")
    for minute, quote in enumerate(["Moss keeps damp.", "It needs no soil."]):
        emit(stack, "annotation.added", f"2021-03-02T10:0{minute}Z", link_subject_id=older, quote=quote)
    emit(stack, "link.progressed", "2021-03-02T10:10Z", older, progress=0.5)
    emit(stack, "link.edited", "2021-03-02T10:20Z", older, read=True, archived=True)
    emit(stack, "item.created", "2021-03-01T07:00Z", external_id="gutter", title="Mend the gutter")
    emit(stack, "item.completed", "2021-03-02T11:00Z", external_id="gutter")
    emit(stack, "commit.made", "2021-03-02T12:00Z", "repo:site", message="Fix the menu\n\nIt hid.", files=3, repo_id=7)
    emit(stack, "enrichment.completed", "2021-03-02T12:30Z", ferns, tags=["plants"])
    emit(stack, "reading.recorded", "2021-03-02T13:00Z", location="Shed", celsius=6.2)
    return older


def test_a_day_names_what_was_done(stack, tuesday):
    assert lines(stack, "2021-03-02") == [
        "Saved <b>Ferns</b>", "Wrote Seeds", "Highlighted Ten uses for moss", "Read Ten uses for moss",
        "Completed Mend the gutter", "Commit made Fix the menu"]
    saved, wrote, highlighted, read, *_ = period(stack, "2021-03-02")["items"]
    assert (saved["note"], saved["detail"]) == ("For the north wall", "example.com · #garden #shade")
    assert wrote["note"] == "Order more kale."
    assert [part["quote"] for part in highlighted["parts"]] == ["Moss keeps damp.", "It needs no soil."]
    assert (read["detail"], read["path"]) == ("example.com · archived", f"/read/{tuesday}")

    printed = stack.cli("day", "2", "march", "2021", env={"TZ": BERLIN}).stdout
    assert printed.startswith("Tuesday, 2 March 2021\n\n  09:00  Saved <b>Ferns</b>\n")
    assert "> It needs no soil." in printed


def test_on_this_day(stack):
    for year in 2001, 2003, 2004, 2005, 2007, 2009:
        save(stack, f"{year}-08-08T12:00Z", f"In {year}")
    emit(stack, "reading.recorded", "2006-08-08T12:00Z", location="Shed", celsius=20)
    printed = stack.cli("day", "2009-08-08", "--on-this-day", "--json", env={"TZ": "UTC"}).stdout
    assert [json.loads(day)["items"][0]["title"] for day in printed.splitlines()] == [
        "In 2007", "In 2005", "In 2004", "In 2003", "In 2001"]


def test_longer_periods(stack, tuesday):
    summary = "1 read, 2 highlights, 2 saves, 1 todo done, 1 other event"
    for name, length in ("2021-W09", 7), ("2021-03", 31), ("2021", 365):
        days = {day["date"]: day for day in period(stack, name)["days"]}
        assert (len(days), days["2021-03-02"]["summary"], days["2021-03-03"]["level"]) == (length, summary, 0)
        assert summary in stack.cli("day", name, env={"TZ": "UTC"}).stdout or length == 365
    sections = {section["title"]: section["entries"][0]["title"] for section in period(stack, "2021-03")["sections"]}
    assert sections.items() >= {"Read 1 link": "Ten uses for moss", "Saved 1 link": "<b>Ferns</b>",
                                "Completed 1 todo": "Mend the gutter", "Also": "Commit made"}.items()
    for date, zone in ("2021-02-30", "UTC"), ("2021-03-02", "Mars/Olympus"), ("2021-03/earlier", "UTC"):
        assert stack.api.get(f"/v1/days/{date}", params={"zone": zone}).status == 400


def test_a_day_of_25_hours(stack):
    for when in "2020-10-24T21:59Z", "2020-10-24T22:00Z", "2020-10-25T22:59Z", "2020-10-25T23:00Z":
        save(stack, when, when)
    assert lines(stack, "2020-10-25", BERLIN) == ["Saved 2020-10-24T22:00Z", "Saved 2020-10-25T22:59Z"]
    days = period(stack, "2020-10", BERLIN)["days"][23:26]
    assert [day["summary"] for day in days] == ["1 save", "2 saves", "1 save"]


def test_what_was_taken_back_is_gone(stack):
    link = save(stack, "2019-05-01T09:00Z", "Kale")
    pinned = emit(stack, "link.edited", "2019-05-02T09:00Z", link, pinned=True)
    assert lines(stack, "2019-05-02") == ["Pinned Kale"]
    undo(stack, pinned)
    assert lines(stack, "2019-05-02") == []

    trashed = emit(stack, "link.trashed", "2019-05-02T10:00Z", link)
    assert (lines(stack, "2019-05-01"), lines(stack, "2019-05-02")) == ([], ["Threw away 1 link"])
    assert period(stack, "2019")["summary"] == ""
    undo(stack, trashed)
    assert (lines(stack, "2019-05-01"), lines(stack, "2019-05-02")) == (["Saved Kale"], [])

    emit(stack, "item.completed", "2019-05-01T10:00Z", external_id="slip", title="Ticked by mistake")
    emit(stack, "item.reopened", "2019-05-01T10:01Z", external_id="slip")
    stack.api.post("/v1/forget", {"subject_id": link})
    wait_for(lambda: lines(stack, "2019-05-01") == [])


def test_an_edit_tells_only_what_it_changed(stack):
    link = save(stack, "2017-05-01T09:00Z", "Leek", pinned=True)
    read = save(stack, "2017-05-01T09:01Z", "Chard", read=True)
    emit(stack, "link.edited", "2017-05-02T09:00Z", link, pinned=True, archived=False, visibility="private", note="")
    emit(stack, "link.edited", "2017-05-02T09:01Z", read, read=True)
    assert (lines(stack, "2017-05-02"), period(stack, "2017")["summary"]) == ([], "2 saves")

    emit(stack, "link.edited", "2017-05-03T09:00Z", link, pinned=True)
    first = emit(stack, "link.edited", "2017-05-03T09:01Z", link, pinned=False, read=False, title="Leek")
    emit(stack, "link.edited", "2017-05-04T09:00Z", link, pinned=False)
    assert (lines(stack, "2017-05-03"), lines(stack, "2017-05-04")) == (["Unpinned Leek"], [])
    undo(stack, first)
    assert (lines(stack, "2017-05-03"), lines(stack, "2017-05-04")) == ([], ["Unpinned Leek"])


def test_an_import_and_a_mass_edit_are_a_line_each(stack):
    def lines_since(start):
        """Whether or not midnight has passed meanwhile."""
        dates = stack.sql("select distinct (occurred_at at time zone 'UTC')::date::text from events"
                          " where occurred_at >= %s order by 1", start)
        return [line for date, in dates for line in lines(stack, date)]

    (start,), = stack.sql("select now()")
    rows = [{"url": f"https://old.example/{n}", "title": f"Old {n}"} for n in range(170)]
    for row in rows[:160]:
        row["saved_at"] = "2012-06-01T12:00:00Z"
    body = "\n".join(map(json.dumps, rows)).encode()
    report = stack.api.request("POST", "/v1/imports", body=body, params={"name": "old.jsonl"}).json
    stack.wait_ledger()
    assert lines_since(start) == ["Imported 170 links from old.jsonl"]
    assert lines(stack, "2012-06-01") == ["Saved 150 links", "And 10 more like these"]

    ids = [id for id, in stack.sql("select subject_id from links where host = 'old.example'")]
    changes = [stack.api.post("/v1/links/bulk", {"action": "edit", "subject_ids": some, "changes": change}).json
               for some, change in ((ids, {"archived": True}), (ids[:3], {"add_tags": ["old"]}))]
    stack.wait_ledger()
    assert lines_since(start)[1:] == ["Archived 170 links", "Tagged 3 links"]
    for change in changes:
        undo(stack, change)
    stack.api.post(f"/v1/imports/{report['correlation_id']}/undo")
    stack.wait_ledger()
    assert (lines_since(start), lines(stack, "2012-06-01")) == ([], [])


def test_events_are_named_and_filtered(stack, tuesday):
    span = ("--since", "2021-03-02T10:15Z", "--until", "2021-03-03T00:00Z")
    printed = stack.cli("timeline", *span, "--type", "link.*,commit.made", "--type", "item.completed").stdout
    assert [line.split("  ")[-1] for line in printed.splitlines()] == [
        "Fix the menu · files: 3", "Mend the gutter", "Ten uses for moss · marked as read, archived"]
    filters = {"subject_id": tuesday, "event_type": "*.added,link.progressed"}
    of_link = stack.api.get("/v1/events", params=filters).json["items"]
    assert [event["event_type"] for event in of_link] == ["link.progressed", "link.added"]
    assert "Mend the gutter" in stack.cli("tail", "--all", "-n", "1", "--type", "*.completed").stdout
    assert stack.api.get("/v1/events", params={"event_type": "link_added"}).json["items"] == []
    assert stack.api.get("/v1/events", params={"event_type": "link%"}).status == 400


def test_the_screen(page, stack, tuesday):
    with page.phone():
        page.go("/timeline?date=2021-03")
        page.find(".digest .card", "Mend the gutter")
        assert not page.overflows()
        page.click(".pills a", "year")
        page.click(".year-days a", "March")
        page.click(".month-days a[href$='03-02']")
        page.find(".diary blockquote", "It needs no soil.")
        assert not page.overflows()
        assert page.find(".diary a", "Ten uses for moss").get_attribute("href").endswith(f"/read/{tuesday}")

    page.find(".shell")
    page.go("/timeline?date=2022-03-01")
    page.find(".empty")
    page.press("l")
    page.find(".memories .diary", "Ferns")
    save(stack, "2022-03-02T12:00Z", "Arrives while one looks")
    page.find(".diary", "Arrives while one looks")
    page.go("/timeline/events?from=2021-03-02&to=2021-03-02&event_type=link.*")
    page.find(".event", "Saved <b>Ferns</b>")
