"""The store of files: serving, forgetting, checking, and backups."""
import hashlib
import json
import os
import shutil
import time
import uuid
from http.client import IncompleteRead
from pathlib import Path

import pytest

from harness import run_cli, wait_for
from mock_s3 import S3
from storing import back_up, doctor, forget, round_trip, upload, wait_erased

OTHERS = ["fetcher", "enricher", "searcher"]
DAYS_AGO = (time.time() - 2 * 86400,) * 2


@pytest.fixture(scope="module")
def stack(make_module_stack):
    return make_module_stack(without=OTHERS)


def stored(stack, key):
    return stack.data / "files" / key


def plant(stack, key, body=b"", times=None):
    path = stored(stack, key)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(body)
    os.utime(path, times)
    return path


def name_as(stack, role, file):
    """Has a new link name the same bytes, as an agent would."""
    link = stack.save(f"http://127.0.0.1:1/{uuid.uuid4()}", skip_fetch=True)
    part = {"sha256": file.sha256, "media_type": "image/png", "size": len(file.body), "role": role}
    answer = stack.api.post("/v1/events", {"event_type": "content.fetched", "subject_id": link,
                                           "payload": {"outcome": "ok", "sources": [{"file": part}]}})
    assert answer.status == 201, answer
    return link


def share(stack, subject_id, visibility="public"):
    assert stack.api.patch(f"/v1/links/{subject_id}", {"visibility": visibility}).status == 200


def test_a_file_is_served_whole_in_ranges_and_from_the_cache(stack):
    file = upload(stack, 'Größe "1".pdf', b"%PDF-1.4\n" + os.urandom(3000))
    whole = stack.api.get(file.url)
    assert (whole.body, whole.headers["Content-Type"]) == (file.body, "application/pdf")
    assert whole.headers["Content-Disposition"].endswith("filename*=UTF-8''Gr%C3%B6%C3%9Fe%20%221%22.pdf")
    assert whole.headers.get_all("Cache-Control") == ["private, max-age=31536000, immutable"]
    assert stack.api.request("HEAD", file.url).headers["Content-Length"] == "3009"
    assert stack.api.get(file.url, headers={"If-None-Match": whole.headers["ETag"]}).status == 304

    part = stack.api.get(file.url, headers={"Range": "bytes=-9", "If-Range": whole.headers["ETag"]})
    assert (part.status, part.body, part.headers["Content-Range"]) == (206, file.body[-9:], "bytes 3000-3008/3009")
    assert stack.api.get(file.url, headers={"Range": "bytes=-9", "If-Range": '"other"'}).body == file.body
    assert stack.api.get(file.url, headers={"Range": "bytes=3009-"}).status == 416
    for name in "0" * 64, "holds", file.sha256.upper():
        assert stack.api.get(f"/v1/files/{name}").status == 404


def test_visitors_get_only_the_upload_of_a_shared_entry(stack):
    file = upload(stack)
    saver = stack.api.post("/v1/tokens", {"name": "saver", "scope": "save"}).json["token"]
    for role in "source", "picture":
        share(stack, name_as(stack, role, file))
    assert stack.api.get(file.url, token=None).body == stack.api.get("/v1/files/" + "0" * 64, token=None).body
    assert [stack.api.get(file.url, token=token).status for token in (None, "wrong", saver)] == [401, 401, 403]

    share(stack, file.id, "unlisted")
    answer = stack.api.get(file.url, token=None)
    assert (answer.body, answer.headers["Cache-Control"]) == (file.body, "private, no-cache")
    stack.api.delete(f"/v1/links/{file.id}")
    assert stack.api.get(file.url, token=None, headers={"If-None-Match": answer.headers["ETag"]}).status == 401
    assert stack.api.get(file.url).status == 200


