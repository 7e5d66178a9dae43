"""What the tests of tokens and browsers share."""
import contextlib

from harness import wait_for


def create(stack, name, scope="full"):
    answer = stack.api.post("/v1/tokens", {"name": name, "scope": scope})
    assert answer.status == 201, answer
    return answer.json["token"]


def standing(api, token):
    return api.get("/v1/token", token=token).status


def hears(api, token, status):
    """Of a change that another ingest made, long before it would next read the ledger."""
    wait_for(lambda: standing(api, token) == status, f"status {status}", timeout=10)


def first_verdict(api, token):
    return wait_for(lambda: (status := standing(api, token)) != 503 and status, "the tokens to be read")


def cookie_of(answer):
    return {"Cookie": answer.headers["Set-Cookie"].split(";")[0]}


def sign_in(api, headers=None, **proof):
    """The headers that the browser sends from then on."""
    answer = api.post("/v1/session", proof, token=None, headers=headers)
    assert answer.status == 200, answer
    return cookie_of(answer) | {"X-Lifestream": "1"}


def listed(api, **options):
    return [token["name"] for token in api.get("/v1/tokens", **options).json["items"]]


@contextlib.contextmanager
def stream_full(stack, after=0):
    """NATS passes every message on to its subscribers, but stores only so many more."""
    with stack.nats() as nats:
        info = nats.jetstream("STREAM.INFO.LIFESTREAM")
        limit = {"max_msgs": info["state"]["messages"] + after, "discard": "new"}
        assert "error" not in nats.jetstream("STREAM.UPDATE.LIFESTREAM", **info["config"] | limit)
        try:
            yield
        finally:
            nats.jetstream("STREAM.UPDATE.LIFESTREAM", **info["config"])
