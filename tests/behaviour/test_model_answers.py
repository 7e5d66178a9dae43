"""What becomes of a model's answers."""
import contextlib

import pytest
from harness import wait_for
from mock_model import KEY, MODEL, Library, completion, error, prompt_of, tagged


@pytest.fixture(scope="module")
def library(make_module_stack):
    with contextlib.closing(Library(make_module_stack)) as library:
        yield library


def shown_tags(library, link):
    return library.stack.api.get(f"/v1/links/{link}").json["tags"]


def test_a_save_is_three_events_and_one_call(library):
    library.answer = tagged("Moss", "walls")
    link = library.save("usual", title="My private title", note="My private note")
    result = library.result(link)
    assert result.tags == ["moss", "walls"]
    assert (result.summary_short, result.summary_long) == ("Short.", "Longer.")
    assert len(library.stack.sql("select id from events where subject_id = %s", link)) == 3
    [event] = library.events(link, "enrichment.completed")
    assert (event["model_version"], event["prompt_tokens"], event["completion_tokens"]) == (MODEL, 321, 45)

    [call] = library.calls("usual")
    assert call.headers["Authorization"] == f"Bearer {KEY}"
    assert call.json["model"] == MODEL
    assert "private" not in prompt_of(call) and library.pages.host not in prompt_of(call)


@pytest.mark.parametrize("content", [
    '```json\n{"tags":["moss"]}\n```',
    '<think>maybe {"tags":["x"]}</think>{"tags":["moss"]}',
    'json\n{"tags":["moss"]}',
    'Sure! {"tags":["moss"]} Anything else?',
])
def test_wrapped_json_is_read_and_the_rest_filled_in(library, content):
    library.answer = completion(content, reasoning='{"tags":["thought"]}')
    result = library.result(library.save())
    assert (result.tags, result.language) == (["moss"], "en")
    assert result.summary_short.startswith("Moss number") and "maybe" not in result.summary_long


def test_bad_answers_are_retried_and_then_fail_visibly(library):
    bad = ["I cannot help with that.", '{"tags":["mo', '{"keywords":["moss"]}']
    library.answer = lambda request: completion(bad[min(len(library.calls("hopeless")), 3) - 1])
    link = library.save("hopeless")
    assert 'has no "tags"' in library.failure(link)
    assert len(library.calls("hopeless")) == 4
    assert library.result(link, by="builtin").tags

    library.answer = tagged("moss")
    library.redo(link)
    assert library.result(link).tags == ["moss"]


def test_a_good_answer_after_bad_ones_counts(library):
    replies = [completion(None, refusal="No"), completion("Hm."), tagged("moss")]
    library.answer = lambda request: replies.pop(0)
    assert library.result(library.save()).tags == ["moss"]


def test_any_other_400_shows_the_providers_message_without_the_key(library):
    library.answer = error(400, f"Purple is not allowed for {KEY}")
    assert "Purple is not allowed for [key]" in library.failure(library.save())
    library.answer = tagged("moss")
    library.result(library.save("afterwards"))
    assert library.calls("afterwards")[0].json["response_format"]["type"] == "json_schema"


def test_an_obedient_model_still_gives_only_bounded_text(library):
    library.answer = completion({
        "tags": ["<script>x</script>", "w" * 500, KEY, *(f"spam{i}" for i in range(999))],
        "summary_short": "\x1b[2J" + "Buy now. " * 9999 + "\x00", "summary_long": KEY,
        "language": "'; drop table links", "visibility": "public"})
    result = library.result(link := library.save())
    assert result.tags == [f"spam{i}" for i in range(5)]
    assert len(result.summary_short) <= 420 and "\x1b" not in result.summary_short
    assert (result.summary_long, result.language) == ("[key]", "en")
    assert library.stack.wait_link(link)["visibility"] == "private"


def test_near_duplicates_fold_into_the_librarys_tags(library):
    library.result(library.save(tags=["machine-learning", "Ferns"]))
    library.answer = tagged("Machine Learning", "machine_learning", "#machine-learning", "", "C++", "C#", "C")
    assert library.result(library.save()).tags == ["machine-learning", "c++", "c#", "c"]
    library.answer = tagged("fern")
    assert library.result(library.save()).tags == ["Ferns"]


def test_removed_and_merged_tags_do_not_come_back(library):
    library.answer = tagged("lichens", "bryophyte", "algae", "stone")
    library.result(link := library.save())
    api = library.stack.api
    for old, new in ("bryophyte", "liverwort"), ("algae", "seaweed"):
        assert api.post("/v1/tags/rename", {"from": old, "to": new}).status < 300
    assert api.patch(f"/v1/links/{link}", {"remove_tags": ["lichens", "seaweed"]}).status < 300
    library.redo(link)
    wait_for(lambda: library.events(link, "enrichment.completed")[1:], "the redo")
    assert shown_tags(library, link) == ["liverwort", "stone"]

    library.answer = tagged("Bryophytes")
    assert library.result(library.save()).tags == ["liverwort"]


def test_the_model_is_offered_the_users_tags_that_fit_the_page(library):
    library.answer = error(400, "No")
    rare = library.save("quillwort", tags=["gardeners"])
    library.failure(rare)
    only_builtin = set(library.result(rare, by="builtin").tags) - {"moss", "walls", "gardeners"}
    library.answer = tagged("moss")
    for _ in range(2):
        library.result(library.save(tags=[f"popular-{i}" for i in range(60)]))

    library.result(library.save("offered"))
    offer = prompt_of(library.calls("offered")[0]).rpartition(": ")[2].split(", ")
    assert offer[0] == "gardeners" and "popular-0" in offer
    assert only_builtin and not only_builtin & set(offer)


def test_the_same_text_is_paid_for_once(library):
    library.answer = tagged("twin")
    links = [library.save("mirrored") for _ in range(3)]
    assert [library.result(link).tags for link in links] == [["twin"]] * 3
    library.stack.kill("enricher")
    links.append(library.save("mirrored"))
    library.redo(links[0])
    assert library.result(links[-1]).tags == ["twin"]
    library.settle()
    assert len(library.calls("mirrored")) == 1
    events = [event for link in links for event in library.events(link, "enrichment.completed")]
    assert sum(event.get("prompt_tokens", 0) for event in events) == 321


def test_a_page_without_text_is_not_sent(library):
    calls = len(library.server.requests)
    png = library.pages.add("/lichen.png", b"\x89PNG\r\n\x1a\n", headers={"Content-Type": "image/png"})
    wall = library.pages.add("/x", "<title>Just a moment...</title><p>Checking that you are human.</p>", 403)
    image, blocked = library.stack.save(png), library.stack.save(wall)
    assert library.result(image, by="builtin").tags == ["image", "lichen"]
    library.stack.wait_link(blocked, "error")
    library.settle()
    assert len(library.server.requests) == calls
