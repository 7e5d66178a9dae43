"""Notes and uploaded files, as entries of the library."""
import csv
import hashlib
import io
import zipfile

import pytest
from fetching import payloads, pdf
from harness import wait_for

PROSE = "The boiler in the cellar must be serviced before the winter, and the engineer comes on Mondays. " * 4


@pytest.fixture(scope="module")
def server(make_module_stack):
    return make_module_stack()


def write(server, text, **fields):
    answer = server.api.post("/v1/notes", {"text": text, **fields})
    assert answer.status == 201, answer
    return answer.json["subject_id"]


def upload(server, name, body, status=201, token=..., headers=None, **params):
    answer = server.api.post("/v1/files", body=body, params={"name": name, **params}, token=token, headers=headers)
    assert answer.status == status, answer
    return answer.json


def entry(server, subject_id, **params):
    return server.api.get(f"/v1/links/{subject_id}", params=params).json


def found(server, q, path="/v1/links", **params):
    answer = server.api.get(path, params={"q": q, **params})
    assert answer.status == 200, answer
    return [item["subject_id"] for item in answer.json["items"]]


def undo(server, change):
    assert server.api.post(f"/v1/changes/{change}/undo").status < 300


def test_a_note_is_found_edited_undone_and_forgotten(server, word):
    text = f"# Boiler\n\nSee [[House|home]] <script>x</script> **{word}**\n\n{PROSE}"
    note = write(server, text, tags=["house"])
    shown = entry(server, note)
    assert (shown["kind"], shown["url"], shown["title"]) == ("note", f"/read/{note}", "Boiler")
    assert shown["text_content"] == text
    assert shown["reading_html"].startswith(
        f"<p>See [[House|home]] &lt;script&gt;x&lt;/script&gt; <strong>{word}</strong></p>")
    assert found(server, f"{word} type:note #house") == found(server, word, "/v1/search", kind="note") == [note]
    assert found(server, f"{word} type:link") == found(server, word, "/v1/search", kind="link,file") == []
    before = server.wait_link(note)
    assert "boiler" in before["summary_short"]

    edit = server.api.patch(f"/v1/links/{note}", {"text": f"Quince jam\n{word}x"})
    assert (edit.json["title"], edit.json["reading_html"]) == ("Quince jam", f"<p>Quince jam<br>\n{word}x</p>\n")
    assert found(server, f"{word} boiler") == []
    assert entry(server, note, as_of=before["modified_at"])["reading_html"] == before["reading_html"]
    undo(server, edit.headers["Lifestream-Change"])
    after = entry(server, note)
    assert (after["text_content"], after["summary_short"]) == (text, before["summary_short"])

    assert server.api.post("/v1/redo", {"task": "fetch", "subject_ids": [note]}).status < 300
    assert "fetch" not in [work["task"] for work in entry(server, note)["pending"]]
    assert server.api.delete(f"/v1/links/{note}").status == 204
    assert found(server, f"{word} is:trashed") == [note]
    assert server.api.post("/v1/forget", {"subject_id": note}).status < 300
    wait_for(lambda: not server.sql("select from events where payload::text like %s", f"%{word}%"), "the erasing")


def test_keys_scopes_and_bad_input(server, word):
    saver = server.api.post("/v1/tokens", {"name": word, "scope": "save"}).json["token"]

    def post(body, key=None):
        return server.api.post("/v1/notes", body, token=saver, headers={"Idempotency-Key": key} if key else None)

    first, again, other = post({"text": word}, "1"), post({"text": word}, "1"), post({"text": word})
    assert first.json == again.json and first.json["subject_id"] != other.json["subject_id"]
    assert post({"text": "another"}, "1").status == 422
    undo(server, other.json["correlation_id"])
    assert found(server, word) == [first.json["subject_id"]]
    for body, status in (({}, 400), ({"text": " \n"}, 400), ({"text": ["x"]}, 400), ({"text": "x" * 500_001}, 413),
                         ({"text": "x", "visibility": "public"}, 403)):
        assert post(body).status == status, body.keys()

    key = {"Idempotency-Key": "2"}
    receipt = upload(server, "a", b"\0" + word.encode(), token=saver, headers=key)
    assert upload(server, "a", b"\0" + word.encode(), token=saver, headers=key) == receipt
    upload(server, "a", b"\0other", 422, token=saver, headers=key)
    upload(server, "", b"\0", 400)
    upload(server, "a", b"", 400)
    upload(server, "a", b"\0", 400, headers={"Content-Type": "multipart/form-data; boundary=x"})
    upload(server, "a", None, 413, headers={"Content-Length": str(200 * 2 ** 20 + 1)})
    assert server.api.patch(f"/v1/links/{receipt['subject_id']}", {"text": "x"}).status == 400


