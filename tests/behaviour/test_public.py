"""The public page, its feed, unlisted links and the second listener."""
import re
import socket
import xml.etree.ElementTree as ElementTree
from html.parser import HTMLParser

import pytest

from harness import ROOT, wait_for
from harness.api import Api

ATOM = "{http://www.w3.org/2005/Atom}"
MARKUP = "<script>alert(1)</script>\"'&]]>\x01\ufffe"


@pytest.fixture(scope="module")
def home(make_module_stack):
    with socket.create_server(("127.0.8.1", 0)) as probe:
        address = "%s:%d" % probe.getsockname()
    stack = make_module_stack({"LIFESTREAM_PUBLIC_LISTEN": address, "LIFESTREAM_PUBLIC_TITLE": "<b>Ours</b>"},
                              without=["fetcher"])
    stack.visitor = Api(f"http://{address}", None, lambda body: None)
    return stack


class Page(HTMLParser):
    def __init__(self, answer):
        super().__init__()
        assert answer.status == 200 and "default-src 'none'" in answer.headers["Content-Security-Policy"]
        self.source, self.text, self.elements, self.links = answer.text, "", set(), []
        self.feed(answer.text)

    def handle_starttag(self, tag, attributes):
        self.elements.add(tag)
        if tag == "a" and "href" in dict(attributes):
            self.links.append(dict(attributes)["href"])

    def handle_data(self, data):
        self.text += data


def everything(stack, **params):
    """All that a visitor gets, from the page and the feed of both listeners."""
    return "".join(api.get(path, params=params, token=None).text
                   for api in (stack.visitor, stack.api) for path in ("/public", "/public/feed.atom"))


def edit(stack, subject_id, **changes):
    answer = stack.api.patch(f"/v1/links/{subject_id}", changes)
    assert answer.status == 200, answer
    return answer.json


def test_only_what_is_public_shows(home):
    url = "https://name:hunter2@example.com/p?utm_source=mail&id=7&fbclid=Q#key"
    link = home.save(url, title=url, note="my note", description="my description", tags=["shown"])
    home.save("https://example.com/private", title="Private", tags=["shown", "hidden"])
    home.api.post("/v1/events", [
        {"event_type": "content.fetched", "subject_id": link, "payload": {"text_content": "The page text."}}])
    home.wait_link(link)
    home.api.post("/v1/events", {"event_type": "enrichment.completed", "subject_id": link,
                                 "payload": {"tags": ["machine"], "summary_short": "A summary."}})
    assert "example.com" not in everything(home)

    edit(home, link, visibility="public")
    page = Page(home.visitor.get("/public?tag=Shown"))
    assert "https://example.com/p?id=7#key" in page.links and "/public?tag=machine" in page.links
    assert "my description" in page.text and "A summary." not in page.text
    edit(home, link, description="")
    assert "A summary." in Page(home.visitor.get("/public")).text
    seen = everything(home)
    for secret in "hunter2", "utm_", "fbclid", "my note", "my description", "page text", "rivate", "hidden":
        assert secret not in seen
    assert everything(home, tag="hidden") == everything(home, tag="unused").replace("unused", "hidden")

    edit(home, link, visibility="private")
    assert "example.com" not in everything(home)
    edit(home, link, visibility="public")
    home.api.delete(f"/v1/links/{link}")
    assert "example.com" not in everything(home)


def test_markup_stays_text(home):
    link = home.save("https://example.com/\"><i>?'<u>", title=MARKUP, tags=[MARKUP, "markup"], visibility="public")
    for params in {"tag": "markup"}, {"tag": MARKUP}:
        page = Page(home.visitor.get("/public", params=params))
        assert not page.elements & {"script", "i", "u", "b"} and "<script>alert(1)</script>\"'&]]>" in page.text
        feed = ElementTree.fromstring(home.visitor.get("/public/feed.atom", params=params).body)
        assert feed.findtext(f"{ATOM}entry/{ATOM}title").startswith("<script>")
    home.api.delete(f"/v1/links/{link}")


