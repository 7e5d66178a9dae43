"""The web app's settings and timeline say what is so."""
import pytest
from harness.browser import Keys
from library import emit
from mock_model import Library, error, tagged
from storing import upload


@pytest.fixture(scope="module")
def library(make_module_stack):
    library = Library(make_module_stack)
    yield library
    library.close()


@pytest.fixture(scope="module")
def stack(library):
    return library.stack


def choose(page, *files):
    page.click("label", "Fetch the pages")
    page.driver.find_element("css selector", "[type=file]").send_keys("\n".join(map(str, files)))


def test_an_import_offers_to_keep_links_shared_and_its_undo_counts_what_goes(stack, page, nowhere, word, tmp_path):
    file = tmp_path / "mine.csv"
    file.write_text(f"url,tags,visibility\n{nowhere}{word}/1,{word},public\n{nowhere}{word}/2,{word},private\n")

    def links():
        return sorted(stack.api.get("/v1/links", params={"tag": word}).json["items"], key=lambda link: link["url"])

    page.go("/settings/import")
    choose(page, file)
    page.find(".report .notice", "1 link that the file shares is private here")
    page.click("button", "Keep them shared")
    page.find(".report", "1 link shared")
    assert [link["visibility"] for link in links()] == ["public", "private"]

    page.click(".rows li:nth-child(2) button", "Undo")
    page.find("dialog h2", "mine.csv")
    page.click("dialog button", "Undo the import")
    page.find(".toast", "Undid the import of “mine.csv” · 1 link removed · 1 stays")
    assert len(links()) == 1


def test_a_reload_names_the_files_that_it_dropped(stack, page, nowhere, word, tmp_path):
    files = [tmp_path / name for name in ("first.txt", "second.txt")]
    for file in files:
        file.write_text(f"{nowhere}{word}/{file.stem}\n")
    page.visit("/settings/import")
    with stack.paused("materializer"):
        choose(page, *files)
        page.wait_texts(".report h2", ["second.txt", "first.txt"])
        assert page.run("return !dispatchEvent(new Event('beforeunload', {cancelable: true}))")
        page.driver.refresh()
        page.find(".problem", "not imported: first.txt, second.txt.")


def test_an_export_says_why_it_failed_and_the_backup_is_offered(page, keep, tmp_path):
    keep(title="Exported")
    page.driver.execute_cdp_cmd("Browser.setDownloadBehavior", {"behavior": "allow", "downloadPath": str(tmp_path)})
    page.go("/settings/export")
    page.fill("[data-ref=queryInput]", "before:soon")
    page.click("button", "Download as CSV")
    assert page.find(".problem").text.startswith("before: and after: take a date")
    assert all("400" in message for message in page.errors())

    page.fill("[data-ref=queryInput]")
    page.click("button", "Download as CSV")
    page.wait(lambda: any("Exported" in file.read_text() for file in tmp_path.glob("*.csv")))
    page.click("button", "Download as a backup")
    page.wait(lambda: any(b"Exported" in file.read_bytes() for file in tmp_path.glob("*.backup")))
    assert page.all(".problem") == []


def test_a_merge_by_another_spelling_is_announced_and_can_be_undone(page, keep, word):
    keep(tags=[f"{word} learning"])
    keep(tags=[f"{word}ml"])
    page.go("/settings/tags")
    page.fill("main [data-ref=findInput]", word)
    page.wait_texts(".rows strong", [f"{word} learning", f"{word}ml"])
    page.click(".rows li:nth-child(2) button")
    page.fill("dialog input", f"{word}-Learning")
    page.find("dialog", f"This merges it with “{word} learning”")
    page.press(Keys.ENTER)
    page.find(".rows li", "2 links")
    page.find(".toast", "Merged")
    page.click(".toast button", "Undo")
    page.wait_texts(".rows strong", [f"{word} learning", f"{word}ml"])
    page.go("/timeline/events?subject=tags")
    page.find(".event", "Undid a rename")
    assert page.all(".event", "id:") == []


def test_the_timeline_has_words_for_reading_and_undoing(stack, page, keep):
    link = keep()
    stack.api.request("PUT", f"/v1/links/{link}/place", {"progress": 0.4, "text": "a damp wall"})
    change = stack.api.patch(f"/v1/links/{link}", {"pinned": True}).headers["Lifestream-Change"]
    stack.api.post(f"/v1/changes/{change}/undo")
    page.go("/timeline/events?subject=link")
    page.find(".event", " · 40%")
    assert page.find(".event .what", "Undid").text.startswith("Undid a change 127.0.0.1")


def test_a_todo_is_overdue_by_the_local_day_on_show(stack, page, word):
    emit(stack, "item.created", at="2020-03-01T12:00:00Z", external_id=word, title=word, due_at="2020-03-10T20:00:00Z")
    page.driver.execute_cdp_cmd("Emulation.setTimezoneOverride", {"timezoneId": "Asia/Tokyo"})
    try:
        for day, overdue in ("", True), ("2020-03-11", False), ("2020-03-12", True), ("2020-03-05", False):
            page.go(f"/timeline/todos?on={day}")
            page.find(".todo:has(.problem)" if overdue else ".todo:not(:has(.problem))", word)
    finally:
        page.driver.execute_cdp_cmd("Emulation.setTimezoneOverride", {"timezoneId": ""})


def test_health_shows_the_models_failures_and_retries_them(library, page):
    library.answer = error(400, "Not this one")
    link = library.save()
    library.failure(link)
    page.go("/settings/health")
    page.find(".lamp.failed", "Failed on 1 link")
    page.find(".rows li", "Asking the model1 failed")
    library.answer = tagged("moss")
    page.click("button", "Retry failed links")
    page.find(".toast", "Tagging 1 link again")
    library.result(link)

    library.answer = error(503, "Overloaded")
    library.save()
    page.find(".lamp.failed", "Not available")
    page.find(".rows li", "Asking the model1 waiting")


def test_health_shows_files_that_wait_to_be_erased(stack, page):
    sent = upload(stack)
    hold = stack.data / "files" / "holds" / f"{sent.sha256}.job"
    hold.parent.mkdir(exist_ok=True)
    hold.touch()
    with stack.no_scrubbing():
        stack.api.post("/v1/forget", {"subject_id": sent.id})
        page.go("/settings/health")
        page.find(".rows li:has(.lamp.failed)", "Erasing files1 file still in the store")
        page.find(".rows li", "ForgettingErased, but still")
    hold.unlink()


def test_health_claims_nothing_of_what_does_not_answer(stack, page):
    with stack.paused("enricher"):
        page.visit("/settings/health")
        page.find(".rows li", "Asking the modelThe enricher is not answering")
        assert page.all(".rows li", "No model") == []
    with stack.paused("postgres"):
        page.find(".rows li", "Not known while PostgreSQL is not answering")
        assert page.all(".rows li", "Nothing waiting") == []
    page.wait_gone(".rows li", "Not known")
