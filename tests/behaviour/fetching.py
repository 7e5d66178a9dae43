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


def pdf(text, info=b"", doublings=0):
    """One page. With `doublings`, it also draws that many forms, each of which draws the next twice."""
    def drawing(number, content):
        resources = b"/Font << /F1 5 0 R >> /XObject << /Next %d 0 R >>" % (number + 1)
        return (b"<< /Subtype /Form /BBox [0 0 9 9] /Resources << %s >> /Length %d >>\nstream\n%s\nendstream"
                % (resources, len(content), content))

    objects = [
        b"<< /Type /Catalog /Pages 2 0 R >>",
        b"<< /Type /Pages /Kids [3 0 R] /Count 1 >>",
        b"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Contents 6 0 R"
        b" /Resources << /Font << /F1 5 0 R >> /XObject << /Next 7 0 R >> >> >>",
        b"<< %s >>" % info,
        b"<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>",
        drawing(6, b"BT /F1 12 Tf 72 720 Td (%s) Tj ET /Next Do" % text),
        *(drawing(7 + level, b"/Next Do /Next Do") for level in range(doublings)),
        drawing(7 + doublings, b""),
    ]
    size = len(objects) + 1
    body, table = b"%PDF-1.4\n", b"xref\n0 %d\n0000000000 65535 f \n" % size
    for number, value in enumerate(objects, 1):
        table += b"%010d 00000 n \n" % len(body)
        body += b"%d 0 obj\n%s\nendobj\n" % (number, value)
    trailer = b"trailer\n<< /Size %d /Root 1 0 R /Info 4 0 R >>\nstartxref\n%d\n%%%%EOF" % (size, len(body))
    return body + table + trailer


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