def test_a_file_shows_in_the_app_and_never_runs_as_it(stack, page):
    script = "<script>localStorage.ran = 1</script>"
    drawing = f'<svg xmlns="http://www.w3.org/2000/svg" width="7" height="7">{script}</svg>'
    svg = upload(stack, "a.svg", drawing.encode())
    others = [upload(stack, "a.html", f"<!doctype html>{script}".encode()), upload(stack, "a.txt", script.encode()),
              upload(stack, "a.js", b"localStorage.ran = 1")]
    page.driver.execute_cdp_cmd("Browser.setDownloadBehavior", {"behavior": "deny"})
    assert page.run("const image = new Image(); image.src = arguments[0];"
                    "return image.decode().then(() => image.naturalWidth)", svg.url) == 7
    assert page.run("return import(arguments[0]).then(() => 'ran', () => 'refused')", others[2].url) == "refused"
    for file in svg, *others:
        assert stack.api.get(file.url).headers["Content-Security-Policy"].startswith("sandbox;")
        page.visit(file.url)
    page.visit("/")
    page.find(".shell")
    assert page.run("return localStorage.ran ?? null") is None
    page.errors()  # the refusals


def test_forget_spares_what_another_names_or_is_about_to(stack):
    named, held = upload(stack), upload(stack)
    other = name_as(stack, "picture", named)
    hold = plant(stack, f"holds/{held.sha256}.{uuid.uuid4()}")
    forget(stack, named.id)
    forget(stack, held.id)
    wait_for(lambda: "stored again" in stack.cli("status", status=None).stdout, "status to tell of the hold")
    assert stack.api.get(held.url).status == 404

    last = name_as(stack, "picture", held)
    hold.unlink()
    wait_erased(stack)
    assert [stack.api.get(file.url).body for file in (named, held)] == [named.body, held.body]

    # One that its process never let go of, and a crash before the erasure is done.
    hold = plant(stack, hold.relative_to(stack.data / "files"))
    forget(stack, other)
    forget(stack, last)
    stack.kill("materializer")
    os.utime(hold, DAYS_AGO)
    wait_erased(stack)
    assert not stored(stack, named.key).exists() and not stored(stack, held.key).exists()
    assert stack.api.get(upload(stack, body=held.body).url).body == held.body


def test_only_files_that_were_never_named_are_swept(stack):
    def stray(noted_at):
        body = os.urandom(20)
        name = hashlib.sha256(body).hexdigest()
        if noted_at:
            plant(stack, f"holds/{name}.new", times=noted_at)
        return plant(stack, f"{name[:2]}/{name}", body, DAYS_AGO)

    stack.sql("update migrations set applied_at = now() - interval '3 days'")
    named = upload(stack)
    wait_for(lambda: not list(stored(stack, "holds").glob(named.sha256 + "*")), "the hold to end")
    before_the_ledger = (time.time() - 4 * 86400,) * 2
    kept = [stray(None), stray((time.time(),) * 2), stray(before_the_ledger), stored(stack, named.key)]
    gone = [stray(DAYS_AGO), plant(stack, f"holds/{named.sha256}.new", times=DAYS_AGO),
            plant(stack, "incoming/lifestream-abcdef", b"half", DAYS_AGO)]
    stack.kill("materializer")
    wait_for(lambda: not any(path.exists() for path in gone), "the sweep")
    wait_erased(stack)
    assert all(path.exists() for path in kept)


def test_a_lost_file_is_reported_hurts_nothing_and_comes_back(stack, tmp_path):
    missing, damaged, large = upload(stack), upload(stack), upload(stack, body=b"\0" + os.urandom(3 << 20))
    back_up(stack, tmp_path / "good.backup")
    stored(stack, missing.key).unlink()
    for file in damaged, large:
        stored(stack, file.key).write_bytes(b"\1" + file.body[1:])

    finding = doctor(stack)
    assert not finding["ok"] and "1 missing and 2 damaged" in finding["detail"] and missing.id in finding["detail"]
    assert "1 missing and 0 damaged" in doctor(stack, "--quick")["detail"]
    assert [stack.api.get(file.url).status for file in (missing, damaged)] == [404, 404]
    with pytest.raises(IncompleteRead):
        stack.api.get(large.url)
    assert stack.api.get(f"/v1/links/{missing.id}").json["files"][0]["sha256"] == missing.sha256
    for place in tmp_path / "poor.backup", tmp_path:
        assert back_up(stack, place)["files_lost"] == 3
    assert "lacks 3 of" in run_cli("recover", "--check", tmp_path / "poor.backup", status=1).stderr
    assert stack.api.request("PUT", f"/v1/store/{missing.sha256}", body=b"other bytes").status == 400

    assert json.loads(stack.cli("recover", "--json", tmp_path / "good.backup").stdout)["files_added"] == 3
    assert doctor(stack)["ok"] and stack.api.get(large.url).body == large.body


