"""Real pages, made fit to be served to a fetcher."""
import gzip
import re

# Either would send it to the real site.
_REFRESH = re.compile(rb"http-equiv\W*refresh", re.IGNORECASE)
_CANONICAL = re.compile(rb"canonical|og:url", re.IGNORECASE)


def read_pages(folder):
    pages = [gzip.decompress(path.read_bytes()) for path in sorted(folder.glob("*.html.gz"))]
    return [_CANONICAL.sub(b"former", page) for page in pages if not _REFRESH.search(page)]
