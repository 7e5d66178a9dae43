"""Importing, cancelling and undoing. The files name real sites, so nothing here runs with a fetcher
unless its links are on a Site."""
import io
import json
import os
import pty
import re
import subprocess
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest

from harness import BIN, clean_environment, wait_for

ARTICLE = "<p>Moss grows slowly.</p><p>Subscribe now</p><script>alert(1)</script>"


@pytest.fixture(scope="module")
def library(make_module_stack):
    return make_module_stack(without=["fetcher"])


def bookmarks(*items):
    return "<!DOCTYPE NETSCAPE-Bookmark-file-1>\n<DL><p>\n" + "\n".join(items) + "\n</DL>\n"


def zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def send(stack, body, status=201, **options):
    answer = stack.api.post("/v1/imports", body=body, params=options)
    assert answer.status == status, answer.text
    return answer.json


def withdraw(stack, report, how):
    answer = stack.api.post(f"/v1/imports/{report['correlation_id']}/{how}")
    assert answer.status == 200, answer.text
    return answer.json


def counts(report):
    return tuple(report[key] for key in ("new", "merged", "unchanged", "skipped"))


def find(stack, url):
    rows = stack.sql("select subject_id from links where url = %s", url)
    return stack.api.get(f"/v1/links/{rows[0].subject_id}").json if rows else None


def test_every_sample_is_accounted_for_and_a_second_run_adds_nothing(quiet, shared):
    for name, expected in json.loads((shared / "imports/expected.json").read_text()).items():
        body = (shared / "imports" / name).read_bytes()
        report = quiet.api.post("/v1/imports", body=body).json
        feed_rows = sum(check.get("location") == "feed" for check in expected["checks"])
        notes = len(re.findall(rb'"type":\s*"text"', body)) if expected["format"] == "karakeep-json" else 0
        assert (report["format"], report["entries"]) == (expected["format"], expected["entries"]), name
        assert report["skipped"] == len(report["skips"]) == expected["skipped"] + feed_rows - notes, name
        again = send(quiet, body, status=200)
        assert counts(again) == (0, 0, report["entries"] - report["skipped"], report["skipped"]), name
        assert again["correlation_id"] is None
    assert quiet.sql("select * from dead_letters") == []


def test_an_import_only_fills_gaps_and_undo_leaves_what_the_user_had(library):
    library.save("https://gaps.example/", tags=["mine"], note="My note", title="My title")
    file = bookmarks('<DT><A HREF="https://gaps.example" ADD_DATE="1500000000" TAGS="old">Home</A><DD>Theirs',
                     '<DT><A HREF="https://gaps.example/m" ADD_DATE="1500000000000000">Microseconds</A>',
                     '<DT><A HREF="https://gaps.example/edited" TAGS="old">Edited since</A>',
                     '<DT><A HREF="https://gaps.example/marked">Annotated since</A>')
    before = find(library, "https://gaps.example/")
    report = send(library, file)
    assert counts(report) == (3, 1, 0, 0)
    home = find(library, "https://gaps.example/")
    assert (home["title"], home["tags"], home["note"]) == ("My title", ["mine", "old"], "My note\n\nTheirs")
    assert find(library, "https://gaps.example/m")["saved_at"].startswith("2017-07-14")

    edited = find(library, "https://gaps.example/edited")["subject_id"]
    library.api.patch(f"/v1/links/{edited}", {"add_tags": ["later"]})
    marked = find(library, "https://gaps.example/marked")["subject_id"]
    library.api.post("/v1/events", {"event_type": "annotation.added",
                                    "payload": {"link_subject_id": marked, "note": "Mine"}})
    assert withdraw(library, report, "undo")["links"] == 4
    assert find(library, "https://gaps.example/") == before
    assert find(library, "https://gaps.example/m") is None
    assert find(library, "https://gaps.example/edited")["tags"] == ["later"]
    assert find(library, "https://gaps.example/marked")["title"] == "Annotated since"
    assert withdraw(library, report, "undo")["links"] == 0

    for _ in range(2):
        report = send(library, file)
        assert counts(report) == (1, 3, 0, 0)
        assert find(library, "https://gaps.example/m")["title"] == "Microseconds"
        assert counts(send(library, file, status=200)) == (0, 0, 4, 0)
        withdraw(library, report, "undo")