def test_the_same_file_twice_is_one_entry(server, word):
    body = b"\0\1" + word.encode()
    first = upload(server, f"../{word}.bin", body, tag=["one"])
    server.api.delete(f"/v1/links/{first['subject_id']}")
    assert upload(server, "copy", body, tag=["two"], note="Again")["subject_id"] == first["subject_id"]
    shown = server.wait_link(first["subject_id"])
    assert (shown["kind"], shown["title"], shown["file_size"]) == ("file", f"{word}.bin", len(body))
    assert (shown["user_tags"], shown["note"], shown["trashed"]) == (["one", "two"], "Again", False)
    assert [(file["sha256"], file["role"]) for file in shown["files"]] == [(hashlib.sha256(body).hexdigest(), "upload")]
    assert found(server, f"{word} type:file") == [first["subject_id"]]


def test_the_text_of_a_file_is_read(server, word):
    def read(name, body):
        subject_id = upload(server, name, body)["subject_id"]
        return wait_for(lambda: (shown := entry(server, subject_id)) and not shown["pending"] and shown, name)

    shown = read("warranty", pdf(f"The boiler {word} is covered for ten years.".encode()))
    assert (shown["title"], shown["media_type"], shown["status"]) == ("warranty", "application/pdf", "enriched")
    assert found(server, f"{word} type:pdf") == [shown["subject_id"]]
    assert server.api.post("/v1/redo", {"task": "extract", "subject_ids": [shown["subject_id"]]}).json["links"] == 1
    wait_for(lambda: not entry(server, shown["subject_id"])["pending"], "the second reading")
    assert [payload["outcome"] for payload in payloads(server, shown["subject_id"], "extraction.completed")] == [
        "changed", "same"]

    damaged = read("damaged.pdf", b"%PDF-1.4 " + word.encode())
    assert damaged["fetch_error"] and damaged["status"] == "enriched"
    assert found(server, "is:failed type:file") == []


def test_linkding_and_bookmark_files_have_only_links(server, word):
    write(server, "A note", tags=[f"{word}-own", f"{word}-both"], visibility="public")
    upload(server, "a", b"\0\2" + word.encode(), tag=[f"{word}-own"])
    for n in range(2):
        server.save(f"http://127.0.0.1:9/{word}/{n}", tags=[f"{word}-both"], skip_fetch=True)
    links = server.sql("select url from links where kind = 'link' and not trashed")
    assert server.api.get("/api/bookmarks/", params={"limit": 1}).json["count"] == len(links)
    assert {item["url"] for item in server.api.get("/api/bookmarks/").json["results"]} == {row.url for row in links}
    assert server.api.get("/api/bookmarks/shared/", token=None).json["count"] == 0
    tags = [tag["name"] for tag in server.api.get("/api/tags/", params={"limit": 1000}).json["results"]]
    assert [tag for tag in tags if tag.startswith(f"{word}-")] == [f"{word}-both"]
    assert server.api.get("/v1/export?format=html").text.count("<A HREF") == len(links)


def test_what_visitors_see(server, word):
    note = write(server, f"Plums\n\n{word} [x](javascript:alert(1)) <b>", note="secret", visibility="public")
    path = entry(server, note)["share_url"]
    page = server.api.get(path, token=None).text
    assert f"<p>{word} <a>x</a> &lt;b&gt;</p>" in page and "secret" not in page
    assert f'href="{path}"' in server.api.get("/public", token=None).text
    assert f'href="{server.url}{path}"' in server.api.get("/public/feed.atom", token=None).text

    body = b"\0\3" + word.encode()
    address = f"/v1/files/{hashlib.sha256(body).hexdigest()}"
    file = upload(server, "plan", body)["subject_id"]
    shared = server.api.patch(f"/v1/links/{file}", {"visibility": "unlisted"}).json["share_url"]
    assert f'href="{address}"' in server.api.get(shared, token=None).text
    assert server.api.get(address, token=None).body == body
    server.api.delete(f"/v1/links/{file}")
    assert server.api.get(address, token=None).status in (401, 404)


