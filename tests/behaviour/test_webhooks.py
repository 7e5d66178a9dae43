"""Webhooks, against receivers on loopback."""
import json
import os
import shutil
import signal
import threading
import time
import uuid

import pytest

from harness import wait_for
from harness.tables import in_step, ledger_ids, stream_ids
from library import add, emit
from receivers import Receiver

WITHOUT = ["fetcher", "enricher", "searcher"]
GPX = """<gpx version="1.1" xmlns="http://www.topografix.com/GPX/1/1"><trk><trkseg>
<trkpt lat="52.5" lon="13.4"><time>2020-03-01T12:00:00Z</time></trkpt></trkseg></trk></gpx>"""


@pytest.fixture(scope="module")
def stack(make_module_stack):
    # Nothing listens there, and a receiver on this machine is reached without it.
    with make_module_stack({"all_proxy": "http://127.0.0.1:9"}, WITHOUT, automator=True).no_scrubbing() as stack:
        yield stack


@pytest.fixture(autouse=True)
def no_webhook_is_left(request):
    yield
    if "stack" in request.fixturenames:
        stack = request.getfixturevalue("stack")
        for webhook in stack.api.get("/v1/webhooks").json["items"]:
            stack.api.delete(f"/v1/webhooks/{webhook['subject_id']}")
        stack.wait_ledger()


def save(stack, **fields):
    return add(stack, f"https://example.com/{uuid.uuid4().hex}", skip_fetch=True, **fields)


def subjects(bodies):
    return [body["data"]["subject_id"] for body in bodies]


def records(receiver, event_type):
    found = receiver.stack.api.get("/v1/events", params={"subject_id": receiver.id, "event_type": event_type})
    return found.json["items"]


def test_a_save_is_sent_signed_and_shows_in_its_trace(stack, site):
    save(stack)
    receiver = Receiver(stack, site, event_types=["*"], name="Hall")
    stack.api.post("/v1/tokens", {"name": "unannounced", "scope": "read"})
    link = save(stack, title="Moss & stone", tags=["moss"])
    (body,), (request,) = receiver.drained(), receiver.requests
    assert receiver.is_signed(request) and abs(int(request.headers["webhook-timestamp"]) - time.time()) < 300
    assert (request.method, request.headers["webhook-id"], body["type"]) == ("POST", body["id"], "link.added")
    shown = body["data"]["link"]
    assert (shown["url"], shown["title"], shown["tags"]) == (body["data"]["payload"]["url"], "Moss & stone", ["moss"])

    (delivery,) = records(receiver, "webhook.delivered")
    assert (delivery["causation_id"], delivery["correlation_id"]) == (body["id"], body["data"]["correlation_id"])
    assert "Sent to Hall (HTTP 204)" in stack.cli("trace", link).stdout


def test_only_the_owner_sees_the_address_and_nobody_the_secret_again(stack, site):
    receiver = Receiver(stack, site, 500)
    first_secret = receiver.secret
    receiver.secret = stack.cli("webhooks", "rotate", receiver.id[:16]).stdout.strip()
    stack.wait_ledger()
    assert "it answered HTTP 500" in stack.cli("webhooks", "test", "127.0.0.1", status=1).stdout
    assert [receiver.is_signed(request) for request in receiver.requests] == [True] and receiver.secret != first_secret

    paths = ("/v1/events", "/v1/events?brief=true", f"/v1/trace/{receiver.id}", f"/v1/subjects/{receiver.id}",
             "/v1/status")
    answers = [stack.api.get(path) for path in paths]
    assert all(receiver.id in answer.text for answer in answers)
    seen = "".join(answer.text for answer in answers) + stack.log + str(stack.sql("select payload from events"))
    assert "whsec_" not in seen and receiver.path not in seen
    listed = stack.cli("webhooks").stdout
    assert receiver.url in listed and "whsec_" not in listed + stack.api.get(receiver.route).text

    forged = {"event_type": "webhook.changed", "subject_id": receiver.id,
              "payload": {"url": site.url(), "name": "x", "event_types": ["*"]}}
    assert stack.api.post("/v1/events", forged).status == 403

    def create():
        return stack.api.post("/v1/webhooks", {"url": site.url()}, headers={"Idempotency-Key": "once"})

    made, again = create(), wait_for(lambda: (answer := create()).status == 201 and answer)
    assert "secret" not in again.json and (made.status == 503 or made.json["subject_id"] == again.json["subject_id"])


