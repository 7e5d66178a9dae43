"""The enricher learns the user's tags, with a mock of an embeddings API and without any model."""
import itertools
import json
import random
import re
from collections import Counter

import pytest

from harness import Reply, Site, wait_for
from library import emit
from mock_json import as_json
from mock_model import Library, prompt_of, tagged
from searching import settle

_serials = itertools.count()


class Embeddings(Site):
    """Each word such as `zzbread` is a direction, and each text has one of its own too."""

    def __init__(self):
        super().__init__("127.0.0.9")
        self.is_away = False
        self.texts = Counter()
        self.add("/v1/embeddings", self._embed)

    @staticmethod
    def _vector(text):
        parts = [(random.Random(word), 1) for word in set(re.findall(r"zz\w+", text))] + [(random.Random(text), 0.6)]
        return [round(sum(dice.choice((-weight, weight)) for dice, weight in parts), 1) for _ in range(256)]

    def _embed(self, request):
        if self.is_away:
            return Reply("", 503)
        texts = request.json["input"]
        self.texts.update(texts)
        return as_json({"object": "list", "model": "one", "usage": {"prompt_tokens": 8, "total_tokens": 8}, "data": [
            {"object": "embedding", "index": i, "embedding": self._vector(text)} for i, text in enumerate(texts)]})


@pytest.fixture(scope="module")
def embeddings():
    mock = Embeddings()
    yield mock
    mock.close()


@pytest.fixture(scope="module")
def stack(make_module_stack, embeddings):
    settings = {"LIFESTREAM_EMBED_URL": embeddings.url("/v1"), "LIFESTREAM_EMBED_MODEL": "one"}
    return make_module_stack(settings, ["fetcher"])


def entry(stack, link):
    return stack.api.get(f"/v1/links/{link}").json


def await_tags(stack, link):
    wait_for(lambda: not stack.sql(f"select from work where subject_id = '{link}' and task <> 'fetch'"), "the enricher")
    return entry(stack, link)["tags"]


def save(stack, about, *tags, title="", **fields):
    number = next(_serials)
    link = emit(stack, "link.added", url=f"https://example.org/{number}", tags=tags, **fields)
    emit(stack, "content.fetched", link, outcome="ok", title=title,
         text_content=f"It is about {about}, and so is {number}.")
    await_tags(stack, link)
    return link


def tags_for(stack, about, **fields):
    return entry(stack, save(stack, about, **fields))["tags"]


def teach(stack, about, *tags):
    return [save(stack, about, *tags) for _ in range(3)]


def suggested(stack, link):
    return [tag["name"] for tag in stack.api.get(f"/v1/links/{link}/suggested-tags").json["items"]]


def redo(stack, link):
    stack.cli("redo", "enrich", link)
    return await_tags(stack, link)


def test_like_pages_get_a_tag_that_three_links_have(stack, embeddings):
    early = save(stack, "zzbread")
    save(stack, "zzbread", "Loaves", "to-read")
    assert suggested(stack, early) == ["Loaves"]
    links = teach(stack, "zzbread", "Loaves", "to-read")
    tags = tags_for(stack, "zzbread")
    assert "Loaves" in tags and "to-read" not in tags and "Loaves" not in tags_for(stack, "zztaxes")

    assert "Loaves" in redo(stack, early) and suggested(stack, early) == []
    redo(stack, links[0])
    assert entry(stack, links[0])["user_tags"] == ["Loaves", "to-read"]
    settle(stack)
    assert {times for text, times in embeddings.texts.items() if "zzbread" in text} == {1}
    assert stack.api.get("/v1/links/link:none/suggested-tags").status == 404


def test_renaming_trashing_and_forgetting_are_followed(stack):
    first, second, _ = teach(stack, "zzmoss", "green")
    stack.cli("tags", "rename", "green", "damp")
    assert {"green", "damp"} & set(tags_for(stack, "zzmoss")) == {"damp"}
    stack.cli("rm", first)
    assert "damp" not in tags_for(stack, "zzmoss")
    stack.cli("restore", first)
    assert "damp" in tags_for(stack, "zzmoss")
    stack.cli("forget", "--yes", second)
    assert "damp" not in tags_for(stack, "zzmoss")


def test_taking_a_tag_off_teaches(stack):
    teach(stack, "zzwheels zzroad", "rides")
    motorbike = save(stack, "zzwheels zzroad zzengine")
    assert "rides" in entry(stack, motorbike)["tags"]
    stack.api.patch(f"/v1/links/{motorbike}", {"remove_tags": ["rides"]})
    assert "rides" not in tags_for(stack, "zzwheels zzroad zzengine") and suggested(stack, motorbike) == []
    assert "rides" in tags_for(stack, "zzwheels zzroad")


def test_an_import_teaches_its_tags_but_not_its_own(stack, tmp_path):
    file = tmp_path / "links.csv"
    file.write_text("url,title,tags\n" + "".join(f"https://example.org/boat{n},zzboat {n},afloat\n" for n in range(3)))
    stack.cli("import", "--no-fetch", "--tag", "laptop", file)
    wait_for(lambda: stack.sql("select count(*) from links where 'afloat' = any (user_tags)") == [(3,)])
    settle(stack)
    assert {"afloat", "laptop"} & set(tags_for(stack, "zzboat")) == {"afloat"}