def test_undoing_one_import_leaves_another(library):
    first = send(library, "url,tags\nhttps://both.example/,one\n")
    send(library, "url,tags\nhttps://both.example/,two\n")
    withdraw(library, first, "undo")
    assert find(library, "https://both.example/")["tags"] == ["two"]


def test_a_forgotten_link_can_be_imported_again(library):
    file = "https://forgotten.example/ | Title\n"
    send(library, file)
    subject_id = find(library, "https://forgotten.example/")["subject_id"]
    library.cli("forget", "--yes", subject_id)
    assert find(library, "https://forgotten.example/") is None
    assert counts(send(library, file)) == (1, 0, 0, 0)
    assert find(library, "https://forgotten.example/")["title"] == "Title"
    assert counts(send(library, file, status=200)) == (0, 0, 1, 0)


def test_a_saved_article_stands_in_for_the_fetch_and_goes_with_an_undo(library):
    library.save("https://saved.example/had")
    file = json.dumps([{"url": f"https://saved.example/{name}", "is_archived": 1, "is_starred": 0,
                        "content": ARTICLE, "annotations": [{"quote": "slowly", "text": "Very"}]}
                       for name in ("had", "new")])
    report = send(library, file)
    assert report["articles"] == 2
    link = library.wait_link(find(library, "https://saved.example/new")["subject_id"])
    assert link["supplied"] and link["archived"] and link["pending"] == []
    assert link["text_content"] == "Moss grows slowly.\nSubscribe now" and "alert" not in link["reading_html"]
    library.wait_link(find(library, "https://saved.example/had")["subject_id"])

    assert withdraw(library, report, "undo") == {"links": 2, "annotations": 2, "removed": 1}
    had = find(library, "https://saved.example/had")
    assert (had["status"], had["text_content"], had["tags"]) == ("new", None, [])
    assert [work["task"] for work in had["pending"]] == ["fetch"]
    assert library.sql("select * from annotations where quote = 'slowly'") == []


def test_archives(library):
    def item(slug):
        return json.dumps([{"slug": slug, "url": f"https://zip.example/{slug}", "savedAt": "2024-01-01"}])

    report = send(library, zipped({
        "x/content/käse.html": ARTICLE, "x/metadata_0_to_20.json": item("käse"),
        "x/metadata_20_to_40.json": item("b"), "x/highlights/b.md": "> One\n\nA note\n\n> Two\n",
        "__MACOSX/x/._metadata_0_to_20.json": "\0", "x/photo.jpg": "\xff"}))
    assert (counts(report), report["articles"]) == ((2, 0, 0, 1), 1)
    assert report["skips"][0]["file"] == "x/photo.jpg"
    assert sorted(library.sql("select quote, note from annotations where quote in ('One', 'Two')")) == [
        ("One", "A note"), ("Two", "")]

    bomb = zipped({"a.txt": "https://bomb.example/\n", "b.txt": " " * (65 << 20)})
    assert "times its size" in send(library, bomb, status=413)["detail"]
    assert "cannot be read" in send(library, bomb[:1000], status=400)["detail"]
    assert find(library, "https://bomb.example/") is None


