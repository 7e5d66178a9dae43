"""OPML in and out, and the inbox with the nearest items first."""
import json
import random
from xml.etree import ElementTree

import pytest

from harness import Reply, Site
from library import add
from mock_feed import Feed
from searching import settle


@pytest.fixture(scope="module")
def site():
    site = Site()
    yield site
    site.close()


def embed(request):
    """To this model a hound is a dog, and all else is unrelated."""
    numbers = [random.Random("dog" if "dog" in text or "hound" in text else text) for text in request.json["input"]]
    return Reply(json.dumps({
        "object": "list", "model": "one", "usage": {"prompt_tokens": 8, "total_tokens": 8},
        "data": [{"object": "embedding", "index": index, "embedding": [each.gauss(0, 1) for _ in range(2048)]}
                 for index, each in enumerate(numbers)]}), headers={"Content-Type": "application/json"})


@pytest.fixture(scope="module")
def stack(make_module_stack, site):
    site.add("/v1/embeddings", embed)
    return make_module_stack({"LIFESTREAM_FETCH_HOST_GAP_MS": "0", "LIFESTREAM_EMBED_URL": site.url("/v1"),
                              "LIFESTREAM_EMBED_MODEL": "one"}, ["enricher"])


def change(stack, path, json=None, body=None):
    answer = stack.api.post(path, json, body=body)
    assert answer.status in (200, 202), answer
    stack.wait_ledger()
    return answer.json


def import_feeds(stack, body):
    return change(stack, "/v1/feeds/import", body=body)


def followed(stack):
    feeds = stack.api.get("/v1/feeds").json["items"]
    return {feed["url"]: (feed["custom_title"], sorted(feed["tags"])) for feed in feeds}


def test_opml_goes_in_once_and_comes_out_whole(stack, site):
    first, second = Feed(site).url + "?a=1&b=2", Feed(site).url
    opml = f"""<opml version="1.0"><body>
        <outline text="Garden"><outline text="Walls">
            <outline text="R&D &quot;moss&quot; &lt;b&gt;" xmlUrl="{first}"/></outline></outline>
        <outline text="daily"><outline text="Again" xmlUrl="{first}"/></outline>
        <outline text="Second" xmlUrl="{second}"/>
        <outline type="rss" text="Lost"/>
        <outline xmlUrl="javascript:alert(1)"/></body></opml>"""
    expected = {first: ('R&D "moss" <b>', ["Garden/Walls", "daily"]), second: ("Second", [])}

    receipt = import_feeds(stack, opml)
    assert (receipt["new"], receipt["existing"], [each["line"] for each in receipt["skipped"]]) == (2, 0, [6, 7])
    assert followed(stack).items() >= expected.items()
    again = import_feeds(stack, opml)
    assert (again["correlation_id"], again["new"], again["existing"]) == (None, 0, 2)

    exported = stack.api.get("/v1/feeds/export").body
    assert {each.get("xmlUrl") for each in ElementTree.fromstring(exported).iter("outline")} >= {first, second}
    change(stack, f"/v1/changes/{receipt['correlation_id']}/undo")
    assert not followed(stack).keys() & expected.keys()
    assert import_feeds(stack, exported)["new"] == 2
    assert followed(stack).items() >= expected.items()


def test_what_is_not_a_whole_opml_file_is_refused(stack, site):
    url = site.url("/cut.xml")
    cut = f'<opml><outline xmlUrl="{url}"/>'
    for body, reason in [("", "empty"), ("<rss/>", "not an OPML file"), (cut, "cut short")]:
        answer = stack.api.post("/v1/feeds/import", body=body)
        assert answer.status == 400 and reason in answer.json["detail"]
    assert url not in followed(stack)


def test_the_nearest_come_first_and_pages_survive_sorting_them(stack, site):
    feed = Feed(site, "hound", "sourdough", "taxes", "trains", "weather")
    feed.subscribe(stack)

    def page(**params):
        return stack.api.get("/v1/inbox", params={"feed": feed.id, "order": "nearest", **params}).json

    unranked = page()
    assert ([item["title"] for item in unranked["items"]], unranked["ranked_by"]) == (list(feed.listed(stack)), None)

    dog = add(stack, site.url("/kept/1"), title="A calm dog", skip_fetch=True)
    add(stack, site.url("/kept/2"), title="Baking sourdough", skip_fetch=True)
    settle(stack)
    first = page(limit=2)
    assert (first["ranked_by"], first["total"]) == ("meaning", 5)
    assert [item["title"] for item in first["items"]] == ["hound", "sourdough"]
    assert first["items"][0]["near"] == {"subject_id": dog, "title": "A calm dog"}

    change(stack, "/v1/inbox/dismiss", {"items": [item["subject_id"] for item in first["items"]]})
    second = page(cursor=first["next"])
    assert sorted(item["title"] for item in second["items"]) == ["taxes", "trains", "weather"]
    assert (second["next"], second["items"][0]["near"]) == (None, None)

    site.add("/v1/embeddings", status=500)
    feed.publish("sourdoughs", "zebras")
    feed.refresh(stack)
    by_words = page()
    assert (by_words["ranked_by"], by_words["items"][0]["title"]) == ("words", "sourdoughs")
