"""Listens: ListenBrainz's calls as its clients make them, its exports, and what becomes of both."""
import io
import json
import zipfile

import pytest

from harness import wait_for

SUBMIT = "/listenbrainz/1/submit-listens"
VALIDATE = "/listenbrainz/1/validate-token"
MBID = "0b2432c3-9215-4115-a1c8-87ef048bd3df"
NOON = 1583064000  # 2020-03-01T12:00:00Z
DAY = 86400


@pytest.fixture(scope="module")
def stack(make_module_stack):
    return make_module_stack(without=["fetcher", "enricher"])


@pytest.fixture(scope="module")
def scrobble(stack):
    token = stack.cli("token", "create", "player", "--scope=save").stdout.strip()

    def submit(*listens, kind="import", path=SUBMIT):
        answer = stack.api.post(path, {"listen_type": kind, "payload": listens}, token=None,
                                headers={"Authorization": f"token {token}"})
        if answer.status == 202:
            stack.wait_ledger()
        return answer

    submit.token = token
    return submit


def listen(time, artist, track, release=None, **info):
    names = {"artist_name": artist, "track_name": track, "additional_info": info}
    return {"listened_at": time, "track_metadata": names | ({"release_name": release} if release else {})}


def listed(stack, **filters):
    return stack.api.get("/v1/listens", params={"limit": 1000, **filters}).json["items"]


