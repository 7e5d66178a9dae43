"""What a fetch makes of each kind of page."""
import gzip

import brotli
import pytest

from fetching import QUICK, SENTENCE, article, fetch, fetched, link, listed, new_host, pdf, redirect, refetch
from harness import Reply, wait_for

CHALLENGE = "<title>Just a moment...</title><p>Checking that you are human.</p>"
CONSENT = "<h1>Your privacy</h1><p>Accept cookies to continue.</p>"
SIGN_IN = "<title>Sign in</title><form><input name=user><input type=password><button>Sign in</button></form>"
JAPANESE = b'<meta charset="shift_jis"><title>\x93\xFA\x96\x7B\x8C\xEA</title>'
TEASER = ('<script type="application/ld+json">{"@type":"NewsArticle","isAccessibleForFree":false}</script>'
          "<article><p>The council met.</p><p>Subscribe to read on.</p></article>")


@pytest.fixture(scope="module")
def stack(make_module_stack):
    return make_module_stack(QUICK)


@pytest.fixture
def site(make_site):
    return make_site(new_host())


def endless(site, start=b""):
    yield start
    while not site.closing.is_set():
        yield b"<p>more</p>" * 10000


def has_no_content(payload):
    return not any(payload.get(key) for key in ("title", "text_content", "reading_html", "alias_of"))


@pytest.mark.parametrize("path", ["/t.php?4711-gr%C3%BC%C3%9Fe", "/a%2fb/%7Ex/?b=2&&utm_source=x&a=%ff+d"])
def test_the_url_is_requested_and_shown_as_saved(stack, site, path):
    subject_id = stack.save(site.add(path, article()))
    assert stack.wait_link(subject_id)["url"] == site.url(path)
    assert [request.path for request in site.requests] == [path]


def test_links_that_redirect_to_one_article_are_one_entry(stack, site, make_site):
    shortener = make_site(new_host())
    story = site.add("/story", article())
    short = redirect(shortener, "/x", story, 301)
    short_id = stack.save(short)
    result = fetched(stack, short_id)
    stack.save(short)
    story_id = stack.save(story)
    assert (result["final_url"], result["alias_of"]) == (story, story_id)
    assert len(listed(stack, site, shortener)) == 1
    assert link(stack, short_id)["title"] == link(stack, story_id)["title"] == "Moss"


@pytest.mark.parametrize("landing, count", [("/blog", 50), ("/", 2), ("/en-us/", 2), ("/2019", 2)])
def test_retired_urls_that_redirect_to_an_index_stay_apart(stack, site, landing, count):
    site.add(landing, article("Our blog"))
    redirect(site, "*", landing, 301)
    saved = [stack.save(site.url(f"/2019/{number}")) for number in range(count)]
    assert not any(fetched(stack, subject_id).get("alias_of") for subject_id in saved)
    assert len(listed(stack, site)) == count


@pytest.mark.parametrize("head", [
    '<noscript><meta http-equiv="refresh" content="0;url=/?nojs=1"></noscript>',
    '<meta http-equiv="refresh" content="600;url=/timeout">',
    '<meta http-equiv="refresh" content="0">',
])
def test_a_false_refresh_keeps_the_article(stack, site, head):
    assert SENTENCE in fetch(stack, site.add("/a", article(head=head)))["text_content"]
    assert len(site.requests) == 1


@pytest.mark.parametrize("body, headers", [
    ("", {"Refresh": "0; url=/real"}),
    ("<p>Redirecting.</p>", {"Refresh": "1;URL='real'"}),
    ('<meta http-equiv="refresh" content="0; url=/real"><p>Redirecting.</p>', {}),
])
def test_a_real_refresh_is_followed(stack, site, body, headers):
    real = site.add("/real", article())
    result = fetch(stack, site.add("/a", body, headers=headers))
    assert (result["final_url"], result["title"]) == (real, "Moss")