def test_a_folder_of_backups_copies_a_file_once_and_loses_it_with_its_events(stack, tmp_path):
    kept, forgotten = upload(stack), upload(stack)
    first = Path(back_up(stack, tmp_path)["file"]).rename(tmp_path / "mine.backup")
    copies = tmp_path / "lifestream-files"
    copied = (copies / kept.key).stat().st_ino
    forget(stack, forgotten.id)
    wait_erased(stack)

    stack.cli("recover", "--yes", first)
    assert not stored(stack, forgotten.key).exists()
    back_up(stack, tmp_path)
    assert (copies / forgotten.key).exists()
    first.unlink()
    newest = back_up(stack, tmp_path)["file"]
    assert not (copies / forgotten.key).exists() and (copies / kept.key).stat().st_ino == copied

    run_cli("recover", "--check", newest)
    shutil.rmtree(stack.data / "files")
    stack.cli("recover", newest)
    assert doctor(stack)["ok"] and stack.api.get(kept.url).body == kept.body


def test_a_bucket_takes_a_backup_and_does_all_that_a_folder_does(stack, make_stack, tmp_path):
    old = upload(stack)
    back_up(stack, tmp_path / "moved.backup")
    with S3() as s3:
        there = make_stack(s3.settings, without=OTHERS)
        wait_for(lambda: there.api.post("/v1/recover", body=iter([(tmp_path / "moved.backup").read_bytes()]),
                                        params={"confirm": "true"}).status == 200, "the backup to load")
        assert there.api.get(old.url).body == old.body

        refused = set()
        s3.refuses = lambda request: request.method not in refused and not refused.add(request.method)
        kept, forgotten = round_trip(there, tmp_path)
        assert s3.objects[f"mine/{kept.key}"][0] == kept.body and f"mine/{forgotten.key}" not in s3.objects
        assert not (there.data / "files").exists()

        # The hold that counts is on the second page of the listing.
        for ending, written in ("0", 1), ("1", 1), ("z", time.time()):
            s3.objects[f"mine/holds/{old.sha256}.{ending}"] = b"", written
        forget(there, old.id)
        wait_for(lambda: there.sql("select from doomed_files where obstacle like '%stored again%'"), "the hold")
        assert f"mine/{old.key}" in s3.objects

        s3.refuses = lambda request: True
        assert there.api.get(kept.url).status == there.api.post("/v1/files?name=a", body=b"a").status == 503
        assert "reduce your request rate" in doctor(there)["detail"]
        there.save("http://127.0.0.1:1/meanwhile")
        s3.shutdown()


def test_a_page_that_does_not_count_is_kept_but_not_shown(stack, tmp_path):
    def send(url):
        html = f"<title>Sent</title><article><p>{url} {'Moss grows on the north wall. ' * 40}</p></article>"
        answer = stack.api.post("/v1/links", {"url": url, "html": html}, token=token)
        return stack.stored(answer).json["subject_id"]

    def roles(link, **params):
        return [file["role"] for file in stack.api.get(f"/v1/links/{link}", params=params).json["files"]]

    token = stack.api.post("/v1/tokens", {"name": "sender", "scope": "save"}).json["token"]
    stack.save("https://example.com/had")
    had, new = send("https://example.com/had"), send("https://example.com/new")
    wait_for(lambda: len(stack.sql("select from subject_files where subject_id in (%s, %s)", had, new)) == 2)
    assert (roles(had), roles(had, as_of="2100-01-01"), roles(new)) == ([], [], ["source"])
    (sha256,), = stack.sql("select sha256 from subject_files where subject_id = %s", had)
    back_up(stack, tmp_path / "whole.backup")
    assert f"file {sha256} ".encode() in (tmp_path / "whole.backup").read_bytes()
