"""The sites of articles.toml, with their pictures and feeds, behind a proxy that passes nothing on."""
import threading
import tomllib
from datetime import datetime, timedelta
from email.utils import format_datetime
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

Article = dict[str, Any]

ARTICLES: dict[str, Article] = tomllib.loads(Path(__file__).with_name("articles.toml").read_text())
FEEDS = {"fieldnotes.example": "Field Notes", "crumb.example": "Crumb", "slowrail.example": "Slow Rail"}


def ago(**span: float) -> datetime:
    return datetime.now().astimezone() - timedelta(**span)


def page(article: Article) -> str:
    title = escape(article["title"])
    lead, *rest = escape(str(article["text"])).split("\n\n")
    picture = f'<img src="{article["url"]}.svg" alt="">' if "picture" in article else ""
    return f"""<html lang="en"><title>{title}</title><meta name="description" content="{lead}">
        <article><h1>{title}</h1><p>{lead}</p>{picture}<p>{"<p>".join(rest)}</article>"""


def drawing(article: Article) -> str:
    return f'''<svg xmlns="http://www.w3.org/2000/svg" width="1000" height="400" viewBox="0 0 200 80">
        {article["picture"]}</svg>'''


def feed(host: str) -> str:
    items = (f"""<item><title>{escape(article["title"])}</title><link>{article["url"]}</link>
                 <pubDate>{format_datetime(ago(hours=article["hours_ago"]))}</pubDate>
                 <description>{escape(article["text"])}</description></item>"""
             for article in ARTICLES.values() if "hours_ago" in article and urlsplit(article["url"]).netloc == host)
    return f"""<rss version="2.0"><channel><title>{FEEDS[host]}</title><link>http://{host}/</link>
        {"".join(items)}</channel></rss>"""


def bookmarks() -> str:
    """As a browser exports them."""
    folders = (f"""<DT><H3>{article["folder"]}</H3><DL><p>
                   <DT><A HREF="{article["url"]}" ADD_DATE="{ago(days=article["days_ago"]).timestamp():.0f}">
                   {escape(article["title"])}</A></DL><p>"""
               for article in ARTICLES.values() if "days_ago" in article)
    return f"<!DOCTYPE NETSCAPE-Bookmark-file-1>\n<DL><p>{''.join(folders)}</DL><p>"


def resources() -> dict[str, tuple[str, str]]:
    """The media type and the body at each address."""
    found = {}
    for article in ARTICLES.values():
        found[article["url"]] = "text/html", page(article)
        if "picture" in article:
            found[article["url"] + ".svg"] = "image/svg+xml", drawing(article)
    for host in FEEDS:
        found[f"http://{host}/"] = "text/html", '<link rel="alternate" type="application/rss+xml" href="/feed">'
        found[f"http://{host}/feed"] = "application/rss+xml", feed(host)
    return found


class Proxy(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    served = resources()

    def do_CONNECT(self) -> None:
        """The tunnel ends here, so the next request on this connection is for the site."""
        self.send_response(200)
        self.end_headers()

    def do_GET(self) -> None:
        address = f"http://{self.headers['Host']}{urlsplit(self.path).path}"
        media_type, text = self.served.get(address, ("text/plain", ""))
        self.send_response(200 if text else 404)
        self.send_header("Content-Type", f"{media_type}; charset=utf-8")
        self.send_header("Content-Length", str(len(text.encode())))
        self.end_headers()
        self.wfile.write(text.encode())

    def log_message(self, *_: Any) -> None:
        pass


def serve() -> dict[str, str]:
    """Returns the settings with which the fetcher reaches these sites, and no others."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), Proxy)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return {"all_proxy": f"http://127.0.0.1:{server.server_port}", "LIFESTREAM_FETCH_ALLOW": "0.0.0.0/0,::/0"}