@pytest.mark.parametrize("content_type, body, title", [
    ("text/html", b"<title>K\xC3\xA4se</title>", "Käse"),
    ("text/html", b'<meta charset="utf-8"><title>K\xC3\xA4se</title>', "Käse"),
    (None, b"<!doctype html><title>K\xC3\xA4se</title>", "Käse"),
    ("text/html; charset=Shift_JIS", JAPANESE, "日本語"),
    ("text/html", JAPANESE, "日本語"),
    ('text/html; charset="ISO-8859-1"', b'<meta charset="utf-8"><title>5 \x80</title>', "5 €"),
    ("text/html; charset=latin1", b"\xEF\xBB\xBF<title>K\xC3\xA4se</title>", "Käse"),
    ("text/html; charset=utf-8", b"<title>Gr\xF6n</title><p>a\x00b</p>", "Gr\ufffdn"),
])
def test_the_declared_charset_is_used_or_else_utf8(stack, site, content_type, body, title):
    page = body + b"<p>Moss grows slowly on north walls.</p>"
    assert fetch(stack, site.add("/a", page, headers={"Content-Type": content_type}))["title"] == title


def test_a_page_that_needs_its_scripts_fails_until_it_is_saved_from_the_browser(stack, site):
    url = site.add("/app", "<title>App</title><div id=root>Loading...</div>")
    failed = fetch(stack, url)
    assert failed["outcome"] == "failed"
    assert "save it from the browser" in failed["fetch_error"]
    saved = stack.save(url, html=article("Moss"))
    wait_for(lambda: link(stack, saved).get("title") == "Moss")


def test_a_copy_converted_to_utf8_is_not_decoded_again(stack, site):
    html = article("日本語", head='<meta charset="shift_jis">')
    assert stack.wait_link(stack.save(site.url("/a"), html=html))["title"] == "日本語"


@pytest.mark.parametrize("content_type", ["application/pdf", "application/octet-stream"])
def test_a_pdf_gives_its_title_and_text(stack, site, content_type):
    body = pdf(b"Lichen covers the roof.", rb"/Title (Gr\366n) /Author (A\000B)")
    result = fetch(stack, site.add("/paper", body, headers={"Content-Type": content_type}))
    assert (result["outcome"], result["title"], result["media_type"]) == ("ok", "Grön", "application/pdf")
    assert "Lichen covers the roof." in result["text_content"]
    assert [item["title"] for item in listed(stack, site)] == ["Grön"]


def test_a_damaged_pdf_fails_with_a_reason(stack, site):
    result = fetch(stack, site.add("/a", b"%PDF-1.4 \x00\xff", headers={"Content-Type": "application/pdf"}))
    assert result["outcome"] == "failed" and "PDF" in result["fetch_error"]


@pytest.mark.parametrize("content_type", ["text/plain", "text/markdown"])
def test_plain_text_and_markdown_are_read(stack, site, content_type):
    result = fetch(stack, site.add("/a", f"# Notes\n\n{SENTENCE}\n", headers={"Content-Type": content_type}))
    assert SENTENCE in result["text_content"]


@pytest.mark.parametrize("media_type", ["image/png", "video/mp4", "application/zip"])
def test_media_is_not_downloaded_but_is_tagged(stack, site, media_type):
    url = site.add("/moss-garden", lambda _: Reply(endless(site), headers={"Content-Type": media_type}))
    subject_id = stack.save(url, title="A moss garden in Kyoto")
    result = fetched(stack, subject_id)
    assert (result["outcome"], result["media_type"]) == ("ok", media_type)
    assert has_no_content(result) and not result.get("truncated")
    assert stack.wait_link(subject_id)["tags"]


@pytest.mark.parametrize("encoding, compress", [("gzip", gzip.compress), ("br", brotli.compress)])
def test_compressed_pages_are_read(stack, site, encoding, compress):
    url = site.add("/a", compress(article().encode()), headers={"Content-Encoding": encoding})
    assert SENTENCE in fetch(stack, url)["text_content"]
    assert encoding in site.requests[0].headers["Accept-Encoding"]


@pytest.mark.parametrize("kind", ["table", "image", "words", "endless", "bomb"])
def test_a_huge_page_is_read_within_limits(stack, site, kind):
    start = article("Big").encode()
    reply = {
        "table": lambda: Reply("<title>Big</title><table>" + "<tr><td>1</td></tr>" * 300_000),
        "image": lambda: Reply(article("Big", head=f'<img src="data:image/png;base64,{"A" * 20_000_000}">')),
        "words": lambda: Reply("<title>Big</title><p>" + " ".join(f"w{n:06}" for n in range(150_000))),
        "endless": lambda: Reply(endless(site, start + b"<!--")),
        "bomb": lambda: Reply(brotli.compress(start + b"<!--" + b" " * 100_000_000, quality=1),
                              headers={"Content-Encoding": "br"}),
    }[kind]()
    big = stack.save(site.add("/big", lambda _: reply))
    assert fetch(stack, site.add("/small", article()))["outcome"] == "ok"
    result = fetched(stack, big)
    assert (result["outcome"], result["title"]) == ("ok", "Big")
    assert result["text_content"].startswith({"table": "1", "words": "w000000 w000001"}.get(kind, SENTENCE))
    assert kind == "image" or result["truncated"]
    stack.wait_link(big)


