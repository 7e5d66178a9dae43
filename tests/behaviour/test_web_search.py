"""The search box in Chromium: near matches, typos, what is no link, and a searcher that is away."""
import pytest
from harness.browser import Keys
from library import add, emit, entries

SEARCH = "[data-ref=searchInput]"
TITLES = ".entry .lead"
NEAR = ".entry:has(.near)"
EXACT = ".entry:not(:has(.near))"
FILLER = "".join(f"<p>Paragraph {n} says that stone stays damp for most of the day.</p>" for n in range(60))


@pytest.fixture(scope="module")
def stack(make_module_stack):
    return make_module_stack()


@pytest.fixture(scope="module", autouse=True)
def library(stack, nowhere):
    """Ids by title."""
    titles = ["Cheap espresso machine", "A cheap machine for espresso", "Espresso machine repair", "Pruning roses",
              "Sourdough starter", "Night trains"]
    return {title: add(stack, f"{nowhere}{n}", title=title, skip_fetch=True, tags=[f"home/{n % 2}"])
            for n, title in enumerate(titles)}


def search(page, words):
    page.go("/")
    page.fill(SEARCH, words)
    page.wait(lambda: page.run("return new URLSearchParams(location.search).get('q')") == words)


def test_near_matches_are_marked_and_never_selected(stack, page):
    search(page, "cheap espresso machine")
    page.wait_texts(f"{NEAR} .lead", ["Espresso machine repair"])
    page.wait_texts("[data-ref=amount]", ["2 exact"])
    page.click(f"{NEAR} .tile")
    page.run("arguments[0].focus()", page.find(f"{NEAR} .lead"))
    page.press("x")
    assert not page.all(".bulk")
    page.press("*")
    page.wait_texts(".bulk strong", ["2 selected"])
    page.click(".bulk button", "Mark as")
    page.click("dialog button", "Pinned")
    page.find(".toast")
    assert {entry["title"] for entry in entries(stack, "is:pinned")} == {
        "Cheap espresso machine", "A cheap machine for espresso"}

    page.click(".matching a", "only exact")
    page.wait_gone(NEAR)
    page.wait_texts("[data-ref=amount]", ["2 links"])
    page.click(".matching a", "near matches")
    page.find(NEAR)


def test_selecting_more_than_is_loaded_takes_only_exact_matches(stack, page, nowhere):
    rows = "".join(f"{nowhere}kiln/{n},{'Glazed ' * (n < 120)}pottery kiln {n}\n" for n in range(130))
    assert stack.api.post("/v1/imports?fetch=false", body="url,title\n" + rows).status == 201
    page.go("/?q=glazed+pottery+kiln")
    page.find("[data-ref=amount]", "120")
    page.press("*")
    page.wait_texts(".bulk strong", ["120 selected"])
    page.click(".bulk button", "Trash")
    page.wait_gone(EXACT)
    assert len(entries(stack, "pottery")) == 10


def test_a_mended_typo_is_said_and_can_be_refused(page):
    search(page, "sourdogh starter")
    page.wait_texts(".matching strong", ["sourdough starter"])
    page.wait_texts(TITLES, ["Sourdough starter"])
    page.click(".matching a", "as typed")
    page.find(".empty", "Nothing found")
    page.driver.back()
    page.click(".matching strong a", "sourdough starter")
    page.wait_texts(f"{EXACT} .lead", ["Sourdough starter"])


def test_a_view_and_tags_bind_and_an_order_or_a_date_is_exact(page):
    page.go("/?q=cheap+espresso+machine&tag=home/0&view=unread")
    page.wait_texts(TITLES, ["Cheap espresso machine", "Espresso machine repair"])
    page.go("/?q=cheap+espresso+machine&sort=title")
    page.wait_texts(TITLES, ["A cheap machine for espresso", "Cheap espresso machine"])
    page.go("/?q=espresso+repair&as_of=2100-01-01T00:00:00Z")
    page.wait_texts(TITLES, ["Espresso machine repair"])
    assert not page.all(".matching")


