"""OwnTracks, GPX files, stays, names and the map."""
import base64
import ctypes
import json
import os
from datetime import datetime, timezone

import pytest

from harness import replica, wait_for

HOME, WORK = (52.51637, 13.37771), (52.51637, 13.43978)  # 4.2 km apart
ANDROID = {"User-Agent": "Owntracks-Android/gms/420503003", "X-Limit-U": "me", "X-Limit-D": "phone"}
UTC = {"TZ": "UTC"}


@pytest.fixture(scope="module")
def stack(make_module_stack):
    return make_module_stack({"LIFESTREAM_LOG_LEVEL": "debug"}, without=["fetcher", "enricher"])


@pytest.fixture(scope="module")
def phone(stack):
    """phone(message, headers) posts as OwnTracks does, with a token that may only save."""
    token = stack.api.post("/v1/tokens", {"name": "tracker", "scope": "save"}).json["token"]

    def post(message, headers=ANDROID, password=token):
        basic = "Basic " + base64.b64encode(f"me:{password}".encode()).decode()
        return stack.api.post("/owntracks", body=json.dumps(message) if message else "", token=None,
                              headers={"Authorization": basic, "Content-Type": "application/json", **headers})

    return post


def location(time, spot):
    tst = int(datetime.fromisoformat(time).replace(tzinfo=timezone.utc).timestamp())
    return {"_type": "location", "_id": "5f1c20aa", "BSSID": "02:00:00:00:00:01", "SSID": "moss", "acc": 14, "alt": 61,
            "batt": 80, "bs": 1, "cog": 0, "conn": "w", "created_at": tst + 1, "lat": spot[0], "lon": spot[1], "m": 1,
            "t": "u", "tid": "ne", "topic": "owntracks/me/phone", "tst": tst, "vac": 3, "vel": 0}


def commute(phone, stack, day, north=0.0):
    """At home from the evening before, and at work from 08:30 to 17:00. It arrives backwards."""
    home, work = ((latitude + north, longitude) for latitude, longitude in (HOME, WORK))
    times = [(f"2020-03-{day - 1:02}T20:00", home), (f"2020-03-{day:02}T08:10", home),
             (f"2020-03-{day:02}T08:30", work), (f"2020-03-{day:02}T17:00", work)]
    times[1:1] = [(f"2020-03-{day:02}T0{hour}:00", home) for hour in range(3, 8)]
    for time, spot in reversed(times):
        assert phone(location(time, spot)).json == []
    stack.wait_ledger()


def told(stack, day):
    legs = stack.api.get("/v1/stays", params={"since": f"2020-03-{day:02}", "until": f"2020-03-{day + 1:02}"}).json
    return [(leg["since"][11:16], leg["until"][11:16], leg["name"] if "name" in leg else round(leg["metres"], -2))
            for leg in legs["items"]]


def gpx(day, seconds):
    """A run of 3 m a second from 10:00, with a point for each second."""
    points = "".join(f'<trkpt lat="{48 + i * 3 / 111195:.7f}" lon="11.5"><ele>520</ele><time>2020-04-{day:02}T'
                     f'{10 + i // 3600}:{i // 60 % 60:02}:{i % 60:02}Z</time></trkpt>\n' for i in range(seconds + 1))
    return ('<?xml version="1.0"?>\n<gpx version="1.1" creator="watch" xmlns="http://www.topografix.com/GPX/1/1">'
            f"<trk><trkseg>{points}</trkseg></trk></gpx>")


def test_owntracks_is_refused_only_what_it_can_send_better(stack, phone):
    def stored():
        stack.wait_ledger()
        return stack.sql("select subject_id, payload from events where subject = 'location'"
                         " and occurred_at < '2020-01-01'")

    fix = location("2019-01-01T12:00", HOME)
    assert phone(fix, password="wrong").status == 401
    for message in (None, {"_type": "lwt", "tst": 1}, {"_type": "status", "android": {"wifi": 1}},
                    {"_type": "waypoint", "desc": "Home", "lat": HOME[0], "lon": HOME[1], "rad": 50, "tst": 1},
                    fix | {"_type": "transition", "event": "enter", "wtst": 1}, fix | {"lon": 213.37771},
                    {"_type": "encrypted", "data": "AAAA"}):
        answer = phone(message)
        assert (answer.status, answer.json) == (200, [])
    assert stored() == []

    assert [phone(fix).json, phone(fix | {"t": "p", "created_at": fix["tst"] + 900}).json] == [[], []]
    assert stored() == [("location:phone", {"device": "phone", "latitude": HOME[0], "longitude": HOME[1],
                                            "accuracy": 14, "altitude": 61})]
    assert "13.377" not in stack.log and "52.516" not in stack.log


def sealed(text, key):
    nonce, box = os.urandom(24), ctypes.create_string_buffer(len(text) + 16)
    ctypes.CDLL("libsodium.so").crypto_secretbox_easy(box, text.encode(), ctypes.c_ulonglong(len(text)), nonce,
                                                      key.encode().ljust(32, b"\0"))
    return {"_type": "encrypted", "data": base64.b64encode(nonce + box.raw).decode()}


