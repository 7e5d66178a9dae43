"""When the searcher asks for vectors, with a mock of an OpenAI-compatible embeddings API."""
import json
import random
import shutil
import socket
import threading
from collections import Counter

import pytest

from harness import Api, Reply, Site, wait_for
from harness.tables import in_step
from library import add, emit, ids
from searching import AGENTS, found, search_status, searcher, settle

KEY = "sk-3f09c1d27b"
PAGE = "The page about"
JSON = {"Content-Type": "application/json"}


def refusal(status, message, kind):
    return Reply(json.dumps({"error": {"message": message, "type": kind, "param": None, "code": None}}), status, JSON)


class Embeddings(Site):
    """Texts with the same last word get the same vector, and a hound is a dog."""

    def __init__(self):
        super().__init__("127.0.0.9")
        self.fails = False
        self.goes_on = threading.Event()
        self.goes_on.set()
        self.embedded = Counter()  # by model and last word, of pages only
        self.add("/v1/embeddings", self._embed)

    def _embed(self, request):
        assert request.headers["Authorization"] == f"Bearer {KEY}"
        self.goes_on.wait()
        model, texts = request.json["model"], request.json["input"]
        if self.fails:
            return refusal(500, "The server had an error while processing your request.", "server_error")
        if any("overlong" in text for text in texts):
            return refusal(400, "This model's maximum context length is 512 tokens.", "invalid_request_error")
        self.embedded.update((model, text.split()[-1]) for text in texts if PAGE in text)
        numbers = [random.Random(text.split()[-1].replace("hound", "dog")) for text in texts]
        return Reply(json.dumps({
            "object": "list", "model": model, "usage": {"prompt_tokens": 8, "total_tokens": 8},
            "data": [{"object": "embedding", "index": index, "embedding": [each.gauss(0, 1) for _ in range(256)]}
                     for index, each in enumerate(numbers)]}), headers=JSON)

    @property
    def settings(self):
        return {"LIFESTREAM_EMBED_URL": self.url("/v1"), "LIFESTREAM_EMBED_MODEL": "one", "LIFESTREAM_EMBED_KEY": KEY}


@pytest.fixture
def api():
    mock = Embeddings()
    yield mock
    mock.goes_on.set()
    mock.close()


@pytest.fixture
def stack(make_stack, api):
    return make_stack(api.settings, without=AGENTS)


def by_meaning(stack):
    """What is like a hound. A search of which no word is known counts as nonsense, so a todo has that one."""
    emit(stack, "item.created", external_id="1", title="hound")
    return [link for link in found(stack, "hound") if link.startswith("link:")]


def add_page(stack, name):
    return add(stack, f"https://{name}.example/", text=f"{PAGE} {name}")


def vectors(stack):
    return stack.sql("""select vector.subject_id, vector.lane::text, vector.payload ->> 'model' as model,
                               cause.event_type as cause
                          from events as vector join events as cause on cause.id = vector.causation_id
                         where vector.event_type = 'embedding.computed' order by vector.position""")


def await_vectors(stack, amount):
    wait_for(lambda: len(vectors(stack)) >= amount, lambda: search_status(stack))
    settle(stack)
    return vectors(stack)


def test_a_link_is_embedded_once_whatever_is_done_to_it(stack, api):
    link = add_page(stack, "dog")
    assert await_vectors(stack, 1) == [(link, "live", "one", "content.fetched")]
    assert by_meaning(stack) == [link]

    assert stack.api.patch(f"/v1/links/{link}", {"title": "Rex", "note": "mine", "read": True}).status == 200
    emit(stack, "enrichment.completed", link, language="en", model_version="test")
    emit(stack, "link.trashed", link)
    emit(stack, "link.restored", link)
    add_page(stack, "cat")
    assert len(await_vectors(stack, 2)) == 2
    assert api.embedded == {("one", "dog"): 1, ("one", "cat"): 1}
    assert KEY not in stack.log


def test_an_edit_while_the_vector_is_on_its_way_costs_no_call(stack, api):
    api.goes_on.clear()
    link = add_page(stack, "dog")
    wait_for(lambda: api.requests)
    stack.api.patch(f"/v1/links/{link}", {"note": "rex"})
    assert ids(stack, "rex") == [link]
    api.goes_on.set()
    add_page(stack, "cat")
    await_vectors(stack, 2)
    assert api.embedded == {("one", "dog"): 1, ("one", "cat"): 1}


def test_two_searchers_embed_each_link_once(stack, api):
    with searcher(stack):
        wait_for((stack.data / "index/1/index").exists)
        for n in range(20):
            add_page(stack, f"n{n}")
        await_vectors(stack, 20)
    assert api.embedded == {("one", f"n{n}"): 1 for n in range(20)}


