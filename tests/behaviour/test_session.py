"""Signing a browser in, failed sign-ins, and proxies."""
from concurrent.futures import ThreadPoolExecutor

import pytest

from devices import cookie_of


@pytest.fixture(scope="module")
def home(make_module_stack):
    return make_module_stack({"LIFESTREAM_TRUSTED_PROXIES": "127.0.0.0/8"}, without=["fetcher", "enricher"])


def sign_in(stack, headers=None, **body):
    return stack.api.post("/v1/session", body, token=None, headers=headers)


def test_a_cookie_stands_for_its_token(home):
    token = home.api.post("/v1/tokens", {"name": "browser", "scope": "full"}).json["token"]
    answer = sign_in(home, token=token)
    assert answer.json == {"name": "browser", "scope": "full"} and token not in answer.headers["Set-Cookie"]
    assert {"HttpOnly", "SameSite=Strict"} <= set(answer.headers["Set-Cookie"].split("; "))
    cookie = cookie_of(answer)

    def save(headers):
        return home.api.post("/v1/links", {"url": "https://example.com/"}, token=None, headers=headers).status

    assert home.api.get("/v1/links", token=None, headers=cookie).status == 200
    assert (save(cookie), save(cookie | {"X-Lifestream": "1"})) == (403, 201)
    assert home.api.get("/v1/backup", token=None, headers=cookie).status == 403
    forged = {"Cookie": cookie["Cookie"] + "9"}
    assert home.api.get("/v1/links", token=None, headers=forged).status == 401
    assert "Max-Age=0" in home.api.delete("/v1/session", token=None).headers["Set-Cookie"]
    home.cli("token", "revoke", "browser")
    assert home.api.get("/v1/session", token=None, headers=cookie).json == {"name": None, "scope": None}
    assert sign_in(home, {"Sec-Fetch-Site": "cross-site"}, token=home.token).status == 403


def test_a_link_signs_in_once(home):
    base, code = home.cli("open").stdout.strip().split("/#code=")
    assert base == home.url and home.api.get("/v1/links", token=code).status == 401
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda _: sign_in(home, code=code), range(4)))
    assert sorted(answer.status for answer in answers) == [200, 401, 401, 401]
    cookie = cookie_of(next(answer for answer in answers if answer.status == 200))
    assert sign_in(home, code=cookie["Cookie"].split("=")[1]).status == 401

    home.restart()
    assert "has been used" in sign_in(home, code=code).json["detail"]
    assert home.api.get("/v1/session", token=None, headers=cookie).json["scope"] == "owner"


def test_failed_sign_ins_never_block_a_valid_token(home):
    def get(token, sender):
        return home.api.get("/v1/token", token=token, headers={"X-Forwarded-For": sender}).status

    # What stands before the proxy's own entry is the sender's word.
    statuses = [get("wrong", f"198.51.100.{n}, 203.0.113.9") for n in range(45)]
    assert statuses[0] == 401 and 429 in statuses
    assert (get(home.token, "203.0.113.9"), get("wrong", "203.0.113.10")) == (200, 401)


def test_forwarded_headers_count_only_from_a_trusted_proxy(home, make_stack):
    headers = {"X-Forwarded-Proto": "https", "X-Forwarded-Host": "links.example"}

    def link(stack):
        return stack.api.post("/v1/session/codes", headers=headers).json["url"].split("/#")[0]

    assert link(home) == "https://links.example" and "Secure" in sign_in(home, headers, token=home.token).headers[
        "Set-Cookie"]
    direct = make_stack(without=["fetcher", "enricher"])
    assert link(direct) == direct.url
    direct.restart({"LIFESTREAM_EXTERNAL_URL": "https://home.example/"})
    assert link(direct) == "https://home.example"
    assert "https://home.example/public/feed.atom" in direct.api.get("/public/feed.atom").text
