"""Keeping pictures. tests/unit/pictures has the formats and the limits."""
import base64
import threading

import pytest
from fetching import ALONE, QUICK, fetched, link, listed, new_host, redirect, refetch
from harness import Reply, wait_for
from harness.disk import Disk
from harness.png import png
from pictures import ON, illustrated, kept, missed, settled

ALLOWED = {"LIFESTREAM_FETCH_ALLOW": "127.4.0.0/16"}
DRAWING = """<svg xmlns='http://www.w3.org/2000/svg' width='90' height='20'>
    <script>alert(1)</script><text y='15'>Moss</text></svg>"""


@pytest.fixture(scope="module")
def stack(make_module_stack):
    return make_module_stack(ON | QUICK | ALLOWED | {"LIFESTREAM_FETCH_RETRY_FIRST": "1"}, without=[*ALONE, "searcher"])


@pytest.fixture
def site(make_site):
    return make_site(new_host())


def download(stack, sha256):
    answer = stack.api.get(f"/v1/files/{sha256}")
    assert answer.status == 200
    return answer.body


def test_a_page_gets_its_pictures_its_icon_and_a_thumbnail(stack, site, make_site):
    other, forbidden = make_site(new_host()), make_site("127.5.0.1")
    wide = other.add("/wide?a=1&b=2", png(2400, 300))  # as text/html
    moved, drawing = redirect(site, "/moved", other.add("/there", png())), site.add("/plan", DRAWING)
    gone, page, private = site.url("/gone"), site.add("/page.png", "<p>Sign in"), forbidden.add("/inside", png())
    lured = redirect(site, "/lure", private)
    lead, icon = site.add("/lead", png(400, 300)), site.add("/touch", png(180, 180))
    head = f'<meta property="og:image" content="{lead}"><link rel="icon" href="{icon}">'
    sources = wide.replace("&", "&amp;"), moved, drawing, gone, page, private, lured
    entry = settled(stack, stack.save(site.add("/private/article?key=1", illustrated(*sources, head=head))))

    assert {url: (file["media_type"], file["width"], file["height"]) for url, file in kept(entry).items()} == {
        lead: ("image/jpeg", 400, 300), wide: ("image/jpeg", 1000, 125), moved: ("image/jpeg", 200, 120),
        drawing: ("image/png", 90, 20)}
    reasons = missed(entry)
    assert list(reasons) == [gone, page, private, lured] and entry["pictures_outcome"] == "partial"
    assert "404" in reasons[gone] and "not a JPEG" in reasons[page] and "not a public address" in reasons[lured]
    assert forbidden.requests == [] and site.hits("/favicon.ico") == []
    assert {request.headers["Referer"] for request in other.requests} == {site.url("/")}
    assert other.requests[0].headers["Accept"].startswith("image/")

    card, = listed(stack, site)
    assert card["icon"] == kept(entry, "icon")[icon]["sha256"] and download(stack, card["icon"]).startswith(b"\x89PNG")
    assert kept(entry, "thumbnail")[None]["width"] == 160 and download(stack, card["thumbnail"]).startswith(b"\xff\xd8")

    site.add("/gone", png())
    assert stack.cli("redo", "pictures", entry["subject_id"]).returncode == 0
    assert gone in kept(settled(stack, entry["subject_id"])) and len(other.requests) == 2


def test_what_pages_share_is_fetched_once_and_outlives_any_of_them(stack, site):
    logo = site.add("/logo", png())
    links = [stack.save(site.add(f"/{number}", illustrated(logo))) for number in range(3)]
    names = {kept(settled(stack, each))[logo]["sha256"] for each in links}
    assert (len(names), len(site.hits("/logo")), len(site.hits("/favicon.ico"))) == (1, 1, 1)

    name, = names
    (stack.data / "files" / name[:2] / name).unlink()
    refetch(stack, links[0])
    settled(stack, links[0])
    assert download(stack, name) and len(site.hits("/logo")) == 2


def test_pictures_hold_up_no_page_and_are_tried_again(stack, site):
    released = threading.Event()
    slow = [site.add(f"/slow{number}", lambda request: released.wait(60) and Reply(png())) for number in range(3)]
    answers = [Reply(png()), Reply(status=503)]
    busy = site.add("/busy", lambda request: answers.pop())
    first = stack.save(site.add("/first", illustrated(*slow, busy)))
    wait_for(lambda: site.hits("/slow0"), "a picture to be asked for")
    assert link(stack, first)["text_content"]
    assert fetched(stack, stack.save(site.add("/second", illustrated())))["outcome"] == "ok"
    assert site.hits("/slow1") == []

    released.set()
    assert list(kept(settled(stack, first))) == [*slow, busy]
    assert [len(site.hits(path)) for path in ("/slow0", "/busy")] == [1, 2]


def test_pictures_inside_a_supplied_page_are_kept(stack, site):
    inside = [f"data:image/png;base64,{base64.b64encode(png(width)).decode()}" for width in (210, 220)]
    entry = settled(stack, stack.save(site.url("/behind-a-sign-in"), html=illustrated(*inside)))
    assert [file["width"] for file in kept(entry).values()] == [210, 220]
    assert all(f'<img src="{name}"' in entry["reading_html"] for name in kept(entry))
    assert [request.path for request in site.requests] == ["/favicon.ico"]


def test_an_uploaded_picture_gets_a_thumbnail(stack):
    answer = stack.api.request("POST", "/v1/files?name=moss.png", body=png())
    assert download(stack, settled(stack, answer.json["subject_id"])["thumbnail"])


def test_older_links_get_theirs_only_when_asked(stack, site):
    stack.restart({"LIFESTREAM_PICTURES": "off"})
    picture = site.add("/picture", png())
    old = stack.save(site.add("/old", illustrated(picture, site.url("/gone"))))
    fetched(stack, old)
    assert "LIFESTREAM_PICTURES is off" in stack.cli("status").stdout
    assert stack.api.post("/v1/pictures").status == 422

    stack.restart(ON)
    assert stack.cli("rebuild").returncode == 0
    assert stack.sql("select from work where subject_id = %s and task = 'pictures'", old) == []
    estimate = stack.api.get("/v1/pictures").json
    assert (estimate["links"], estimate["pictures"]) == (1, 2) and estimate["bytes"] > 0
    assert "1 link" in stack.cli("pictures").stdout and len(site.requests) == 1

    assert stack.cli("pictures", "--keep").stdout.startswith("1 link queued")
    assert stack.api.post("/v1/pictures").json["links"] == 0
    assert list(kept(settled(stack, old))) == [picture]
    lanes = stack.sql("select lane from events where subject_id = %s and event_type = 'pictures.kept'", old)
    assert lanes == [("bulk",)]


def test_a_full_disk_pauses_pictures_and_no_save(stack, site, tmp_path, request):
    try:
        disk = Disk(tmp_path / "disk", 16)
    except PermissionError as reason:
        pytest.skip(str(reason))
    request.addfinalizer(disk.close)
    stack.restart(ON | {"LIFESTREAM_FILES": str(disk.folder / "files")})
    with disk.full():
        saved = stack.save(site.add("/page", illustrated(site.add("/picture", png()))))
        assert fetched(stack, saved)["outcome"] == "ok"
        assert stack.api.get("/v1/status").json["services"]["fetcher"]["pictures"] == {
            "waiting": "the disk is nearly full"}
        assert site.hits("/picture") == []
    assert settled(stack, saved)["pictures_outcome"] == "whole"