def test_words_are_found_while_the_api_hangs_or_fails(stack, api):
    api.goes_on.clear()
    dog = add_page(stack, "dog")
    wait_for(lambda: api.requests)
    cat = add_page(stack, "cat")
    assert ids(stack, "cat") == [cat]
    # Only the first of these waits for it.
    assert [found(stack, "dog") for _ in range(3)] == [[dog]] * 3 and len(api.requests) <= 2

    api.fails = True
    api.goes_on.set()
    assert "unavailable" in wait_for(lambda: search_status(stack)["waiting"])
    assert found(stack, "cat") == [cat] and search_status(stack)["unembedded"] == 2

    api.fails = False
    assert {vector.subject_id for vector in await_vectors(stack, 2)} == {dog, cat}


def test_a_library_and_a_change_of_model_go_in_the_bulk_lane(make_stack, api):
    stack = make_stack(without=AGENTS)
    links = [add_page(stack, name) for name in ("dog", *(f"n{n}" for n in range(39)))]
    settle(stack)
    for done, model in (40, "one"), (80, "two"):
        stack.restart(api.settings | {"LIFESTREAM_EMBED_MODEL": model})
        assert sorted(await_vectors(stack, done)[-40:]) == sorted(
            (link, "bulk", model, "content.fetched") for link in links)
        assert by_meaning(stack) == links[:1] and search_status(stack)["model"] == model
    stack.restart({"LIFESTREAM_EMBED_MODEL": "one"})
    settle(stack)
    assert by_meaning(stack) == links[:1]
    assert len(api.embedded) == api.embedded.total() == 80


def test_a_text_that_the_api_rejects_holds_up_no_other(make_stack, api):
    stack = make_stack(api.settings, without=[*AGENTS, "searcher"])
    dog, _, cat = (add_page(stack, name) for name in ("dog", "overlong", "cat"))
    with searcher(stack):
        wait_for(lambda: {vector.subject_id for vector in vectors(stack)} == {dog, cat})
        assert "maximum context length" in wait_for(lambda: search_status(stack)["waiting"])
        assert search_status(stack)["unembedded"] > 0


def test_the_log_keeps_the_vectors(stack, make_stack, api, tmp_path):
    dog = add_page(stack, "dog")
    await_vectors(stack, 1)
    stack.cli("backup", tmp_path / "log.backup")

    def assert_no_call(stack, name):
        """A newer link shows that the searcher has been through what there is to embed."""
        before = len(wait_for(lambda: in_step(stack) and vectors(stack)))
        add_page(stack, name)
        await_vectors(stack, before + 1)
        assert by_meaning(stack) == [dog] and set(api.embedded.values()) == {1}

    shutil.rmtree(stack.data / "index")
    assert_no_call(stack, "anew")
    stack.cli("rebuild")
    assert_no_call(stack, "rebuilt")
    stack.stop()
    shutil.rmtree(stack.data / "postgres")
    assert_no_call(stack.start(), "refilled")
    other = make_stack(api.settings, without=AGENTS)
    other.cli("recover", tmp_path / "log.backup")
    assert_no_call(other, "recovered")


def test_forgetting_erases_the_vector_even_one_that_is_on_its_way(stack, api):
    dog = add_page(stack, "dog")
    await_vectors(stack, 1)
    api.goes_on.clear()
    late = add_page(stack, "hound")
    wait_for(lambda: len(api.requests) == 2)
    for link in dog, late:
        stack.cli("forget", "--yes", link)
    api.goes_on.set()
    cat = add_page(stack, "cat")
    await_vectors(stack, 1)
    assert stack.sql("select subject_id from events where event_type = 'embedding.computed'") == [(cat,)]
    assert by_meaning(stack) == []


def test_the_metrics_that_the_alerts_use(make_stack, api):
    stack = make_stack(api.settings, without=[*AGENTS, "searcher"])
    with socket.create_server(("127.0.0.8", 0)) as free:
        admin = "%s:%d" % free.getsockname()
    api.fails = True
    add_page(stack, "dog")
    with searcher(stack, LIFESTREAM_ADMIN_LISTEN=admin):
        wait_for(lambda: search_status(stack)["waiting"])
        api.fails = False
        await_vectors(stack, 1)
        metrics = Api(f"http://{admin}", None, lambda sent: None).get("/metrics").text
    assert 'lifestream_consumer_lag{consumer="searcher"} 0' in metrics
    for outcome in "failed", "embedded":
        assert f'lifestream_jobs_total{{agent="searcher",outcome="{outcome}"}}' in metrics