def test_an_encrypted_message_waits_in_the_app_for_its_key(stack, phone):
    """Only after a 5xx do both apps keep a message."""
    ios, key = {"User-Agent": "OwnTracks/18.1.1 CFNetwork", "X-Limit-D": "iphone"}, "Grüße aus dem Moor"
    fix = json.dumps(location("2020-02-01T12:00", HOME))
    for app in ios, ANDROID:
        held = phone(sealed(fix, key), app)
        assert held.status == 503 and "LIFESTREAM_OWNTRACKS_KEY" in held.text
    with replica(stack, LIFESTREAM_OWNTRACKS_KEY=key) as other:
        wait_for(lambda: other.post("/owntracks", sealed(fix, key), headers=ios).status < 300, "the location")
        assert other.post("/owntracks", sealed("", key), headers=ios).json == []
        assert other.post("/owntracks", sealed(fix, "another"), headers=ios).status == 503
    stack.wait_ledger()
    assert stack.sql("select latitude from locations where subject_id = 'location:iphone'") == [(HOME[0],)]


def test_a_name_is_that_of_every_stay_there(stack, phone):
    def places(*args):
        answer = stack.cli("places", *args, env=UTC)
        stack.wait_ledger()
        return answer.stdout

    commute(phone, stack, 3)
    assert told(stack, 3) == [("00:00", "08:10", None), ("08:10", "08:30", 4200), ("08:30", "17:00", None)]
    places("name", "2020-03-02 22:00", "Flat")
    places("name", "2020-03-03 07:00", "Home")
    commute(phone, stack, 10)
    assert [told(stack, day)[0][2] for day in (3, 10)] == ["Home", "Home"]
    home, = stack.api.get("/v1/places").json["items"]
    assert stack.api.get(f"/v1/places/{home['subject_id']}").json["last_seen_at"].startswith("2020-03-10T08:10")
    found = wait_for(lambda: stack.api.get("/v1/search", params={"q": "home"}).json.get("items"), "the searcher")
    assert [(item["kind"], item["title"]) for item in found] == [("place", "Home")]

    day = stack.api.get("/v1/days/2020-03-03").json
    assert [(item["verb"], item["title"]) for item in day["items"]] == [
        ("At", "Home"), ("Travelled", "4.2 km"), ("At", "an unnamed place")]
    section, = stack.api.get("/v1/days/2020-W10").json["sections"]
    assert section["title"] == "1 place, 4.2 km travelled"
    assert [(entry["title"], entry["detail"]) for entry in section["entries"]] == [
        ("Home", "12 h 10 min on 2 days"), ("Unnamed places", "8 h 30 min on 1 day")]

    places("rename", "home", "Nest")
    assert "08:10             At Nest" in places("stays", "--since", "2020-03-03", "--until", "2020-03-04")
    places("unname", "Nest")
    assert told(stack, 3)[0][2] is None
    assert stack.api.delete(f"/v1/places/{home['subject_id']}").status == 404
    for wrong in ({"name": " "}, {"name": "x"}, {"name": "x", "latitude": 1, "longitude": 1, "radius": 1}):
        assert stack.api.post("/v1/places", wrong).status == 400


def test_a_gpx_file_counts_once_and_comes_back_after_forgetting(stack, tmp_path):
    def imported():
        report = json.loads(stack.cli("places", "import", "--json", file).stdout)
        stack.wait_ledger()
        return report["points"], report["new"]

    def metres(until):
        legs = stack.api.get("/v1/stays", params={"since": "2020-04-01", "until": until}).json["items"]
        return [round(leg["metres"], -1) for leg in legs]

    file = tmp_path / "run.gpx"
    file.write_text(gpx(1, 1200))
    assert [imported(), imported()] == [(1201, 1201), (1201, 0)]
    assert metres("2020-04-02") == metres("2020-05-01") == [3600]  # the month is read in steps
    assert "lifestream places import" in stack.api.post("/v1/imports", body=gpx(1, 1)).json["detail"]
    planned = stack.api.post("/v1/places/import", body=gpx(2, 9).replace("time>", "name>"))
    assert planned.status == 400 and "no points with both a time" in planned.json["detail"]

    with stack.no_scrubbing():
        stack.cli("forget", "places", "--since", "2020-04-01T10:19:00Z", "--until", "2020-04-02", "--yes")
        wait_for(lambda: metres("2020-04-02") == [3420], "the last minute to go")
        assert [imported(), imported()] == [(1201, 61), (1201, 0)]
    assert metres("2020-04-02") == [3600]


def test_the_map_on_a_phone(stack, phone, page, tmp_path):
    commute(phone, stack, 20, north=1)
    with page.phone():
        page.go("/timeline/places?date=2020-03-20")
        page.wait_texts(".map .number", ["2", "1"])
        page.click(".legs button", "Name")
        page.fill("dialog input:not([type])", "<b>Hut</b>")
        page.click("dialog button", "Save")
        page.wait_texts(".map .name", ["<b>Hut</b>"])
        scale = page.texts(".map .scale")
        page.click(".map button", "+")
        page.wait(lambda: page.texts(".map .scale") != scale, "the map to zoom")

        page.click(".legs button", "Rename")
        page.click("dialog button", "Take the name away")
        page.wait_texts(".map .name", [])
        page.click(".toast button", "Undo")
        page.wait_texts(".map .name", ["<b>Hut</b>"])

        file = tmp_path / "walk.gpx"
        file.write_text(gpx(9, 100))
        page.driver.find_element("css selector", ".places [type=file]").send_keys(str(file))
        page.find(".places li", "walk.gpx: 101 points, 101 new")
        page.wait_texts(".legs strong", ["300 m"])
