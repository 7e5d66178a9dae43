"""Whether a page would send a fetcher off this machine."""
import contextlib
import ipaddress
import re
import socket
import zlib
from html.parser import HTMLParser
from urllib.parse import urljoin, urlsplit

_MOST_UNPACKED = 4 << 20
_REFRESH = re.compile(rb"http-equiv\W*refresh")
_REFRESH_DELAY = re.compile(r"^[\d.\s]*[;,]?\s*(url\s*=)?", re.IGNORECASE)


def _refresh_target(value):
    return _REFRESH_DELAY.sub("", value).strip("'\" ")


class _Leads(HTMLParser):
    def __init__(self):
        super().__init__()
        self.base, self.found = "", []

    def handle_starttag(self, tag, attrs):
        given = {name: value or "" for name, value in reversed(attrs)}
        says = " ".join(given.get(key, "") for key in ("rel", "property", "name", "itemprop", "http-equiv")).lower()
        if tag == "base":
            self.base = self.base or given.get("href", "")
        elif tag == "link" and "canonical" in says:
            self.found.append(given.get("href", ""))
        elif tag == "meta" and "og:url" in says:
            self.found.append(given.get("content", ""))
        elif tag == "meta" and "refresh" in says:
            self.found.append(_refresh_target(given.get("content", "")))


def _is_loopback(url):
    host = urlsplit(url.strip()).hostname
    if host in (None, "localhost"):
        return True
    with contextlib.suppress(OSError, ValueError):
        if ":" not in host:
            return socket.inet_aton(host)[0] == 127
        address = ipaddress.IPv6Address(host)
        return (address.ipv4_mapped or address).is_loopback
    return False


def outside_lead(body, headers=None):
    """The first redirect, refresh or canonical address that is not on loopback, or None."""
    headers = {name.lower(): str(value) for name, value in (headers or {}).items() if value is not None}
    leads = [headers.get("location", ""), _refresh_target(headers.get("refresh", ""))]
    if headers.get("content-encoding") == "gzip":
        with contextlib.suppress(zlib.error):
            body = zlib.decompressobj(wbits=31).decompress(body, _MOST_UNPACKED)
    lowered = body.lower()
    if b"canonical" in lowered or b"og:url" in lowered or _REFRESH.search(lowered):
        page = _Leads()
        page.feed(body.decode("latin-1"))
        leads += [urljoin(page.base, lead) for lead in page.found]
    return next((lead for lead in leads if not _is_loopback(lead)), None)