def export(listens):
    """As ListenBrainz packs one."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("user.json", '{"user_id": 1, "username": "me"}\n')
        archive.writestr("listens/2020/3.jsonl", "".join(json.dumps({
            "inserted_at": NOON, "listened_at": float(each["listened_at"]), "recording_msid": MBID,
            "track_metadata": each["track_metadata"] | {"mbid_mapping": None}}) + "\n" for each in listens))
        archive.writestr("feedback.jsonl", json.dumps(
            {"recording_msid": MBID, "recording_mbid": None, "score": 1, "created": NOON}) + "\n")
    return packed.getvalue()


def test_a_token_is_validated_in_listenbrainzs_words(stack, scrobble):
    reader = stack.cli("token", "create", "viewer", "--scope=read").stdout.strip()
    for path in VALIDATE, "/1/validate-token":
        # Navidrome sends this body with its GET.
        assert stack.api.get(path, body="{}", token=scrobble.token).json == {
            "code": 200, "message": "Token valid.", "valid": True, "user_name": "player"}
    for token in "wrong", reader:
        answer = stack.api.get(VALIDATE, token=token)
        assert (answer.status, answer.json["valid"], "user_name" in answer.json) == (200, False, False)
    assert stack.api.post(SUBMIT, {}, token="wrong").json["code"] == 401
    assert stack.api.get("/v1/listens", token=scrobble.token).status == 403


def test_repeats_count_once_whichever_way_they_come(stack, scrobble, tmp_path):
    first = listen(NOON, "Fern Choir", "Spore", "Understory", duration_ms=201000, recording_mbid=MBID,
                   submission_client="Navidrome", submission_client_version="0.58.0", tracknumber=1,
                   artist_names=["Fern Choir"], artist_mbids=[MBID], release_mbid=MBID)
    same_second = listen(NOON, "Fern Choir", "Frond", duration=187.4, music_service_name="Bandcamp")
    playing = {"track_metadata": {"artist_name": "Fern Choir", "track_name": "Never finished"}}
    assert scrobble(playing, kind="playing_now").json == {"status": "ok"}
    for _ in range(2):
        assert scrobble(first, kind="single").json == {"status": "ok"}
    assert scrobble(same_second, listen(NOON, "FERN  choir ", "spore"), path="/1/submit-listens").status < 300
    assert sorted((each["track"], each["duration_ms"], each["client"]) for each in listed(
        stack, artist="fern choir")) == [("Frond", 187400, "Bandcamp"), ("Spore", 201000, "Navidrome")]
    stack.stored(stack.api.post("/v1/events", {
        "event_type": "listen.recorded", "occurred_at": "2020-03-01T12:10:00Z",
        "payload": {"artist": "Fern Choir", "track": "Sori"}}, token=scrobble.token))

    file = tmp_path / "listenbrainz_me.zip"
    again = listen(NOON + 900, "Fern Choir", "Spore")
    file.write_bytes(export([first, listen(NOON + 600, "Fern Choir", "Sori"), again, again, listen(NOON, "", "")]))
    assert "1 new, 3 already there, 1 skipped" in stack.cli("listens", "import", "--dry-run", file).stdout
    assert "listens/2020/3.jsonl, listen 5: track_metadata" in stack.cli("listens", "import", file).stdout
    stack.wait_ledger()
    assert "0 new, 4 already there" in stack.cli("listens", "import", file).stdout
    assert "No such file" in stack.cli("listens", "import", tmp_path / "none", status=1).stderr
    assert "0 new" in stack.cli("listens", "import", "-", input=json.dumps([first])).stdout
    assert "lifestream listens import" in stack.cli("import", file, status=1).stderr
    assert stack.sql("select count(*) from events where payload ->> 'artist' ilike 'fern%%'") == [(4,)]
    lines = stack.cli("listens", "--artist=Fern Choir", env={"TZ": "UTC"}).stdout.splitlines()
    assert (len(lines), lines[0]) == (4, "2020-03-01 12:15  Spore · Fern Choir")

    page = stack.api.get("/v1/listens", params={"artist": "Fern Choir", "limit": 3}).json
    rest = listed(stack, artist="Fern Choir", cursor=page["next"])
    assert page["items"] + rest == listed(stack, artist="Fern Choir")


def test_a_bad_listen_holds_up_no_other(stack, scrobble):
    in_milliseconds = listen(NOON * 1000, "Peat", "Later")
    assert scrobble(in_milliseconds).json == {"code": 400, "error": "payload[0].listened_at: lies in the future"}
    assert len(scrobble(in_milliseconds, None, listen(NOON - DAY, "Peat", "Bog")).json["skipped"]) == 2
    assert [each["track"] for each in listed(stack, artist="Peat")] == ["Bog"]
    assert scrobble().status == scrobble(in_milliseconds, kind="loved").status == 400


def test_a_track_is_found_once_and_can_be_forgotten(stack, scrobble):
    scrobble(*(listen(NOON + n * DAY, "Björk Moss", "Sphagnum", "Wetlands") for n in (3, 5, 4)))

    def found():
        answer = stack.api.get("/v1/search", params={"q": "bjork wetlands"})
        return answer.status == 200 and answer.json

    (track,) = wait_for(found, "the searcher")["items"]
    assert (track["kind"], track["title"], track["occurred_at"][:10]) == ("track", "Sphagnum", "2020-03-06")
    assert len(listed(stack, subject_id=track["subject_id"])) == 3
    before = listed(stack)
    stack.cli("rebuild")
    assert listed(stack) == before
    with stack.no_scrubbing():
        stack.api.post("/v1/forget", {"of": track["subject_id"], "since": "2020-03-06T00:00:00Z",
                                      "until": "2020-03-07T00:00:00Z"})
        wait_for(lambda: "2020-03-05T" in json.dumps(wait_for(found, "the searcher")["items"]),
                 "the listen before to be the last")
        stack.api.post("/v1/forget", {"subject_id": track["subject_id"]})
        wait_for(lambda: not listed(stack, artist="Björk Moss"), "the erasing")
        assert wait_for(found, "the searcher")["items"] == []


def test_a_day_and_a_week_tell_of_the_music(stack, scrobble):
    morning = NOON + 30 * DAY - 4 * 3600
    artists = ["Alder"] * 2 + ["Birch"] * 8 + ["Cedar", "Elm", "Fir", "BIRCH"]
    scrobble(*(listen(morning + 240 * n, artist, f"Part {n}", duration=200) for n, artist in enumerate(artists)),
             listen(morning + 13 * 3600, "Alder", "Catkin", "Spring"))

    def told(zone):
        items = stack.api.get("/v1/days/2020-03-31", params={"zone": zone}).json["items"]
        return [(item["title"], item["detail"]) for item in items]

    assert told("UTC") == [("14 tracks", "Birch, Alder, Cedar and 2 others"), ("Catkin", "Alder · Spring")]
    assert len(told("Asia/Tokyo")) == 1
    week = stack.cli("day", "2020-W14", env={"TZ": "UTC"}).stdout
    assert "15 tracks by 5 artists" in week and week.index("9 tracks") < week.index("3 tracks")


def test_a_forgotten_span_comes_back_only_by_an_import(stack, scrobble):
    listens = [listen(NOON + (60 + n) * DAY, "Reed", "Rush") for n in range(3)]
    scrobble(*listens)
    with stack.no_scrubbing():
        stack.api.post("/v1/forget", {"of": "listens", "since": "2020-05-01T00:00:00Z",
                                      "until": "2020-05-02T00:00:00Z"})
        wait_for(lambda: len(listed(stack, artist="Reed")) == 2, "the erasing")
        scrobble(*listens)
        assert len(listed(stack, artist="Reed")) == 2
        assert stack.api.post("/v1/listens/import", body=json.dumps(listens)).json["new"] == 1
        wait_for(lambda: len(listed(stack, artist="Reed")) == 3, "the import")


def test_an_import_is_undone_and_done_again(stack, scrobble, tmp_path):
    def heard():
        stack.wait_ledger()
        return [each["track"] for each in reversed(listed(stack, artist="Willow"))]

    def found():
        answer = wait_for(lambda: (got := stack.api.get("/v1/search?q=willow&kind=track")).status == 200 and got)
        return sorted((item["title"], item["occurred_at"][11:16]) for item in answer.json["items"])

    tracks = ["Before", "Before", "Imported", "Since"]
    listens = [listen(NOON + 120 * DAY + 600 * n, "Willow", track) for n, track in enumerate(tracks)]
    file = tmp_path / "willow.zip"
    file.write_bytes(export(listens))
    scrobble(listens[0])
    first = stack.cli("listens", "import", file).stdout.split()[-1]
    scrobble(listens[3])
    assert heard() == tracks and "3 new, 0 merged  willow.zip" in stack.cli("import", "--list").stdout
    assert "2 listens" in stack.cli("import", "--undo", first).stdout
    assert heard() == ["Before", "Since"] and found() == [("Before", "12:00"), ("Since", "12:30")]
    assert [item["title"] for item in stack.api.get("/v1/days/2020-06-29").json["items"]] == ["2 tracks"]

    assert "2 new" in stack.cli("listens", "import", file).stdout
    assert "0 listens" in stack.cli("import", "--undo", first).stdout
    assert heard() == tracks


def test_the_app_imports_lists_and_finds_listens(stack, page, tmp_path):
    file = tmp_path / "export.zip"
    file.write_bytes(export([listen(NOON + 90 * DAY + n, "<b>Sedge</b>", "Tussock") for n in (0, 300)]))
    with page.phone():
        page.go("/timeline/listens?artist=%3Cb%3Esedge%3C/b%3E")
        page.find(".music .empty")
        for report in "2 new listens", "2 already there":
            page.wait(lambda: page.all("button:enabled", "Import from"))
            page.driver.find_element("css selector", ".music input[type=file]").send_keys(str(file))
            page.find("[role=status]", report)
            page.wait(lambda: len(page.all(".listen", "<b>Sedge</b>")) == 2)
        assert not page.overflows()
        wait_for(lambda: stack.api.get("/v1/search?q=tussock").status == 200, "the searcher")
        page.go("/?q=tussock")
        page.click(".find a.lead", "Tussock")
        page.wait(lambda: len(page.all(".listen")) == 2)


def test_the_reader_shows_findings_as_they_come(stack, page):
    link = stack.save("https://example.com/moss")
    page.go(f"/read/{link}")
    page.find(".reader")
    stack.cli("emit", "--type=findings.reported", "--about", link, "--set=agent=checker", "--set=title=<b>Holds</b>")
    page.find(".findings", "<b>Holds</b>")
