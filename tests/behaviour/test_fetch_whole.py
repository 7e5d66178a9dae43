"""Pages that take more than one request: copies of a canonical page, parts, and odd encodings."""
import gzip
import itertools
import json

import pytest

from fetching import ALONE, QUICK, SENTENCE, article, fetch, fetched, link, listed, new_host, redirect, refetch
from harness import Reply, wait_for

OTHER = "Ferns unroll in the shade of the old mill, long before the trees above are in leaf."


@pytest.fixture(scope="module")
def stack(make_module_stack):
    return make_module_stack(QUICK, ALONE)


@pytest.fixture
def site(make_site):
    return make_site(new_host())


def declaring(url, text=SENTENCE):
    return article(text=text, head=f'<link rel="canonical" href="{url}">')


def save_all(stack, urls):
    """Each is fetched before the next is saved."""
    ids = []
    for url in urls:
        ids.append(stack.save(url))
        fetched(stack, ids[-1])
    return ids


def copies(site):
    page = declaring(site.url("/2024/moss"))
    return [site.add(path, page) for path in ("/2024/moss", "/2024/moss/amp", "/2024/moss?si=Xy12")]


@pytest.mark.parametrize("order", list(itertools.permutations(range(3)))[::2])
def test_copies_of_a_canonical_page_are_one_entry(stack, site, order):
    urls = copies(site)
    save_all(stack, [urls[i] for i in order] + [redirect(site, "/s", urls[1])])
    assert [entry["url"] for entry in listed(stack, site)] == [urls[order[0]]]


def test_copies_on_several_hosts_that_are_saved_at_once(stack, site, make_site):
    mobile = make_site(new_host())
    moved = redirect(site, "/old/moss", "/moss")
    for subject_id in [stack.save(each.add("/moss", declaring(moved))) for each in (mobile, site)]:
        fetched(stack, subject_id)
    assert len(listed(stack, site, mobile)) == 1


def test_copies_are_one_entry_though_their_canonical_page_is_gone(stack, site):
    gone = site.url("/moss")
    save_all(stack, [site.add("/a", declaring(gone)), site.add("/b", declaring(gone)),
                     site.add("/c", declaring(gone, OTHER)), gone])
    assert sorted(entry["url"] for entry in listed(stack, site)) == [site.url("/a"), site.url("/c"), gone]


@pytest.mark.parametrize("text", [OTHER, SENTENCE.replace("Moss", '<a href="/buy">Moss</a>')])
def test_no_page_takes_anothers_entry_or_sharing_by_declaring_its_address(stack, site, make_site, text):
    stranger = make_site(new_host())
    real = site.add("/moss", declaring(site.url("/moss")))
    [claimant] = save_all(stack, [stranger.add("/moss", declaring(real, text))])
    fetched(stack, stack.save(real, visibility="public"))
    assert len(listed(stack, site, stranger)) == 2
    assert link(stack, claimant)["visibility"] == "private"


def test_retired_addresses_that_serve_the_front_page_stay_apart(stack, site):
    site.add("*", declaring(site.url("/")))
    save_all(stack, [site.url("/moss"), site.url("/ferns")])
    assert len(listed(stack, site)) == 2


def test_a_merge_outlasts_a_passing_fault_but_not_a_split(stack, site):
    urls = copies(site)
    _, amp = save_all(stack, urls[:2])
    page = declaring(urls[0])
    site.add("/2024/moss", status=500)
    refetch(stack, amp)
    assert len(listed(stack, site)) == 1
    site.add("/2024/moss", page)
    stack.cli("split", amp)
    refetch(stack, amp)
    assert len(listed(stack, site)) == 2


@pytest.mark.parametrize("canonical_status", [200, 404])
def test_copies_are_exported_and_forgotten_together(stack, site, canonical_status):
    urls = copies(site)
    site.add("/2024/moss", declaring(urls[0]), canonical_status)
    ids = save_all(stack, urls[1:])
    exported = [json.loads(line) for line in stack.cli("export", "--format", "jsonl").stdout.splitlines()]
    [alias] = {each["alias_of"] for each in exported if each.get("subject_id") in ids}
    then = stack.api.get("/v1/links", params={"as_of": "2100-01-01", "q": f"site:{site.host}"}).json["items"]
    assert alias and len(then) == 1
    stack.cli("forget", "--yes", ids[0])
    wait_for(lambda: not stack.sql("select from links where subject_id = any (%s)", ids), "both to go")


def test_a_share_id_is_not_published(stack, site):
    fetched(stack, stack.save(site.add("/v/abc?si=SHARER77&t=9", article()), visibility="public"))
    for path in "/public", "/public/feed.atom":
        text = stack.api.get(path).text
        assert "/v/abc?t=9" in text and "SHARER77" not in text


