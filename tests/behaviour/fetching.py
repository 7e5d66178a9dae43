"""What the fetcher's tests share."""
import itertools

from harness import wait_for

SENTENCE = "Moss grows slowly on north walls, where the stone stays damp through the summer."
ALONE = ["enricher"]  # what a stack can do without when only the fetch matters
QUICK = {"LIFESTREAM_FETCH_HOST_GAP_MS": "0"}

_hosts = (f"127.4.{number // 250}.{number % 250 + 1}" for number in itertools.count())


def new_host():
    """An address that no other test's politeness has touched."""
    return next(_hosts)


def article(title="Moss", text=SENTENCE, head=""):
    return f"<!doctype html><title>{title}</title>{head}<article>{f'<p>{text}</p>' * 30}</article>"


def redirect(site, path, location, status=302):
    return site.add(path, status=status, headers={"Location": location})


def payloads(stack, subject_id, event_type="content.fetched"):
    rows = stack.sql("select payload from events where subject_id = %s and event_type = %s"
                     " order by received_at", subject_id, event_type)
    return [row.payload for row in rows]


def fetched(stack, subject_id, count=1):
    """The payload of the link's `count`th content.fetched, once it is in the ledger."""
    return wait_for(lambda: payloads(stack, subject_id)[count - 1:], "a content.fetched")[0]


def fetch(stack, url, **fields):
    return fetched(stack, stack.save(url, **fields))


def refetch(stack, subject_id):
    count = len(payloads(stack, subject_id))
    answer = stack.api.post("/v1/redo", {"task": "fetch", "subject_ids": [subject_id]})
    assert answer.status in (200, 201, 202), answer
    return fetched(stack, subject_id, count + 1)


def link(stack, subject_id):
    return stack.api.get(f"/v1/links/{subject_id}").json


def listed(stack, *sites):
    """The entries of the list that are on the sites."""
    items = stack.api.get("/v1/links", params={"limit": 500}).json["items"]
    return [item for item in items if item["url"].startswith(tuple(site.url() for site in sites))]
