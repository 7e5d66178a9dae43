"""The mock sites send no fetcher off this machine. No fetcher runs here, and no lead is followed."""
import gzip
import http.client

import pytest

from harness import Site
from harness.leads import outside_lead

AWAY = "https://away.example/moss"


@pytest.mark.parametrize("page", [
    "<link rel=canonical href={}>", '<LINK HREF="{}" REL="Canonical"/>', '<meta property="og:url" content="{}">',
    "<meta http-equiv=refresh content=\"0; URL='{}'\">", '<base href="{}"><link rel="canonical" href="moss">'])
def test_a_lead_is_found(page):
    assert outside_lead(page.format(AWAY).encode()) == AWAY
    assert outside_lead(gzip.compress(page.format(AWAY).encode()), {"Content-Encoding": "gzip"}) == AWAY
    assert outside_lead(page.format("http://127.4.0.1:81/moss").encode()) is None


def test_a_site_withholds_the_page_and_fails_its_test():
    site = Site()
    site.add("/page", f'<link rel="canonical" href="{AWAY}">')
    site.add("/moved", status=302, headers={"Location": AWAY})
    for path in "/page", "/moved":
        connection = http.client.HTTPConnection(site.host, site.port)
        connection.request("GET", path)
        with pytest.raises(ConnectionError):
            connection.getresponse()
    with pytest.raises(AssertionError, match="/page leads to"):
        site.close()