def part(number, last, title="Moss"):
    more = f'<div class="pager"><a href="/moss?page={number + 1}">Next page</a></div>' if number < last else ""
    return article(title, f"In year {number}: {SENTENCE}") + more


def serve_parts(site, last):
    for number in range(2, last + 1):
        site.add(f"/moss?page={number}", part(number, last, f"Moss, page {number}"))
    return site.add("/moss", part(1, last))


def test_an_article_in_parts_is_kept_whole(stack, site):
    result = fetch(stack, serve_parts(site, 3))
    assert (result["outcome"], result["title"], result["final_url"]) == ("ok", "Moss", site.url("/moss"))
    for copy in result["text_content"], result["reading_html"]:
        assert copy.index("year 1") < copy.index("year 2") < copy.index("year 3")
    assert result["word_count"] == len(result["text_content"].split())
    assert not result.get("truncated") and len(site.requests) == 3


def test_parts_and_canonical_pages_pass_the_guard(make_stack, site, make_site):
    stack, inside = make_stack(QUICK | {"LIFESTREAM_FETCH_ALLOW": site.host}, ALONE), make_site(new_host())
    url = serve_parts(site, 2)
    redirect(site, "/moss?page=2", inside.add("/moss", article()))
    assert "LIFESTREAM_FETCH_ALLOW" in fetch(stack, url)["fetch_error"]
    assert fetch(stack, site.add("/copy", declaring(inside.url("/moss"))))["outcome"] == "ok"
    assert not inside.requests


def test_parts_end_at_a_limit(stack, site):
    result = fetch(stack, serve_parts(site, 25))
    assert result["truncated"] and "year 20" in result["text_content"] and len(site.requests) == 20


@pytest.mark.parametrize("reply", [Reply("", 503), Reply("", 404), Reply("", 302, {"Location": "/"}),
                                   Reply("", 302, {"Location": "/moss"})])
def test_a_copy_that_lacks_a_part_says_so_and_replaces_no_whole_one(stack, site, reply):
    url = serve_parts(site, 3)
    site.add("/", article("Welcome", OTHER))
    site.add("/moss?page=3", lambda _: reply)
    subject_id = stack.save(url)
    result = fetched(stack, subject_id)
    assert result["outcome"] == "partial" and "part 3" in result["fetch_error"]
    assert "year 2" in result["text_content"] and "Ferns" not in result["text_content"]
    serve_parts(site, 3)
    assert refetch(stack, subject_id)["outcome"] == "ok"
    site.add("/moss?page=3", lambda _: reply)
    refetch(stack, subject_id)
    assert "year 3" in link(stack, subject_id)["text_content"]


def test_a_numbered_next_post_is_no_part(stack, site):
    site.add("/posts/2", article("Ferns", OTHER))
    result = fetch(stack, site.add("/posts/1", article() + '<a rel="next" href="/posts/2">Next</a>'))
    assert result["outcome"] == "ok" and "Ferns" not in result["text_content"]


def test_a_script_redirect_is_followed(stack, site):
    target = site.add("/moss", article())
    result = fetch(stack, site.add("/s", "<title>Redirecting</title><script>location = '/moss'</script>Wait"))
    assert (result["title"], result["final_url"]) == ("Moss", target)


@pytest.mark.parametrize("text, encoding, outcome", [
    ("Мох медленно растёт на северных стенах.", "cp1251", "failed"),
    ("Das Moos wächst langsam an der Mauer, wo der Stein den Sommer lang feucht bleibt.", "latin-1", "partial"),
])
def test_garbled_text_is_never_ok(stack, site, text, encoding, outcome):
    result = fetch(stack, site.add("/a", article(text=text).encode(encoding)))
    assert result["outcome"] == outcome and "encoding" in result["fetch_error"]


@pytest.mark.parametrize("coding", ["aws-chunked", "UTF-8", "none"])
def test_an_unknown_content_encoding_is_ignored(stack, site, coding):
    result = fetch(stack, site.add("/a", article(), headers={"Content-Encoding": coding}))
    assert result["outcome"] == "ok" and SENTENCE in result["text_content"]


@pytest.mark.parametrize("coding", ["gzip", "unheard-of"])
def test_a_body_that_cannot_be_decoded_fails(stack, site, coding):
    body = gzip.compress(article(text=" ".join(map(str, range(300)))).encode())[3:]
    assert fetch(stack, site.add("/a", body, headers={"Content-Encoding": coding}))["outcome"] == "failed"
