"""Filling a library with events, as the agents would, so that nothing has to be fetched."""
from harness import run_cli


def written(stack, answer):
    """Like stack.stored(), for the writes that answer with what they changed, or with nothing."""
    assert answer.status in (200, 201, 202, 204), answer
    if answer.status == 202:
        stack.wait_ledger()
    return answer


def emit(stack, event_type, subject_id=None, at=None, **payload):
    event = {"event_type": event_type, "payload": payload, "subject_id": subject_id, "occurred_at": at}
    return emit_all(stack, {key: value for key, value in event.items() if value is not None})["subject_id"]


def emit_all(stack, events):
    return stack.stored(stack.api.post("/v1/events", events)).json


def add(stack, url, at=None, text=None, language=None, **fields):
    link = emit(stack, "link.added", at=at, url=url, **fields)
    if text:
        emit(stack, "content.fetched", link, at, outcome="ok", text_content=text)
    if language:
        emit(stack, "enrichment.completed", link, at, language=language, model_version="test")
    return link


def merge(stack, link, into_url, at=None, **content):
    page = run_cli("id", into_url).stdout.split()[0]
    emit(stack, "content.fetched", link, at, outcome="ok", final_url=into_url, alias_of=page, **content)


def entries(stack, q=None, **params):
    """Every page."""
    found, params = [], {**params, **({"q": q} if q else {})}
    while True:
        answer = stack.api.get("/v1/links", params=params)
        assert answer.status == 200, answer
        found += answer.json["items"]
        if not answer.json["next"]:
            return found
        params["cursor"] = answer.json["next"]


def ids(stack, q=None, **params):
    return [entry["subject_id"] for entry in entries(stack, q, **params)]


def count(stack, q):
    return stack.api.get("/v1/links/count", params={"q": q}).json["count"]