def test_options(library):
    def file(name):
        return bookmarks(f'<DT><H3>Box</H3><DL><DT><A HREF="https://o.example/{name}" PRIVATE="0">é</A></DL>')

    assert counts(send(library, file("a"), status=200, dry_run="true")) == (1, 0, 0, 0)
    assert "dryrun" in send(library, file("a"), status=400, dryrun="true")["detail"]
    assert find(library, "https://o.example/a") is None

    send(library, file("a"))
    link = find(library, "https://o.example/a")
    assert (link["visibility"], link["tags"], link["pending"][0]["lane"]) == ("private", ["Box"], "bulk")
    send(library, file("b"), keep_visibility="true", fetch="false", folders="false", tag="moved")
    link = find(library, "https://o.example/b")
    assert (link["visibility"], link["tags"], link["pending"]) == ("public", ["moved"], [])

    assert "encoding" in send(library, file("c").encode("cp1252"), status=200)["skips"][0]["reason"]
    assert "encoding" in send(library, file("c").encode("utf-16-le"), status=400)["detail"]
    send(library, file("c").encode("utf-16-le"), encoding="utf-16le")
    assert find(library, "https://o.example/c")["title"] == "é"


def test_progress_is_streamed_and_cancel_drops_the_pending_work(library):
    file = "".join(f"https://many.example/{number}\n" for number in range(2500))
    answer = library.api.post("/v1/imports", body=file, params={"stream": "progress"})
    *progress, last = map(json.loads, answer.text.splitlines())
    assert [line["progress"]["entries"] for line in progress] == [1000, 2000, 2500]
    report = last["report"]
    path = f"/v1/progress/{report['correlation_id']}"
    assert library.api.get(path).json["due"] == 2500

    assert withdraw(library, report, "cancel")["links"] == 2500
    assert library.api.get(path).json["due"] == 0
    assert library.api.get(f"/v1/imports/{report['correlation_id']}").json["state"] == "cancelled"
    assert find(library, "https://many.example/7")["status"] == "new"
    assert counts(send(library, "https://many.example/7")) == (0, 1, 0, 0)
    assert len(find(library, "https://many.example/7")["pending"]) == 1


def test_cancel_stops_an_import_that_is_running(quiet):
    total = 100_000
    file = "".join(f"https://long.example/{number}\n" for number in range(total))
    with ThreadPoolExecutor() as pool:
        running = pool.submit(send, quiet, file)
        [listed] = wait_for(lambda: quiet.api.get("/v1/imports").json["items"], "the import to start")
        assert listed["state"] == "unfinished"
        dropped = withdraw(quiet, listed, "cancel")["links"]
        report = running.result()
    assert report["cancelled"] and 0 < report["new"] == report["entries"] == dropped < total
    assert quiet.sql("select count(*) from links") == [(dropped,)] and quiet.sql("select * from work") == []
    [listed] = quiet.api.get("/v1/imports").json["items"]
    assert (listed["state"], listed["new"]) == ("cancelled", dropped)

    assert counts(send(quiet, f"https://long.example/0\nhttps://long.example/{total - 1}\n")) == (1, 1, 0, 0)
    assert len(quiet.sql("select * from work")) == 2


def test_outages(quiet):
    with quiet.paused("materializer"):
        answer = quiet.api.post("/v1/imports", body="https://late.example/",
                                headers={"Prefer": "respond-async"})
        assert answer.status == 202
    wait_for(lambda: find(quiet, "https://late.example/"), "the link")
    with quiet.paused("nats"):
        send(quiet, "https://lost.example/", status=503)


def test_imported_links_are_fetched(stack, site):
    url = site.add("/moss", "<title>All about moss</title>" + ARTICLE)
    send(stack, f"title,url,time_added,tags,status\n{url},{url},1500000000,,unread\n")
    assert stack.wait_link(find(stack, url)["subject_id"])["title"] == "All about moss"