def test_the_commands(server, word, tmp_path):
    def saved(*args, **options):
        return [line.split()[1] for line in server.cli(*args, **options).stdout.splitlines()]

    [typed], [piped] = saved("note", "Buy", word, "-t", "shop"), saved("note", input=f"# List\n\n\t{word}\n")
    assert server.cli("show", f"/read/{piped}", "--original").stdout == f"# List\n\n\t{word}\n"
    assert saved("note", "--replace", typed, f"Sell {word}") == [typed]
    assert f"Sell {word}\n  note\n" in server.cli("search", word).stdout
    assert "empty" in server.cli("note", input="\n", status=1).stderr

    small, large = tmp_path / "small", tmp_path / "large"
    small.write_text(f"\0{word}")
    with large.open("wb") as file:
        file.truncate(200 * 2 ** 20 + 1)
    url = f"http://127.0.0.1:9/{word}"
    file, link = saved("add", small, url)
    assert server.cli("show", file, "--original").stdout == f"\0{word}"
    listed = server.cli("add", input=f"# A list\n{large}\n{tmp_path}\n\n{url}\r\n{small}\n", status=1)
    assert [line.split()[1] for line in listed.stdout.splitlines()] == [link, file]
    assert "larger than 200 MiB" in listed.stderr and "Is a directory" in listed.stderr


def test_exports_and_imports(server, make_stack, word):
    other = make_stack(without=["fetcher"])
    karakeep = {"bookmarks": [{"createdAt": 1700000000, "title": None, "tags": [word], "lists": [], "note": None,
                               "archived": False, "content": {"type": "text", "text": "Plums\n\n*[[Pears]]*"}}]}
    report = server.api.post("/v1/imports", karakeep).json
    assert (report["new"], server.api.post("/v1/imports", karakeep).json["unchanged"]) == (1, 1)
    [note] = found(server, f"#{word}")
    before = server.wait_link(note)
    body = b"\0\4" + word.encode()
    file = upload(server, "plan", body, tag=[word])["subject_id"]

    def export(format):
        return server.api.get("/v1/export", params={"q": f"#{word}", "format": format})

    rows = csv.DictReader(export("csv").body.decode("utf-8-sig").splitlines())
    assert [(row["kind"], row["url"], row["title"]) for row in rows] == [("file", "", "plan"), ("note", "", "Plums")]
    with zipfile.ZipFile(io.BytesIO(export("markdown").body)) as folder:
        _, stored, document = folder.namelist()
        assert "/files/" in stored and folder.read(document).endswith(b"---\n\nPlums\n\n*[[Pears]]*\n")

    lines = export("jsonl").body
    first = other.api.post("/v1/imports", body=lines).json
    assert first["new"] == 1 and 'no bytes of the uploaded file "plan"' in first["skips"][0]["reason"]
    same = ("kind", "title", "tags", "saved_at", "text_content", "summary_short", "status")
    assert [entry(other, note)[key] for key in same] == [before[key] for key in same]
    upload(other, "plan", body)
    second = other.api.post("/v1/imports", body=lines).json
    assert (second["merged"], second["unchanged"], entry(other, file)["user_tags"]) == (1, 1, [word])
    assert other.api.post(f"/v1/imports/{first['correlation_id']}/undo").status == 200
    assert found(other, "type:note") == []
    for mistyped in "warranty.pdf", "plan.md", "./plan":
        assert "No such file" in other.cli("add", mistyped, status=1).stderr
    assert other.api.post("/v1/links", {"url": "warranty.pdf"}).status == 400


def test_a_file_is_read_although_a_crash_took_the_request_for_that(server, word):
    text = f"{PROSE}{word}".encode()
    name = hashlib.sha256(text).hexdigest()
    path = server.data / "files" / name[:2] / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text)
    file = {"sha256": name, "size": len(text), "media_type": "text/plain", "role": "upload", "name": "boiler.txt"}
    answer = server.api.post("/v1/events", {"event_type": "link.uploaded", "payload": {"file": file}})
    server.stored(answer)
    wait_for(lambda: found(server, word) == [answer.json["subject_id"]], "the file's text to be found")
