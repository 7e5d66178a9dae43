"""Sources, versions, and the check for dead links."""
import gzip

import pytest

from fetching import QUICK, article, link, new_host, payloads, pdf, redirect, refetch
from harness import wait_for
from harness.tables import state
from library import count, emit, ids

MOSS = "Moss grows slowly on north walls, where the stone stays damp through the summer."
FERNS = MOSS + " Ferns unroll beside it once the frost has gone."
CASINO = article("Best casino bonus", "Spin our jackpot slots tonight and claim a welcome bonus at roulette.")
PARKED = "<title>moss.example</title><h1>This domain is for sale!</h1><p>Make an offer today.</p>"


@pytest.fixture(scope="module")
def stack(make_module_stack):
    # Silence at two checks is death, however little time lies between them.
    return make_module_stack({**QUICK, "LIFESTREAM_FETCH_RETRY_FOR": "0"})


def unplug(site):
    """Also for the connections that the fetcher keeps open."""
    def hang_up(request):
        raise ConnectionResetError

    site.answer = hang_up
    site.close()


@pytest.fixture
def site(make_site):
    site = make_site(new_host())
    yield site
    unplug(site)


def saved(stack, url, **fields):
    return stack.wait_link(stack.save(url, **fields))["subject_id"]


def versions(stack, subject_id):
    return stack.api.get(f"/v1/links/{subject_id}/versions").json["items"]


def source(stack, subject_id, **params):
    return stack.api.get(f"/v1/links/{subject_id}/source", params=params)


def run(stack, *args):
    return stack.cli(*args).stdout


def check(stack, *subject_ids):
    started = stack.api.post("/v1/checks", {"subject_ids": list(subject_ids)}).json
    path = f"/v1/checks/{started['subject_id']}"
    wait_for(lambda: stack.api.get(path).json.get("finished_at"), "the check")
    return stack.api.get(path).json


def test_sources_are_kept_and_read_again_without_the_site(stack, site):
    legacy = article("Flechten", "Grüne Flechten wachsen langsam auf dem alten Stein im Garten.").encode("latin-1")
    first = article(head='<link rel="next" href="/long?page=2">') + '<a href="/long?page=2">Next page</a>'
    second, paper, supplied = article(text=FERNS), pdf(b"Lichens of the north"), article("Mine")
    site.add("/long?page=2", second)
    links = [saved(stack, site.add("/legacy", legacy, headers={"Content-Type": "text/html; charset=iso-8859-1"})),
             saved(stack, site.add("/long", first)),
             saved(stack, site.add("/paper", paper, headers={"Content-Type": "application/pdf"})),
             saved(stack, site.url("/private"), html=supplied)]
    bare = stack.save(site.url("/bare"), skip_fetch=True)
    asked = len(site.requests)

    assert [source(stack, each).body for each in links] == [legacy, first.encode(), paper, supplied.encode()]
    assert source(stack, links[1], part=2).body == second.encode()
    assert [source(stack, links[1], part=3).status, source(stack, bare).status] == [404, 404]
    assert source(stack, links[0]).headers["Content-Disposition"].startswith("attachment")
    [file] = [file for file in link(stack, links[0])["files"] if file["role"] == "source"]
    stored = stack.data / "files" / file["sha256"][:2] / file["sha256"]
    assert gzip.decompress(stored.read_bytes()) == legacy

    said = run(stack, "redo", "extract", *links, bare)
    assert "4 read the same as before" in said and "1 link has no source" in said
    assert [len(payloads(stack, each)) for each in links] == [1] * 4

    # As an older extractor left it.
    [page] = payloads(stack, links[1])
    emit(stack, "content.fetched", links[1], **page | {"text_content": "Menu", "reading_html": "<p>Menu</p>"})
    assert "1 changed" in run(stack, "redo", "extract", links[1])
    assert link(stack, links[1])["text_content"] == page["text_content"]

    stored.unlink()
    assert "1 could not be read" in run(stack, "redo", "extract", links[0])
    assert "Grüne" in link(stack, links[0])["text_content"]
    assert len(site.requests) == asked


def test_a_version_is_restored_and_that_is_undone(stack, site, word):
    moss = saved(stack, site.add("/moss", article(text=MOSS)))
    refetch(stack, moss)
    site.add("/moss", article(text=f"{FERNS} {word}."))
    refetch(stack, moss)
    new, old = versions(stack, moss)
    assert (new["number"], new["shows"], old["shows"], ids(stack, word)) == (2, True, False, [moss])
    assert "Ferns" not in run(stack, "versions", moss, "1")
    assert "Ferns" not in run(stack, "versions", moss, "1", "--source")

    def summary():
        return wait_for(lambda: not link(stack, moss)["pending"] and link(stack, moss), "the summary")["summary_long"]

    restored = stack.api.post(f"/v1/versions/{old['id']}/restore").json
    assert "Ferns" not in summary() and count(stack, word) == 0
    assert "Ferns" not in stack.api.get("/v1/export", params={"q": f"site:{site.host}"}).text
    assert stack.api.post(f"/v1/changes/{restored['correlation_id']}/undo").status == 200
    assert "Ferns" in summary() and ids(stack, word) == [moss]
    assert "restore version 2" in run(stack, "versions", moss, "1", "--restore")
    assert stack.api.post(f"/v1/versions/{restored['event_id']}/restore").status == 404