def test_the_command(library, tmp_path):
    file = tmp_path / "tabs.txt"
    file.write_text("https://cli.example/ | \x1b[2JTitle\nabout:blank\n")
    first = library.cli("import", "--verbose", str(file)).stdout
    assert "1 new, 0 merged, 0 unchanged, 1 skipped" in first and "skipped line 2" in first
    assert "\x1b" not in first
    assert "imported before" in library.cli("import", "-", input=file.read_text()).stdout
    assert "No such file" in library.cli("import", str(tmp_path / "none"), status=1).stderr

    import_id, *_, name = library.cli("import", "--list").stdout.splitlines()[0].split()
    assert name == "tabs.txt" and import_id in first
    library.cli("import", "--undo", import_id)
    assert find(library, "https://cli.example/") is None
    assert "no import" in library.cli("import", "--undo", "nonsense", status=1).stderr


def test_the_command_minds_its_file(library, tmp_path):
    def run(*args, **streams):
        return subprocess.run([BIN / "lifestream", "import", "--dry-run", *args], stdout=subprocess.PIPE, timeout=60,
                              env=clean_environment({"LIFESTREAM_DATA": library.data}), **streams)

    file = tmp_path / "\x1b[2Jtabs.txt"
    with file.open("w") as unreadable:
        unreadable.write("https://named.example/\n")
        assert b"reading the file" in run("-", stdin=unreadable, stderr=subprocess.PIPE).stderr

    ours, theirs = pty.openpty()
    assert run(file, stderr=theirs).returncode == 0
    os.close(theirs)
    progress = b""
    while b"tabs.txt" not in progress:
        progress += os.read(ours, 4096)
    os.close(ours)
    assert b"\x1b[2J" not in progress


def test_the_report_names_what_is_left_out(library, tmp_path):
    sheet = tmp_path / "sheet.txt"
    sheet.write_text("Link\tComments\tDate\tRating\tEmpty\r\n"
                     "https://sheet.example/1\tKäse\t2/3/2020\t\t\r\n"
                     "https://sheet.example/2\t\t23/3/2020\t5\t\r\n", encoding="utf-16")
    assert send(library, sheet.read_bytes(), status=200, dry_run="true")["left_out"] == {"columns": ["Rating"]}
    assert "  columns left out: Rating\n" in library.cli("import", str(sheet)).stdout
    link = find(library, "https://sheet.example/1")
    assert (link["note"], link["saved_at"][:10]) == ("Käse", "2020-03-02")


@pytest.mark.parametrize("file", [zipped({"[Content_Types].xml": "<Types/>", "xl/workbook.xml": "<workbook/>"}),
                                  zipped({"content.xml": "<a/>", "META-INF/manifest.xml": "<a/>"}),
                                  bytes.fromhex("d0cf11e0a1b11ae1")], ids=["xlsx", "ods", "xls"])
def test_a_spreadsheet_is_to_be_saved_as_csv(library, file):
    assert "as CSV" in send(library, file, status=400)["detail"]


