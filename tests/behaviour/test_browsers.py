"""Each browser is a device that is listed and can be revoked."""
import glob

import pytest

from devices import create, first_verdict, listed, sign_in, stream_full
from harness import replica, wait_for
from harness.programs import SANITIZED

PHONE = {"User-Agent": "Mozilla/5.0 (Android 14; Mobile; rv:128.0) Gecko/128.0 Firefox/128.0"}


@pytest.fixture(scope="module")
def home(make_module_stack):
    return make_module_stack(without=["fetcher", "enricher"])


def ask(api, browser, *call):
    return api.request(*call, token=None, headers=browser)


def name_of(api, browser):
    """None if it is signed out."""
    return ask(api, browser, "GET", "/v1/token").json.get("name")


def code_from(api, **caller):
    return api.post("/v1/session/codes", **caller).json["url"].split("#code=")[1]


def test_a_phone_signed_in_by_link_is_listed_and_revoked_alone(home):
    laptop = sign_in(home.api, token=home.token)
    phone = sign_in(home.api, PHONE, code=code_from(home.api))
    name = name_of(home.api, phone)
    assert name.startswith("Firefox-on-Android-")
    assert f"{name}, a browser signed in with owner\n" in home.cli("token", "list").stdout
    receipt = ask(home.api, phone, "POST", "/v1/links", {"url": "https://example.com/"}).json
    assert home.api.get(f"/v1/events/{receipt['event_id']}").json["source"] == name
    assert home.api.get("/v1/token", token=phone["Cookie"].split("=")[1]).status == 401

    home.cli("token", "revoke", name)
    assert name_of(home.api, phone) is None and name not in listed(home.api)
    assert ask(home.api, laptop, "GET", "/v1/backup").status == 200


@pytest.mark.parametrize("scope", ["save", "read", "full"])
def test_signing_out_ends_the_cookie_and_not_the_token(home, scope):
    token = create(home, f"out-{scope}", scope)
    browser, another = sign_in(home.api, token=token), sign_in(home.api, token=token)
    name = name_of(home.api, browser)
    for _ in range(2):
        answer = ask(home.api, {"Cookie": browser["Cookie"]}, "DELETE", "/v1/session")
        assert answer.status == 204 and "Max-Age=0" in answer.headers["Set-Cookie"]
    assert name_of(home.api, browser) is None and name not in listed(home.api)
    assert name_of(home.api, another)
    with replica(home) as other:
        assert first_verdict(other, token) == 200 and name_of(other, browser) is None


def test_a_sign_out_that_is_not_stored_says_so_and_is_stored_later(home):
    browser = sign_in(home.api, token=home.token)
    name = name_of(home.api, browser)
    with stream_full(home):
        answer = ask(home.api, browser, "DELETE", "/v1/session")
        assert answer.status >= 500 and "Set-Cookie" not in answer.headers
    wait_for(lambda: home.sql("select from events where event_type = 'token.revoked' and source = %s", name),
             "the revocation")


def test_signing_in_again_leaves_one_entry(home):
    first = sign_in(home.api, token=home.token)
    before = len(listed(home.api))
    second = sign_in(home.api, first, token=home.token)
    assert name_of(home.api, first) is None and name_of(home.api, second)
    assert len(listed(home.api)) == before


def test_all_that_a_browser_adds_is_listed_or_ends_with_it(home):
    create(home, "trusted")
    lost = sign_in(home.api, token=home.token)
    name = name_of(home.api, lost)
    used, unused = (code_from(home.api, token=None, headers=lost) for _ in range(2))
    second = name_of(home.api, sign_in(home.api, code=used))
    assert ask(home.api, lost, "POST", "/v1/tokens", {"name": "extension", "scope": "full"}).status == 201
    for rotated in ("owner", "trusted"):
        assert ask(home.api, lost, "POST", f"/v1/tokens/{rotated}/rotate").status == 403
    assert home.api.post(f"/v1/tokens/{name}/rotate").status == 400

    home.cli("token", "revoke", name)
    assert home.api.post("/v1/session", {"code": unused}, token=None).status == 401
    added = {token["name"] for token in home.api.get("/v1/tokens").json["items"] if token.get("made_by") == name}
    assert added == {second, "extension"}
    assert f"extension, added from {name}\n" in home.cli("token", "list").stdout


@pytest.mark.parametrize("action", ["revoke", "rotate"])
def test_browsers_end_with_their_token(home, action):
    first = sign_in(home.api, token=create(home, action))
    second = sign_in(home.api, code=code_from(home.api, token=None, headers=first))
    names = {name_of(home.api, first), name_of(home.api, second)}
    assert ask(home.api, second, "GET", "/v1/session").json == {"name": action, "scope": "full"}
    home.cli("token", action, action)
    assert (name_of(home.api, first), name_of(home.api, second)) == (None, None)
    assert not names & set(listed(home.api))


@pytest.mark.skipif(SANITIZED, reason="the sanitizer must be the first library to load")
@pytest.mark.parametrize("skew", ["+200d", "-200d"])
def test_no_lifetime_depends_on_an_ingests_clock(home, skew):
    [library] = glob.glob("/usr/lib/*/faketime/libfaketimeMT.so.1")
    with replica(home, LD_PRELOAD=library, FAKETIME=skew, FAKETIME_DONT_FAKE_MONOTONIC=1) as wrong:
        wait_for(lambda: wrong.post("/v1/session/codes").status == 201, "the ledger to be read")
        for one, other in ((wrong, home.api), (home.api, wrong)):
            browser = sign_in(other, code=code_from(one))
            wait_for(lambda: name_of(one, browser) and name_of(other, browser), "both to know the browser")


def test_rotating_the_owners_token_ends_only_the_owners_browsers(home):
    owners, devices = sign_in(home.api, token=home.token), sign_in(home.api, token=create(home, "desk"))
    home.cli("token", "rotate")
    assert name_of(home.api, owners) is None
    home.restart()
    assert name_of(home.api, owners) is None and name_of(home.api, devices)
