"""How the fetcher reaches a site: the guard, redirects, TLS and proxies."""
import base64
import socket
import ssl
import subprocess

import pytest

from fetching import ALONE, QUICK, article, fetch, link, new_host, redirect
from harness import Reply, wait_for

FORBIDDEN = "127.9.0.1"  # outside the allowed network
SECURE = "127.4.200.1"


@pytest.fixture(scope="module")
def certificates(tmp_path_factory):
    """{name: (certificate, key)}; the stack trusts the first alone."""
    folder = tmp_path_factory.mktemp("tls")
    pairs = {name: (folder / f"{name}.pem", folder / f"{name}.key") for name in ("trusted", "unknown")}
    for name, (certificate, key) in pairs.items():
        subprocess.run(["openssl", "req", "-x509", "-nodes", "-newkey", "ec", "-pkeyopt",
                        "ec_paramgen_curve:P-256", "-subj", f"/CN={name}", "-addext",
                        f"subjectAltName=IP:{SECURE}", "-out", certificate, "-keyout", key],
                       check=True, capture_output=True)
    return pairs


@pytest.fixture(scope="module")
def stack(make_module_stack, certificates):
    return make_module_stack(QUICK | {"LIFESTREAM_FETCH_ALLOW": "127.4.0.0/16",
                                      "LIFESTREAM_FETCH_CA_FILE": str(certificates["trusted"][0])}, ALONE)


@pytest.fixture
def site(make_site):
    return make_site(new_host())


def assert_refused(result):
    assert result["outcome"] == "failed" and "LIFESTREAM_FETCH_ALLOW" in result["fetch_error"]


def test_the_guard_refuses_loopback_by_default(make_stack, site):
    assert_refused(fetch(make_stack({"LIFESTREAM_FETCH_ALLOW": ""}, ALONE), site.add("/a", article())))
    assert not site.requests


@pytest.mark.parametrize("spelling", [FORBIDDEN, "0x7f090001", "127.9.1", f"[::ffff:{FORBIDDEN}]"])
@pytest.mark.parametrize("way", ["Location", "Refresh", "meta", "script"])
def test_the_guard_checks_every_hop(stack, site, make_site, way, spelling):
    inside = make_site(FORBIDDEN)
    target = inside.add("/a", article()).replace(FORBIDDEN, spelling)
    reply = {
        "Location": Reply("", 307, {"Location": target}),
        "Refresh": Reply("", 200, {"Refresh": f"0; url={target}"}),
        "meta": Reply(f'<meta http-equiv="refresh" content="0; url={target}">'),
        "script": Reply(f'<script>location.replace("{target}")</script>Redirecting'),
    }[way]
    assert_refused(fetch(stack, site.add("/a", lambda _: reply)))
    assert not inside.requests


def test_a_redirect_leads_only_to_http(stack, site, tmp_path):
    (tmp_path / "page.html").write_text(article())
    result = fetch(stack, redirect(site, "/a", f"file://{tmp_path}/page.html"))
    assert result["outcome"] == "failed" and "redirect" in result["fetch_error"]


def test_all_kinds_of_redirect_share_one_limit(stack, site):
    def onward(request):
        number = int(request.path[1:]) + 1
        return [Reply("", 302, {"Location": f"/{number}"}), Reply("", 200, {"Refresh": f"0;url=/{number}"}),
                Reply(f'<meta http-equiv="refresh" content="0;url=/{number}">')][number % 3]

    site.add("*", onward)
    assert "too many redirects" in fetch(stack, site.url("/0"))["fetch_error"]
    assert len(site.requests) == 11


def test_cookies_last_for_one_chain(stack, site):
    site.add("*", lambda request: Reply(article()) if request.headers["Cookie"] == "seen=1"
             else Reply("", 302, {"Set-Cookie": "seen=1; Path=/", "Location": request.path}))
    assert [fetch(stack, site.url(path))["outcome"] for path in ("/a", "/b")] == ["ok", "ok"]
    assert [request.headers["Cookie"] for request in site.requests] == [None, "seen=1", None, "seen=1"]


