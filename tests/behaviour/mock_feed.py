"""A site's feed, and the calls that follow it."""
import hashlib
import uuid
from email.utils import formatdate
from xml.sax.saxutils import escape

from harness import wait_for
from harness.site import Reply


class Feed:
    """An RSS feed with pages of its own on `site`. Set `refusal` to a Reply to have that sent in its place."""

    def __init__(self, site, *names):
        self.site = site
        self.folder = f"/{uuid.uuid4().hex[:8]}/"
        self.path = self.folder + "feed.xml"
        self.url = site.add(self.path, self.answer)
        self.items = []
        self.refusal = None
        self.id = None
        self.publish(*names)

    def link(self, name):
        return self.site.url(self.folder + name)

    def publish(self, *names):
        for name in names:
            self.site.add(self.folder + name, f"<title>Page {name}</title><p>Moss grows where the stone stays damp.")
            self.items = [{"guid": name, "link": self.link(name), "title": name, "description": f"About {name}",
                           "pubDate": formatdate(1700000000 + 3600 * len(self.items), usegmt=True)}, *self.items]

    def answer(self, request):
        if self.refusal:
            return self.refusal
        items = "".join("<item>" + "".join(f"<{key}>{escape(value)}</{key}>" for key, value in item.items()) + "</item>"
                        for item in self.items)
        body = (f'<?xml version="1.0" encoding="UTF-8"?><rss version="2.0"><channel><title>Moss News</title>'
                f"<link>{self.site.url(self.folder)}</link><description>All about moss</description>{items}"
                f"</channel></rss>")
        headers = {"Content-Type": "application/rss+xml", "ETag": f'"{hashlib.sha256(body.encode()).hexdigest()}"',
                   "Last-Modified": formatdate(1700000000 + 3600 * len(self.items), usegmt=True)}
        unchanged = request.headers["If-None-Match"] == headers["ETag"]
        return Reply("", 304, headers) if unchanged else Reply(body, 200, headers)

    def subscribe(self, stack, url=None, **fields):
        """Returns the feed as the API has it after its first poll."""
        answer = stack.stored(stack.api.post("/v1/feeds", {"url": url or self.url, **fields}))
        self.id = answer.json["subject_id"]
        return wait_for(lambda: (feed := self.get(stack)).get("status") in ("ok", "failing") and feed)

    def get(self, stack):
        return stack.api.get(f"/v1/feeds/{self.id}").json

    def refresh(self, stack):
        answer = wait_for(lambda: (answer := stack.api.post(f"/v1/feeds/{self.id}/refresh")).status != 503 and answer)
        assert answer.status == 200, answer
        return answer.json

    def listed(self, stack, state="all"):
        """{title: item}, newest first"""
        page = stack.api.get(f"/v1/feeds/{self.id}/items", params={"state": state, "limit": 1000}).json
        by_title = {item["title"]: item for item in page["items"]}
        assert len(by_title) == len(page["items"])
        return by_title