def test_bad_settings_are_refused(stack, site):
    for field, value in [("url", None), ("url", "file:///etc/passwd"), ("event_types", []), ("event_types", "*"),
                         ("event_types", ["Link%"]), ("event_types", ["token.created"]), ("q", "is:nonsense"),
                         ("event_types", ["webhook.delivered"]), ("secret", "whsec_mine"), ("imports", "perhaps")]:
        answer = stack.api.post("/v1/webhooks", {"url": site.url(), field: value})
        assert answer.status == 400 and field in answer.json["detail"], answer
    assert stack.api.get("/v1/webhooks").json["items"] == []
    assert stack.api.post("/v1/webhooks/webhook:0123456789abcdef/test").status == 404


def test_a_search_chooses_the_links_and_a_save_may_wait_for_its_tags(stack, site):
    plain, late = save(stack), save(stack)
    edits = Receiver(stack, site, event_types=["link.edited", "link.trashed", "song.*"], q="#code")
    for link, tag in (plain, "prose"), (late, "code"):
        stack.api.patch(f"/v1/links/{link}", {"add_tags": [tag]})
    stack.api.delete(f"/v1/links/{late}")
    emit(stack, "song.played", "song:1")
    assert [(body["type"], body["data"]["subject_id"]) for body in edits.drained()] == [
        ("link.edited", late), ("link.trashed", late)]

    stack.stored(stack.api.post("/v1/searches", {"name": "Code", "q": "#code"}))
    saves = Receiver(stack, site, q="saved:code")
    unfetched = stack.save("https://example.com/unfetched")
    tagged = save(stack, tags=["code"])
    wait_for(lambda: saves.requests, "the later save to pass it")
    stack.api.patch(f"/v1/links/{unfetched}", {"add_tags": ["code"]})
    assert subjects(saves.drained()) == [tagged, unfetched]


def test_imports_are_sent_only_if_asked_for(stack, site):
    types = ["link.*", "listen.*", "location.*", "appointment.*", "import.*", "fetch.requested"]
    plain, asked = Receiver(stack, site, event_types=types), Receiver(stack, site, event_types=types, imports=True)
    listen = {"listened_at": 1583064000, "track_metadata": {"artist_name": "Peat", "track_name": "Bog"}}
    calendar = ("BEGIN:VCALENDAR\r\nVERSION:2.0\r\nBEGIN:VEVENT\r\nUID:1\r\nSUMMARY:Walk\r\n"
                f"DTSTART:{time.strftime('%Y%m%d')}T120000Z\r\nEND:VEVENT\r\nEND:VCALENDAR\r\n")
    for path, body in {"/v1/imports": "https://example.com/imported\n", "/v1/places/import": GPX,
                       "/v1/listens/import": json.dumps([listen]), "/v1/calendar/import": calendar,
                       "/listenbrainz/1/submit-listens": json.dumps(
                           {"listen_type": "import", "payload": [listen | {"listened_at": 1583065000}]})}.items():
        assert stack.api.post(path, body=body).status < 300, path
    assert {"link.added", "listen.recorded", "location.recorded", "appointment.scheduled"} < {
        body["type"] for body in asked.drained()}
    assert plain.drained() == []

    (imported,) = {body["data"]["subject_id"] for body in asked.drained() if body["type"] == "link.added"}
    stack.api.post("/v1/redo", {"task": "fetch", "subject_ids": [imported], "bulk": True})
    assert subjects(plain.drained()) == [imported]


def test_a_feeds_backlog_is_an_import(stack, site):
    def find(title, state="waiting"):
        emit(stack, "feed_item.found", feed_id=feed["subject_id"], keys=[uuid.uuid4().hex[:16]], title=title,
             url="https://example.com/item", link_id="link:632538290468e7a3", state=state)

    plain, asked = (Receiver(stack, site, event_types=["feed_item.*"], imports=each) for each in (False, True))
    feed = stack.stored(stack.api.post("/v1/feeds", {"url": site.url("/feed")})).json
    find("At first")
    emit(stack, "feed.polled", feed["subject_id"], basis=feed["event_id"])
    find("From the archive", "earlier")
    find("News")
    assert [body["data"]["summary"] for body in plain.drained()] == ["News"] and len(asked.drained()) == 3