def test_paging_and_the_feed(home):
    home.api.post("/v1/events", [{"event_type": "link.added", "payload": {
        "url": f"https://example.org/{n}", "tags": ["r&d"], "visibility": "public"}} for n in range(35)])
    first = Page(home.visitor.get("/public", params={"tag": "r&d"}))
    second = Page(home.visitor.get(first.links[-1]))
    assert [link for link in first.links + second.links if "example.org" in link] == [
        f"https://example.org/{n}" for n in reversed(range(35))]

    feed = ElementTree.fromstring(home.visitor.get(first.links[1]).body)
    links = {link.get("rel"): link.get("href") for link in feed.findall(f"{ATOM}link")}
    assert links["self"] == f"http://{home.visitor.address}/public/feed.atom?tag=r%26d" and "next" in links
    assert len({entry.findtext(f"{ATOM}id") for entry in feed.findall(f"{ATOM}entry")}) == 30


def test_an_unlisted_link_opens_only_by_its_address(home):
    link = home.save("https://example.net/unlisted", title="For one friend", note="my note")
    assert home.api.get(f"/v1/links/{link}").json["share_url"] is None
    address = edit(home, link, visibility="unlisted")["share_url"]
    assert re.fullmatch(r"/public/link/[0-9a-f]{32}", address) and "friend" not in everything(home)
    answer = home.visitor.get(address)
    assert "For one friend" in Page(answer).text and "my note" not in answer.text
    assert (answer.headers["Referrer-Policy"], answer.headers["X-Robots-Tag"]) == ("no-referrer", "noindex")
    assert edit(home, link, visibility="unlisted", title="Kept")["share_url"] == address
    assert home.visitor.get(f"/public/link/{link}").status == 404

    edit(home, link, visibility="private")
    assert edit(home, link, visibility="unlisted")["share_url"] != address
    revoked = home.visitor.get(address)
    assert revoked.status == 404 and "<p class=\"empty\">Nothing is shared" in revoked.text


def test_what_is_made_of_supplied_html_waits_for_approval(home):
    html = "<title>Inbox</title>" + "<p>The zeppelin merger is secret, and the zeppelin merger is near.</p>" * 9
    link = home.save("https://example.net/inbox", html=html, visibility="public")
    entry = home.wait_link(link)
    tag = next(tag for tag in entry["tags"] if "zeppelin" in tag)
    assert entry["needs_approval"] and "example.net/inbox" in everything(home)
    assert "Inbox" not in everything(home) and "zeppelin" not in everything(home)
    assert "zeppelin" not in home.visitor.get(entry["share_url"]).text and "inbox" not in everything(home, tag=tag)

    home.cli("edit", link, "--approve")
    assert "merger is secret" in everything(home, tag=tag)
    home.save("https://example.net/inbox", html=html.replace("zeppelin", "submarine"))
    wait_for(lambda: "submarine" in home.api.get(f"/v1/links/{link}").json["summary_short"])
    assert "submarine" not in everything(home)


def test_the_second_listener_has_nothing_else(home):
    routes = {(method, re.sub(r"{\w+}", "x", path)) for file in (ROOT / "services/ingest").rglob("*.c")
              for method, path in re.findall(r'{ "(GET|POST|PUT|PATCH|DELETE)", "(/[^"]*)"', file.read_text())}
    private = {route for route in routes
               if not route[1].startswith(("/public", "/assets/public.css", "/assets/icon.svg"))}
    assert len(private) > 60
    for method, path in private | {("GET", "/assets/app.js"), ("GET", "/assets/index.html")}:
        assert home.visitor.request(method, path, token=home.token).status == 404, path
    assert home.visitor.get("/assets/public.css").status == home.visitor.get("/assets/icon.svg").status == 200