def test_many_huge_pages_at_once_all_arrive(stack, make_site):
    body = gzip.compress(article("Big").encode() + b" " * 30_000_000, 1)
    reply = Reply(body, headers={"Content-Encoding": "gzip"})
    saved = [stack.save(make_site(new_host()).add("/big", lambda _: reply)) for _ in range(6)]
    assert [fetched(stack, subject_id)["title"] for subject_id in saved] == ["Big"] * 6


@pytest.mark.parametrize("body, status, headers", [
    (CHALLENGE, 403, {}), (CHALLENGE, 200, {}), (CHALLENGE, 503, {}), (CONSENT, 200, {}), (SIGN_IN, 200, {}),
    (article(), 401, {}), ("", 202, {"x-amzn-waf-action": "challenge"}),
], ids=["challenge-403", "challenge-200", "challenge-503", "consent", "sign-in", "password", "labelled"])
def test_a_wall_is_blocked_and_never_stored(stack, site, body, status, headers):
    subject_id = stack.save(site.add("/a", body, status, headers), title="Moss gardens")
    assert has_no_content(fetched(stack, subject_id))
    wait_for(lambda: link(stack, subject_id)["tags"], "tags from the user's title")
    shown = link(stack, subject_id)
    assert (shown["status"], shown["outcome"], shown["title"]) == ("error", "blocked", "Moss gardens")
    assert shown["fetch_error"] and not shown["text_content"]


def test_an_article_about_captchas_is_an_article(stack, site):
    text = "A CAPTCHA asks you to verify that you are human, and checking that takes just a moment."
    assert fetch(stack, site.add("/a", article("Why CAPTCHAs fail", text)))["outcome"] == "ok"


@pytest.mark.parametrize("path, body", [("/", CONSENT), ("/account/login", "<p>One more step.</p>")])
def test_links_that_redirect_to_a_wall_stay_apart(stack, site, make_site, path, body):
    wall = make_site(new_host()).add(path, body)
    urls = [redirect(site, name, wall) for name in ("/a", "/b")]
    assert [fetch(stack, url)["outcome"] for url in urls] == ["blocked", "blocked"]
    assert sorted(item["url"] for item in listed(stack, site)) == urls


def test_supplied_html_outranks_a_teaser(stack, site):
    url = site.add("/a", TEASER)
    subject_id = stack.save(url)
    assert fetched(stack, subject_id)["outcome"] == "partial"
    stack.save(url, html=article())
    wait_for(lambda: SENTENCE in link(stack, subject_id)["text_content"], "the supplied text")
    assert refetch(stack, subject_id)["outcome"] == "partial"
    assert SENTENCE in link(stack, subject_id)["text_content"]


def test_supplied_html_takes_the_place_of_a_fetch(stack, site):
    html = article(head=f"<script>{' ' * 45_000_000}</script>")
    assert SENTENCE in stack.wait_link(stack.save(site.url("/a"), html=html))["text_content"]
    assert not site.requests


@pytest.mark.parametrize("later, outcome", [
    (Reply("Vanished", 404), "gone"),
    (Reply("Vanished", 410), "gone"),
    (Reply("Vanished", 400), "failed"),
    (Reply(""), "failed"),
    (Reply(CHALLENGE), "blocked"),
    (Reply("", 301, {"Location": "/"}), "gone"),
])
def test_a_failed_refetch_keeps_the_content(stack, site, later, outcome):
    site.add("/", article("Home", "Welcome to our new site, where everything has been moved around."))
    url = site.add("/gone", article("Lichen", "The lichen on the roof is older than the house."))
    subject_id = stack.save(url)
    before = stack.wait_link(subject_id)
    site.add("/gone", lambda _: later)
    assert refetch(stack, subject_id)["outcome"] == outcome
    after = link(stack, subject_id)
    kept = ("status", "title", "text_content", "tags", "summary_short")
    assert [after[key] for key in kept] == [before[key] for key in kept]
    assert after["outcome"] == outcome and after["fetch_error"]
