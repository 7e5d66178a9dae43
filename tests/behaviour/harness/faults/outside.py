"""The world that the services reach out to: sites, a feed and a webhook's receiver, all on loopback."""
import contextlib
import time
from email.utils import formatdate

from ..png import png
from ..site import Reply, Site

PROSE = "Moss grows slowly on the north walls of old houses."
ARTICLE = "<title>Moss</title><article>" + f"<p>{PROSE}</p>" * 9
ITEMS_SHOWN = 200


def _serve_page(request):
    """No two pages or pictures are alike, so each is a new file in the store."""
    if request.path.endswith(".png"):
        return Reply(png(seed=request.path), headers={"Content-Type": "image/png"})
    picture = f'<p><img src="{request.path}.png"></p><p>{PROSE}</p>' if "illustrated" in request.path else ""
    return Reply(f"{ARTICLE}{picture}</article><!-- {request.path} -->")


class Outside:
    def __init__(self):
        self.sites = [Site(f"127.0.7.{n}") for n in range(2, 6)]
        for site in self.sites:
            site.add("*", _serve_page)
        self._home = Site("127.0.7.6")
        self.feed_url = self._home.add("/feed", self._serve_feed)
        self.receiver_url = self._home.add("/hook", self._receive)
        self.items = {}  # URL: its date
        self.delivered = set()  # event ids
        self._failing = None

    def publish(self, url):
        self.items[url] = formatdate(time.time() + 1)

    def _serve_feed(self, request):
        items = "".join(f"<item><link>{url}</link><pubDate>{date}</pubDate></item>"
                        for url, date in list(self.items.items())[-ITEMS_SHOWN:])
        return Reply(f"<rss><channel><title>Moss</title>{items}</channel></rss>",
                     500 if self._failing == "feed" else 200, {"Content-Type": "application/rss+xml"})

    def _receive(self, request):
        if self._failing == "receiver":
            return Reply(status=500)
        if len(request.body) == int(request.headers["Content-Length"]):  # or its sender was killed
            self.delivered.add(request.json["id"])
        return Reply()

    @contextlib.contextmanager
    def failing(self, name):
        self._failing = name
        yield
        self._failing = None

    def close(self):
        for site in *self.sites, self._home:
            site.close()