def test_the_links_of_an_entry_share_their_versions(stack, site):
    short = saved(stack, redirect(site, "/s", site.add("/moss", article(text=MOSS))))
    site.add("/moss", article(text=FERNS))
    saved(stack, site.url("/moss"))
    wait_for(lambda: len(versions(stack, short)) == 2, "the merged link's own page")
    for number, has_ferns in ("2", True), ("1", False), ("2", True):
        run(stack, "versions", short, number, "--restore")
        assert ("Ferns" in link(stack, short)["text_content"]) == has_ferns


def test_what_takes_an_articles_place_is_held_back(stack, site):
    paths = ["/a", "/b", "/c", "/d", "/e"]
    links = [saved(stack, site.add(path, article(text=f"{MOSS} See {path}."))) for path in paths]
    site.add("/welcome/offer", CASINO)
    site.add("/", article("Home", "Here are the stories that our readers liked best during this week."))
    redirect(site, "/a", "/welcome/offer")
    redirect(site, "/b", "/welcome/offer")
    redirect(site, "/c", "/")
    site.add("/d", PARKED)
    site.add("/e", f"<title>Moss</title><article><p>{MOSS}</p><p>{MOSS} Read on with a subscription.</p></article>")
    assert run(stack, "redo", "fetch", *links).count("keeps its copy") == 5

    for each in links:
        entry = link(stack, each)
        assert (entry["title"], len(entry["members"])) == ("Moss", 1) and "See /" in entry["text_content"]
        assert [version["id"] for version in versions(stack, each)] == [entry["held_version"], entry["version"]]
    assert set(ids(stack, f"is:held site:{site.host}")) == set(links)
    assert set(links) & set(ids(stack, "is:dead")) == set(links[:4])

    run(stack, "versions", links[0], "2", "--restore")
    entry = link(stack, links[0])
    assert (entry["title"], entry["held_back"], entry["dead_since"]) == ("Best casino bonus", None, None)


def test_a_check_records_only_changes(stack, site, make_site):
    other = make_site(new_host())
    paths = ["/well", "/gone", "/sold", "/wall", "/hiccup"]
    links = well, gone, sold, wall, hiccup, silent = [
        saved(stack, url) for url in [*(site.add(path, article()) for path in paths), other.add("/moss", article())]]
    site.add("/gone", status=404)
    site.add("/sold", CASINO)
    site.add("/wall", status=403, headers={"cf-mitigated": "challenge"})
    site.add("/hiccup", status=500)
    unplug(other)

    def states():
        return [[payload["state"] for payload in payloads(stack, each, "link.checked")] for each in links]

    found = check(stack, *links)
    assert [found[key] for key in ("checked", "died", "failing", "unsure")] == [6, 2, 2, 1]
    site.add("/hiccup", article())
    assert "1 newly dead" in run(stack, "check", *links)
    check(stack, *links)
    assert states() == [[], ["dead"], ["dead"], [], ["failing", "alive"], ["failing", "dead"]]
    assert set(links) & set(ids(stack, "is:dead")) == {gone, sold, silent}
    assert MOSS in link(stack, gone)["text_content"] and "Dead since" in run(stack, "show", gone)

    site.add("/gone", article())
    assert check(stack, gone)["revived"] == 1


@pytest.fixture
def phone(page):
    with page.phone():
        yield page


def test_in_the_app(stack, site, phone):
    page = phone

    def press(selector, text):
        """The reader keeps its place, so its bar or a toast may lie over a button."""
        page.wait(lambda: page.run("""const found = [...document.querySelectorAll(arguments[0])]
            .find((each) => each.textContent.includes(arguments[1]));
            found?.click(); return !!found""", selector, text), text)

    moss = saved(stack, site.add("/moss", article()))
    site.add("/moss", CASINO)
    page.go(f"/read/{moss}")
    press("button", "Fetch again")
    page.find(".notice", "Dead link since")
    page.find(".copy", MOSS)
    page.click(".toast button", "See it")
    page.find(".copy", "jackpot")
    press(".notice button", "Restore")
    page.wait_gone(".notice")
    page.find(".copy", "jackpot")
    page.click(".toast button", "Undo")
    press(".notice button", "Keep this one")
    page.wait_gone(".notice", "held back")
    press("button", "Versions")
    page.wait_texts(".versions strong", ["Best casino bonus", "Moss"])
    assert not page.overflows()
    page.click("dialog button", "Read the source again")
    page.find(".toast", "the same as before")
    page.go("/settings/health")
    page.find(".card", "Dead links")
    page.click(".card a[href*=dead]")
    page.find(".entry .badge", "Dead link")


def test_silence_everywhere_is_no_death(stack, site):
    moss = saved(stack, site.add("/moss", article()))
    unplug(site)  # as the other tests' sites are
    found = check(stack, moss)
    assert (found["unsure"], payloads(stack, moss, "link.checked")) == (1, []) and "network" in found["problem"]


def test_the_schedule_and_a_rebuild(stack, site):
    moss = saved(stack, site.add("/moss", article()))
    stack.save(site.url("/unasked"), skip_fetch=True)
    site.add("/moss", status=410)
    stack.restart({**stack.settings, "LIFESTREAM_CHECK_DAYS": "7"})
    wait_for(lambda: stack.sql("select from checks where whole and finished_at is not null"), "the check")
    assert link(stack, moss)["dead_since"] and not site.hits("/unasked")
    wait_for(lambda: not stack.sql("select from work"), "the agents")
    before = state(stack)
    run(stack, "rebuild")
    assert state(stack) == before