def test_what_is_no_link_leads_to_its_place(stack, page, nowhere):
    link = stack.save(f"{nowhere}walls", html=f"<title>Walls</title><article>{FILLER}<p>A liverwort.</p>{FILLER}")
    stack.wait_link(link)
    stack.api.post("/v1/annotations", {"link_subject_id": link, "quote": "A liverwort", "note": "<b>Marchantia"})
    for n, title in enumerate(["Buy <b>Marchantia", "Another todo"]):
        emit(stack, "item.created", external_id=str(n), title=title)
    for _ in range(2):
        emit(stack, "song.played", "song:1", title="<b>Marchantia blues")

    def follow(kind):
        page.go("/?q=marchantia")
        page.run("arguments[0].querySelector('.lead').click()", page.find(".find", kind))

    follow("Highlight")
    mark = page.find(".copy mark")
    page.wait(lambda: 0 < page.run("return arguments[0].getBoundingClientRect().top", mark) < 800)
    follow("Todo")
    page.wait_texts(".todo p:first-child", ["Buy <b>Marchantia"])
    page.click(".notice a", "Show all")
    page.find(".todo", "Another todo")
    follow("song.played")
    page.find(".event.open .trace", "song.played")
    assert len(page.all(".event")) == 1


def test_the_box_completes_and_explains_the_filters(stack, page):
    def offered(typed):
        return page.run("""const [box, typed] = arguments;
            box.value = typed;
            box.dispatchEvent(new Event('input'));
            box.value = '';
            return [...box.list.options].map((option) => option.value)""", page.find(SEARCH), typed)

    assert stack.api.post("/v1/searches", {"name": "To read", "q": "is:unread"}).status == 201
    page.go("/")
    page.find(".tag-list a", "home")
    page.find(".search-list a", "To read")
    assert offered("saved:t") == ["saved:to-read "]
    assert offered("moss is:an") == ["moss is:annotated "]
    assert offered("-type:p") == ["-type:pdf "]
    assert offered('before:"1 w') == ['before:"1 week ago" ']
    assert offered("constructor:") == []
    assert "#home/* " in offered("#ho")
    values = [value for name in ("is", "type", "lang", "after") for value in offered(f"{name}:")] + offered("#ho")
    page.click("button", "How to search")
    page.find("dialog")
    for query in values + page.texts(".syntax dt"):
        assert page.run("return (await fetch(`/v1/search?q=${encodeURIComponent(arguments[0])}`)).status",
                        query) == 200, query
    page.press(Keys.ESCAPE)


def test_related_links_follow_an_article(page, library):
    page.go(f"/read/{library['Cheap espresso machine']}")
    page.click(".related a", "A cheap machine for espresso")
    page.find("h1", "A cheap machine for espresso")


def test_a_search_that_is_away_says_so_and_mends_itself(page, library, keep):
    with page.failing("q=roses|/related", 503):
        page.go(f"/read/{library['Pruning roses']}")
        page.find("h1", "Pruning roses")
        assert not page.all(".related, .toast.failed")
        page.go("/?view=unread&tag=home/1")
        page.find(TITLES, "Night trains")
        with page.holding("search.q=roses"):
            page.go("/?q=roses")
            keep(title="News while it waits")
            page.wait(lambda: page.requests("count.q=roses"))
        page.find("[data-ref=delay]", "The list will follow by itself")
        page.wait(lambda: len(page.requests("search.q=roses")) > 2)
        assert not page.all(f"{TITLES}, .problem, .empty, .away, .toast.failed")
    page.wait_texts(TITLES, ["Pruning roses"])
    page.wait_texts("[data-ref=amount]", ["1 link"])
    page.wait_gone("[data-ref=delay]")


def test_a_vector_is_no_news(stack, page, library):
    link = library["Night trains"]
    page.go("/timeline/events")
    emit(stack, "embedding.computed", link, model="test", input="0" * 16, vector="AQIDBA==")
    stack.api.patch(f"/v1/links/{link}", {"note": "After the vector"})
    page.find(".event", "Night trains · changed the note")
    assert not page.all(".event", "Indexed by meaning")
    page.go("/timeline/events?event_type=embedding.computed")
    page.find(".event", "Indexed by meaning")

    def told(*options):
        return stack.cli("tail", "--all", "--subject", link, "--count", "2", *options).stdout

    assert "embedding.computed" in told("--json", "--source", "owner")
    assert "embedding.computed" not in told("--source", "owner")


def test_health_has_a_lamp_for_search(stack, page):
    page.go("/settings/health")
    page.find(".rows li:has(.lamp:not(.failed))", "SearchUp to date")
    with stack.paused("searcher"):
        page.find(".rows li:has(.lamp.failed)", "Words cannot be searched")
    page.find(".rows li:has(.lamp:not(.failed))", "SearchUp to date")
