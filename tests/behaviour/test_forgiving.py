"""/v1/search and related links, by words alone and with the model."""
import os
from pathlib import Path

import pytest

from harness import wait_for
from harness.programs import ROOT
from library import add, emit, ids

MODEL = Path(os.environ.get("LIFESTREAM_TEST_MODEL", ROOT.parent / "shared/models/all-MiniLM-L6-v2"))
PAGES = {
    "espresso": ("shop.example", "Top Espresso Machine under $500", "A boiler and a grinder make good coffee at home."),
    "beans": ("shop.example", "Roasting coffee beans", "Dark roasts suit espresso, and light ones a filter."),
    "postgres": ("db.example", "Tuning PostgreSQL", "Indexes make queries quick."),
    "city": ("stadt.example", "Neues Rathaus", "Die Stadtverwaltung zieht um."),
    "puppy": ("www.theguardian.example", "Training a puppy", "Reward your dog when it sits, and walk it every day."),
}


def fill(stack):
    made = {name: add(stack, f"https://{host}/{number}", title=title, text=text)
            for number, (name, (host, title, text)) in enumerate(PAGES.items())}
    made["highlight"] = emit(stack, "annotation.added", link_subject_id=made["postgres"], quote="Indexes",
                             note="ask the wombat")
    made["todo"] = emit(stack, "item.created", "todo:1", title="Descale the kettle", labels=["kitchen"])
    made["event"] = emit(stack, "dream.had", "dream:1", story={"scenes": ["A lighthouse made of marzipan"]})
    return {subject_id: name for name, subject_id in made.items()}


@pytest.fixture(scope="module")
def words(make_module_stack):
    stack = make_module_stack(without=["fetcher", "enricher"])
    return stack, fill(stack)


@pytest.fixture(scope="module")
def meaning(make_module_stack):
    if not MODEL.is_dir():
        pytest.skip("the model is neither in LIFESTREAM_TEST_MODEL nor in ../shared/models")
    stack = make_module_stack({"LIFESTREAM_MODEL_DIR": MODEL}, without=["fetcher", "enricher"])
    names = fill(stack)
    wait_for(lambda: not any(stack.api.get("/v1/status").json["search"][key] for key in ("behind", "unembedded")))
    return stack, names


def found(library, q, **params):
    """The names in order, a near match with ~ before it."""
    stack, names = library
    items = stack.api.get("/v1/search", params={"q": q, **params}).json["items"]
    return " ".join("~" * (not item["exact"]) + names[item["subject_id"]] for item in items)


@pytest.mark.parametrize("q, expected", [
    ("cheap espresso machine", "~espresso"), ("espresso", "espresso beans"), ("espreso cheap", "~espresso ~beans"),
    ("sql", "~postgres"), ("verwaltung", "~city"), ("site:guardian", "~puppy"), ("guardian", "~puppy"),
    ("how do I train my dog?", "~puppy"), ("wombat", "highlight postgres"), ("kettles", "todo"),
    ("marzipan", "event"), ("xqzvk wplm", ""), ("???", ""),
    ("cheap espresso -grinder", "~beans"), ('"dark roasts" machine', "~beans"), ("espresso site:db.example", ""),
    ("kettle is:unread", ""), ("kettle #kitchen", "todo"),
])
def test_it_forgives_plain_words_and_nothing_else(words, q, expected):
    assert found(words, q).startswith(expected) and bool(found(words, q)) == bool(expected)


def test_what_it_says_of_its_results(words):
    stack, _ = words
    page = stack.api.get("/v1/search", params={"q": "Espreso -tea"}).json
    assert page["searched_for"] == "espresso -tea"
    assert [part["text"] for part in page["items"][0]["marked_title"] if part["match"]] == ["Espresso"]
    assert stack.api.get("/v1/search", params={"q": "espresso"}).json["searched_for"] is None
    assert found(words, "wombat kettle marzipan", kind="todo,event") in ("~todo ~event", "~event ~todo")
    assert found(words, "coffee", within="boiler") == "espresso"
    for params, field in ({}, "q"), ({"q": "a", "kind": "song"}, "kind"), ({"q": "a", "cursor": "1"}, "cursor"):
        assert stack.api.get("/v1/search", params=params).json["field"] == field


def test_pages_reach_every_exact_match(words):
    stack, _ = words
    seen, params = [], {"q": "example", "limit": 2}
    while params.get("cursor", True):
        page = stack.api.get("/v1/search", params=params).json
        seen += [item["subject_id"] for item in page["items"] if item["exact"]]
        params["cursor"] = page["next"]
    assert sorted(seen) == sorted(ids(stack, "example"))


def test_what_is_removed_is_not_found(words):
    stack, names = words
    link = add(stack, "https://a.example/", title="Quokka")
    note = emit(stack, "annotation.added", link_subject_id=link, note="quokka")
    names |= {link: "link", note: "note", emit(stack, "item.created", "todo:2", title="Quokka"): "chore"}
    assert sorted(found(words, "quokka").split()) == ["chore", "link", "note"]
    emit(stack, "link.trashed", link)
    emit(stack, "item.deleted", "todo:2")
    assert found(words, "quokka") == ""
    assert found(words, "quokka is:trashed") in ("link note", "note link")


@pytest.mark.parametrize("q, expected", [
    ("teaching a young canine obedience", "~puppy"), ("speeding up a database", "~postgres"), ("xqzvk wplm", ""),
    ("medieval poetry", ""), ("canine obedience -reward", ""),
])
def test_a_paraphrase_is_found_by_its_meaning(meaning, q, expected):
    assert found(meaning, q) == expected


@pytest.mark.parametrize("library", ["words", "meaning"])
def test_related_links(request, library):
    stack, names = request.getfixturevalue(library)
    link = {name: subject_id for subject_id, name in names.items()}

    def related(name):
        return [names[item["subject_id"]] for item in stack.api.get(f"/v1/links/{link[name]}/related").json["items"]]

    assert (related("beans"), related("postgres")) == (["espresso"], [])
    assert stack.api.get("/v1/links/link:0000000000000000/related").status == 404