def test_readecks_zip_brings_articles_and_highlights(library):
    def info(name, **fields):
        return json.dumps({
            "ID": 1, "UID": name, "UserID": 1, "Created": "2021-05-06T07:08:09.123+02:00",
            "Updated": "2022-01-01T00:00:00Z", "State": 0, "URL": f"https://readeck.example/{name}",
            "InitialURL": f"https://readeck.example/{name}", "Title": "Moss", "Domain": "readeck.example",
            "Site": "readeck.example", "SiteName": "", "Published": None, "Authors": None, "Lang": "en",
            "TextDirection": "ltr", "DocumentType": "article", "Description": "", "Text": "", "WordCount": 3,
            "Duration": 0, "Embed": "", "FilePath": "", "Files": {}, "Errors": None, "Labels": None,
            "ReadProgress": 0, "ReadAnchor": "", "IsArchived": False, "IsMarked": False, "Annotations": None,
            "Links": None, **fields}) + "\n"

    highlight = {"id": "h", "start_selector": "p[1]", "start_offset": 11, "end_selector": "p[1]", "end_offset": 17,
                 "color": "yellow", "created": "2021-05-07T00:00:00Z", "text": "slowly", "note": "Very"}
    report = send(library, zipped({
        "bookmarks/a/info.json": info("a", Labels=["green"], IsMarked=True, ReadProgress=100, Annotations=[highlight],
                                      Files={"article": {"name": "index.html", "type": "text/html"}}),
        "bookmarks/a/container/index.html": ARTICLE + '<img alt="Moss" src="./_resources/moss.jpg">',
        "bookmarks/a/container/_resources/moss.jpg": b"\xff\xd8",
        "bookmarks/a/container/log": "https://readeck.example/only-logged",
        "bookmarks/b/info.json": info("b", IsArchived=True),
        "data.json": json.dumps({"Info": {"Date": "2025-01-01T00:00:00Z", "Version": "1", "ReadeckVersion": "0.20.0"},
                                 "Users": [], "Tokens": [], "BookmarkCollections": [{"Name": "Long reads"}],
                                 "Bookmarks": [{"UID": "a", "UserID": 1}, {"UID": "b", "UserID": 1}]}),
    }))
    assert (report["format"], counts(report), report["articles"]) == ("readeck-zip", (2, 0, 0, 0), 1)
    assert (report["left_out"]["collections"], report["left_out"]["files"]) == (["Long reads"], ["pictures"])
    link = find(library, "https://readeck.example/a")
    assert (link["user_tags"], link["pinned"], link["read"]) == (["green"], True, True)
    assert link["saved_at"].startswith("2021-05-06T05:08:09") and "Moss grows slowly" in link["text_content"]
    assert "_resources" not in json.dumps(link)
    annotations = library.sql("select quote, note from annotations where link_subject_id = %s", link["subject_id"])
    assert [tuple(row) for row in annotations] == [("slowly", "Very")]
    assert find(library, "https://readeck.example/b")["archived"]


def test_importing_again_with_visibility_shares_only_what_the_file_holds(library):
    changes = {"plain": {"read": True}, "hidden": {"visibility": "private"}, "titled": {"title": "Mine"},
               "described": {"description": "Mine"}, "tagged": {"add_tags": ["mine"]}}
    urls = {name: f"https://again.example/{name}" for name in [*changes, "had", "twice"]}
    file = f"url,title,tags,visibility\n{urls['twice']},Theirs,old,private\n" + "".join(
        f"{url},Theirs,old,public\n" for url in urls.values())
    send(library, f"url,title\n{urls['had']},Theirs\n")
    assert send(library, file)["kept_private"] == 5
    library.api.patch(f"/v1/links/{find(library, urls['hidden'])['subject_id']}", {"visibility": "public"})
    for name, change in changes.items():
        library.api.patch(f"/v1/links/{find(library, urls[name])['subject_id']}", change)

    def shared():
        return [name for name, url in urls.items() if find(library, url)["visibility"] != "private"]

    assert send(library, file, status=200)["kept_private"] == 1
    for _ in range(2):
        report = send(library, file, keep_visibility="true")
        assert (report["shared"], report["warned"], shared()) == (1, 5, ["plain"])
        assert send(library, file, status=200)["kept_private"] == 0
        assert withdraw(library, report, "undo")["removed"] == 0
        assert shared() == []


def test_ones_own_export_is_shared_by_a_second_import(library, quiet):
    for visibility in "public", "unlisted", "private":
        link = library.save(f"https://own.example/{visibility}", html=ARTICLE, title="Mine", tags=["own"])
        library.wait_link(link)
        library.api.patch(f"/v1/links/{link}", {"visibility": visibility, "description": "Why", "approved": True})
    export = library.api.get("/v1/export", params={"q": "site:own.example"}).body
    assert send(quiet, export)["kept_private"] == 2
    assert send(quiet, export, keep_visibility="true")["shared"] == 2
    for visibility in "public", "unlisted", "private":
        here, there = (find(stack, f"https://own.example/{visibility}") for stack in (quiet, library))
        for key in "visibility", "needs_approval", "tags", "description":
            assert here[key] == there[key], key