def test_a_failing_receiver_holds_up_no_other_and_gets_all_that_is_not_forgotten(stack, site):
    released = threading.Event()
    hung = Receiver(stack, site, lambda request: released.wait(60) and 204)
    moved, well = Receiver(stack, site, 307, name="Moved"), Receiver(stack, site)
    links = [save(stack) for _ in range(3)]
    assert subjects(well.drained()) == links and len(hung.requests) <= 1
    released.set()
    wait_for(lambda: moved.state["failure"], "the failure to show")
    assert "Moved, FAILING since" in stack.cli("status").stdout and not site.hits("/elsewhere")
    assert len(records(moved, "webhook.failed")) == 1

    stack.cli("forget", "--yes", links.pop())
    taken = []
    moved.status = lambda request: taken.append(request.json) or 200
    moved.change(name="Mended")
    moved.drained()
    assert sorted(subjects(taken)) == sorted(links) and moved.state["failure"] is None


def test_a_receiver_still_shows_as_failing_when_its_first_event_is_forgotten(stack, site):
    receiver = Receiver(stack, site, 500)
    first, _ = save(stack), save(stack)
    wait_for(lambda: receiver.state["failure"], "the failure to show")
    stack.cli("forget", "--yes", first)
    wait_for(lambda: receiver.state["failure"], "it to show again", timeout=150)


def test_a_receiver_that_is_gone_has_its_webhook_paused(stack, site):
    receiver = Receiver(stack, site, 410, name="Gone")
    save(stack), save(stack)
    wait_for(lambda: receiver.state["paused"] and receiver.state["failure"], "the pause")
    save(stack)
    assert len(receiver.drained()) == 1
    assert "Gone, paused after a failure: it answered HTTP 410" in stack.cli("status").stdout

    receiver.status = 204
    receiver.change(paused=False)
    link = save(stack)
    assert subjects(receiver.drained())[1:] == [link] and receiver.is_signed(receiver.requests[-1])


def test_a_pause_drops_what_waits_and_a_day_does_too(stack, site):
    receiver = Receiver(stack, site, 503)
    save(stack)
    receiver.change(paused=True)
    save(stack)
    receiver.change(paused=False)
    assert receiver.state["waiting"] == 0

    save(stack)
    stack.sql("update webhook_queue set queued_at = now() - interval '26 hours'")
    recent = save(stack)
    for _ in range(7):  # each is one more failure, with no wait before it
        stack.api.post(receiver.route + "/test")
    (abandoned,) = wait_for(lambda: records(receiver, "webhook.abandoned"), "the old one to be given up")
    assert abandoned["summary"].startswith("1 event not sent")
    wait_for(lambda: receiver.state["waiting"] == 1, "the tests to end")
    receiver.status = 204
    receiver.change(name="Back")
    assert subjects(receiver.drained())[-1] == recent and len(records(receiver, "webhook.delivered")) == 1


