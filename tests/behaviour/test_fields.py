"""What holds for every field of a link, wherever it is written."""
import json
from datetime import datetime, timedelta, timezone

import pytest

OWN_LINE = {
    "url": "https://example.com/own", "title": "Mine", "user_title": "Mine", "note": "A note",
    "description": "Described", "user_tags": ["moss", "fern"], "visibility": "public",
    "read": True, "archived": True, "pinned": True, "trashed": True,
    "saved_at": "2020-01-02T03:04:05.000006Z", "reading_html": "<p>Moss grows slowly.</p>", "status": "fetched",
    "annotations": [{"quote": "Moss", "note": "Does it?"}]}
BOOKMARK = ('<!DOCTYPE NETSCAPE-Bookmark-file-1>\n<DL><p>\n<DT><H3>Plants</H3>\n<DL><p>\n'
            '<DT><A HREF="https://example.com/bookmark" ADD_DATE="1500000000" TAGS="moss,fern" PRIVATE="0" TOREAD="0" '
            'PINNED="1">Title</A>\n<DD>Described\n</DL>\n</DL>\n')
HIGHLIGHTS = ("id,title,note,excerpt,url,folder,tags,created,cover,highlights,favorite\n"
              "1,Title,A note,Described,https://example.com/marked,Plants,moss,"
              "2020-01-02T03:04:05Z,,Highlight:Moss,true\n")


@pytest.fixture(scope="module")
def library(make_module_stack):
    return make_module_stack(without=["fetcher"])


@pytest.mark.parametrize("body, options, expected", [
    (json.dumps(OWN_LINE), {"keep_visibility": "true", "fetch": "false", "tag": "old"},
     "6150421b-3cdc-5a58-aef1-23babfc5802f"),
    (BOOKMARK, {"keep_visibility": "true"}, "360c2d4f-aa72-5444-8302-c1b08841d366"),
    (HIGHLIGHTS, {}, "c34b5c9c-1e6a-55d3-a06c-c91416a3e208"),
    ("url,read,archived,pinned\nhttps://example.com/read,true,false,false\n", {},
     "d6b2457c-8cbe-55f2-a045-c60400318985"),
    ("url,read,archived,pinned\nhttps://example.com/archived,false,true,false\n", {},
     "614bf4ff-1a11-5488-93fe-5226ebf9a32e"),
], ids=["own", "bookmark", "highlights", "read", "archived"])
def test_an_imported_save_has_the_id_that_release_0_2_gave_it(library, body, options, expected):
    """Otherwise a file that was imported before an upgrade would be saved again after it."""
    report = library.api.post("/v1/imports", body=body, params=options).json
    saves = library.sql("select id::text from events where event_type = 'link.added' and correlation_id::text = %s",
                        report["correlation_id"])
    assert [save.id for save in saves] == [expected]


def imported(library, line):
    library.api.post("/v1/imports", body=json.dumps(line), params={"keep_visibility": "true", "fetch": "false"})
    return library.sql("select subject_id from links where url = %s", line["url"])[0].subject_id


def test_a_card_from_the_tables_is_the_one_from_the_fold(library):
    """The first has its keys from cards.sql, and the second from the table of fields."""
    link = imported(library, OWN_LINE | {"url": "https://example.com/card"})
    tomorrow = (datetime.now(timezone.utc) + timedelta(days=1)).isoformat()
    stored = library.api.get(f"/v1/links/{link}").json
    assert stored["pinned"] and stored["annotations"]
    assert library.api.get(f"/v1/links/{link}", params={"as_of": tomorrow}).json == stored


def test_every_flag_of_a_card_is_exported(library):
    card = library.api.get("/v1/links/" + imported(library, OWN_LINE | {"url": "https://example.com/flags"})).json
    derived = ("needs_approval", "has_source")
    flags = {key: value for key, value in card.items() if isinstance(value, bool) and key not in derived}
    lines = map(json.loads, library.cli("export").stdout.splitlines())
    line, = (line for line in lines if line["url"] == card["url"])
    assert flags["pinned"] and flags.items() <= line.items()