def flood(stack, count):
    for _ in range(count // 1000):
        ticks = [{"event_type": "clock.ticked", "subject_id": "clock:1", "payload": {}}] * 1000
        stack.stored(stack.api.post("/v1/events", ticks))


def test_a_large_ledger_is_sampled_aside_but_a_deleted_tag_goes_at_once(make_stack):
    stack, bread = make_stack(without=["fetcher", "searcher"]), "flour, dough, yeast, crust and ovens"
    for _ in range(4):
        save(stack, "interest, loans, banks and debts", "money")
    with stack.paused("enricher"):
        for n in range(3):
            emit(stack, "link.added", url=f"https://example.org/loaf{n}", title=bread, tags=["sunday"])
        flood(stack, 10_000)
    wait_for(lambda: "sunday" in tags_for(stack, bread), "the new sample")
    with stack.paused("enricher"):
        flood(stack, 1000)
        stack.cli("tags", "delete", "sunday")
    assert "sunday" not in tags_for(stack, bread)


def test_visitors_see_a_learned_tag_only_once_the_user_gives_it(stack):
    teach(stack, "zzlaw", "my-divorce")
    link = save(stack, "zzlaw", visibility="public")

    def public():
        return stack.sql(f"select tags from shared_links where subject_id = '{link}'")[0].tags

    assert "my-divorce" in entry(stack, link)["tags"] and "my-divorce" not in public()
    [line] = [line for line in map(json.loads, stack.api.get("/v1/export?format=jsonl").text.splitlines())
              if line.get("subject_id") == link]
    assert line["personal_tags"] == ["my-divorce"]
    stack.api.patch(f"/v1/links/{link}", {"add_tags": ["my-divorce"]})
    assert "my-divorce" in public()


def test_a_link_is_tagged_while_the_api_is_away(stack, embeddings):
    embeddings.is_away = True
    link = save(stack, "zzaway")
    embeddings.is_away = False
    assert entry(stack, link)["status"] == "enriched"
    settle(stack)


def test_the_app_suggests_merges_and_deletes(stack, page):
    link = save(stack, "zzkiln", title="Firing")
    save(stack, "zzkiln", "glaze", "k8s", "kubernetes")
    save(stack, "zzcluster", "kubernetes")
    assert "k8s (1) into kubernetes (2)" in stack.cli("tags", "doubles").stdout

    page.go("/?q=Firing")
    page.click("button[title=Edit]")
    page.click(".suggested-tags button", "glaze")
    page.click(".editor button", "Save")
    wait_for(lambda: entry(stack, link)["user_tags"] == ["glaze"])

    page.go("/settings/tags")
    page.click("summary", "may double another")
    page.click("[aria-label='Merge k8s into kubernetes']")
    page.find(".toast", "Merged “k8s” with “kubernetes”")
    page.find(".filters [aria-label='Find a tag']").send_keys("glaze")
    page.click("[aria-label='Delete glaze']")
    page.click("dialog button", "Delete")
    page.find(".toast", "Deleted “glaze”")
    assert entry(stack, link)["user_tags"] == []
    page.click(".toast:last-child button", "Undo")
    wait_for(lambda: entry(stack, link)["user_tags"] == ["glaze"])


@pytest.fixture(scope="module")
def library(make_module_stack):
    """No embeddings, and a chat model whose tags the tests choose."""
    library = Library(make_module_stack, ["fetcher"])
    yield library
    library.close()


def answered(library, *tags, about="things"):
    library.answer = tagged(*tags)
    return tags_for(library.stack, about)


def test_words_serve_without_a_model_and_a_chat_model_is_offered_the_nearest(library):
    stack, bread = library.stack, "flour, dough, yeast, crust and ovens"
    for _ in range(4):
        save(stack, "interest, loans, banks and debts", "money")
    teach(stack, bread, "sunday")
    assert answered(library, "food", about=bread) == ["sunday", "food"]
    assert "ignore the rest: sunday" in prompt_of(library.server.requests[-1])
    assert answered(library, "food", about="planets, orbits and comets") == ["food"]


def test_the_librarys_spelling_wins(library):
    save(library.stack, "nothing", "EV", "pcb")
    assert answered(library, "gaming", "game", "human-resources") == ["gaming", "human-resources"]
    assert answered(library, "electric-vehicles", "games", "hr") == ["EV", "gaming", "human-resources"]
    assert answered(library, "printed-circuit-boards", about="a printed circuit board (PCB)") == ["pcb"]
    assert answered(library, "peanut-chocolate-bars") == ["peanut-chocolate-bars"]


def test_a_deleted_tag_stays_away_until_that_is_undone(library):
    stack = library.stack
    library.answer = tagged("debris", "fine")
    link = save(stack, "rubble")
    assert "from 1 link;" in stack.cli("tags", "delete", "Debris").stdout
    assert entry(stack, link)["tags"] == ["fine"] == answered(library, "debris", "fine")
    assert stack.api.post("/v1/tags/delete", {"name": "debris"}).status == 404
    assert stack.api.post("/v1/tags/delete", {}).status == 400
    assert "debris is back" in stack.cli("tags", "undo").stdout
    assert entry(stack, link)["tags"] == ["debris", "fine"] == answered(library, "debris", "fine")
    assert stack.api.post("/v1/tags/undo", {"from": "debris"}).status == 404


def test_only_the_users_own_tags(library):
    save(library.stack, "nothing", "js")
    library.stack.restart({"LIFESTREAM_OWN_TAGS_ONLY": "on"})
    assert answered(library, "frameworks", "javascript") == ["js"]