def test_nothing_is_lost_or_sent_again(make_stack, site, tmp_path):
    stack = make_stack(without=WITHOUT, automator=True)
    well, dead = Receiver(stack, site), Receiver(stack, site, 503)
    choosy = Receiver(stack, site, event_types=["link.edited"], q="#code")
    links = [save(stack)]
    for changes in {"note": "passed over"}, {"add_tags": ["code"]}:
        stack.api.patch(f"/v1/links/{links[0]}", changes)
        choosy.drained()

    # The stream has the record of this delivery, and the ledger has not.
    answer = threading.Event()
    well.status = lambda request: answer.wait(60) and 204
    links.append(save(stack))
    wait_for(lambda: len(well.requests) == 2, "the request")
    with stack.paused("materializer"), stack.nats() as nats:
        answer.set()
        wait_for(lambda: sum(m.subject.endswith("webhook.delivered") for m in nats.messages()) == 3, "its record")
        stack.kill("automator")
        wait_for(lambda: "has not stored the last deliveries" in stack.log, "the new automator to wait")

    def assert_as_before():
        wait_for(lambda: in_step(stack), "the copies to agree")
        assert (subjects(well.drained()), len(choosy.drained()), dead.state["waiting"]) == (links, 1, 2)

    assert_as_before()
    stack.cli("backup", tmp_path / "log.backup")
    stack.cli("rebuild")
    stack.cli("recover", tmp_path / "log.backup")
    assert_as_before()
    for pid in [stack.process.pid, *stack.children().values()]:
        os.kill(pid, signal.SIGKILL)
    stack.stop()
    stack.start()
    assert_as_before()
    ids = ledger_ids(stack)
    stack.stop()
    shutil.rmtree(stack.data / "postgres")
    stack.start()
    assert_as_before()
    assert ledger_ids(stack) == ids
    dead.status = 204
    dead.change(name="Back")
    dead.drained()
    assert len(records(dead, "webhook.delivered")) == 2
    stack.stop()

    # The backup was made while two events waited. It brings the webhooks, and none of that.
    other = make_stack(without=WITHOUT, automator=True)
    save(other)
    assert dead.url in other.cli("recover", tmp_path / "log.backup", status=1).stdout
    other.cli("recover", "--yes", tmp_path / "log.backup")
    site.requests.clear()
    well.stack = dead.stack = other
    fresh = save(other)
    assert subjects(well.drained()) == subjects(dead.drained()) == [fresh] and well.is_signed(well.requests[0])


def publish_unstamped(stack):
    """As an outside producer may, with no received_at."""
    url = "https://example.com/unstamped"
    link = stack.cli("id", url).stdout.split()[0]
    event = {"id": str(uuid.uuid4()), "event_type": "link.added", "subject_id": link, "payload": {"url": url},
             "occurred_at": "2020-01-02T03:04:05Z"}
    message = stack.cli("encode", input=json.dumps(event).encode()).stdout.replace(b"received_at", b"unknown_key")
    with stack.nats() as nats:
        nats.publish("life.live.link.added", message)
    wait_for(lambda: stack.sql("select from links where subject_id = %s", link))
    return link


@pytest.mark.parametrize("produce", [save, publish_unstamped], ids=["saved", "unstamped"])
def test_nothing_is_lost_when_each_copy_is_refilled_in_turn(make_stack, site, produce):
    stack = make_stack(without=WITHOUT, automator=True)
    well, dead = Receiver(stack, site), Receiver(stack, site, 503)
    links = [produce(stack)]
    well.drained()
    stamps = "select received_at from events where event_type = 'link.added'"
    received = stack.sql(stamps)
    for copy in "nats/jetstream", "postgres":
        ids = ledger_ids(stack)
        stack.stop()
        shutil.rmtree(stack.data / copy)
        stack.start()
        wait_for(lambda: in_step(stack) and set(ids) <= set(ledger_ids(stack)) & set(stream_ids(stack)), "a refill")
    assert dead.state["waiting"] == 1
    assert stack.sql(stamps) == received
    assert subjects(well.drained()) == links


def test_the_screen(stack, page, site):
    site.add("/hook", status=204)
    page.go("/settings/webhooks")
    page.click("button", "New webhook")
    page.fill("dialog [type=url]", site.url("/hook"))
    page.click("dialog label", "It goes to the trash")
    page.click("dialog button", "Save")
    assert page.find("dialog .copyable input").get_attribute("value").startswith("whsec_")
    page.click("dialog:has(.copyable) button", "Close")
    page.find(".rows li", "link.added, link.trashed")
    page.click("button", "Send a test")
    page.find(".toast", "Sent to 127.0.0.1 (HTTP 204)")

    site.add("/hook", status=500)
    save(stack)
    page.find(".rows li .problem", "it answered HTTP 500")
    page.click(".tabs a", "Health")
    page.click(".rows li:has(.lamp.failed) a", "Webhook: 127.0.0.1")
    page.click("button", "Edit")
    page.click("dialog button", "Remove…")
    page.click("dialog .primary", "Remove")
    page.wait_gone(".rows li")