def test_credentials_stay_with_their_host(stack, site, make_site):
    other = make_site(new_host())
    redirect(site, "/b", other.add("/c", article()))
    result = fetch(stack, redirect(site, "/a", "/b").replace("//", "//me:hunter%402@"))
    basic = "Basic " + base64.b64encode(b"me:hunter@2").decode()
    sent = [request.headers["Authorization"] for request in site.requests + other.requests]
    assert sent == [basic, basic, None]

    site.add("/page", article(text='<a href="/next">Next</a> comes the part about the north wall.'))
    others = [fetch(stack, site.url(path).replace("//", "//me:hunter2@")) for path in ("/page", "/missing")]
    assert "hunter" not in f"{result} {others} {stack.log}"


def test_the_user_agent_is_honest(stack, site):
    fetch(stack, site.add("/a", article()))
    assert "lifestream/" in site.requests[0].headers["User-Agent"]


@pytest.mark.parametrize("certificate, host, outcome", [
    ("trusted", SECURE, "ok"), ("unknown", SECURE, "failed"), ("trusted", "127.4.200.2", "failed"),
])
def test_certificates_are_verified(stack, make_site, certificates, certificate, host, outcome):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(*certificates[certificate])
    # The body ends with the connection, and as on many servers with no TLS goodbye.
    result = fetch(stack, make_site(host, tls=context).add("/a", lambda _: Reply(iter([article().encode()]))))
    assert result["outcome"] == outcome
    assert outcome == "ok" or "certificate" in result["fetch_error"]


def test_http2_is_spoken(stack, certificates, tmp_path):
    (tmp_path / "a.html").write_text(article())
    certificate, key = certificates["trusted"]
    with socket.create_server((SECURE, 0)) as spare:
        port = spare.getsockname()[1]

    def listening():
        with socket.socket() as probe:
            return probe.connect_ex((SECURE, port)) == 0

    only_http2 = ["/usr/sbin/nghttpd", "-a", SECURE, "-d", tmp_path, str(port), key, certificate]
    with subprocess.Popen(only_http2) as server:
        try:
            wait_for(listening, "nghttpd")
            assert fetch(stack, f"https://{SECURE}:{port}/a.html")["title"] == "Moss"
        finally:
            server.kill()


def test_a_proxy_is_used_and_the_guard_still_holds(make_stack, make_site, site):
    proxy, direct = make_site(FORBIDDEN), make_site(new_host())
    stack = make_stack(QUICK | {"LIFESTREAM_FETCH_ALLOW": "127.4.0.0/16,127.0.0.1", "http_proxy": proxy.url(),
                                "no_proxy": direct.host, "LIFESTREAM_FETCH_USER_AGENT": "mine/1"}, ALONE)
    proxy.add(site.url("/a"), article("By proxy"))
    assert fetch(stack, site.url("/a"))["title"] == "By proxy"
    assert proxy.requests[0].headers["User-Agent"] == "mine/1"
    assert fetch(stack, direct.add("/a", article("Direct")))["title"] == "Direct"

    redirect(proxy, site.url("/b"), proxy.url("/inside"))
    assert_refused(fetch(stack, site.url("/b")))
    assert [request.path for request in proxy.requests] == [site.url("/a"), site.url("/b")]

    # A name is never left for the proxy to look up: it is asked for the address that was checked.
    class Tunnels(proxy.RequestHandlerClass):
        do_CONNECT = proxy.RequestHandlerClass.do_GET

    proxy.RequestHandlerClass = Tunnels
    named = make_site("127.0.0.1")
    proxy.add("*", status=502)
    subject_id = stack.save(redirect(direct, "/named", f"http://localhost:{named.port}/a"))
    assert "502" in wait_for(lambda: link(stack, subject_id)["fetch_error"], "the proxy's refusal")
    assert (proxy.requests[2].method, proxy.requests[2].path) == ("CONNECT", f"127.0.0.1:{named.port}")
