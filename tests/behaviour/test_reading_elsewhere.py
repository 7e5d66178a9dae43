"""Books, the catalogue, the folder of Markdown, and emptying the trash."""
import base64
import io
import json
import zipfile
from xml.etree import ElementTree

import pytest

from harness import wait_for
from library import add, emit, ids, merge
from harness.png import png
from pictures import ON, illustrated, kept, settled

ATOM = {"a": "http://www.w3.org/2005/Atom"}
TITLE = 'Moss & <b>"stone"</b>: a/b\uffff'
PICTURE = b"\x89PNG\r\n\x1a\n and the rest"


@pytest.fixture(scope="module")
def stack(make_module_stack):
    return make_module_stack(without=["fetcher", "enricher"])


def article(stack, word, name, **fields):
    link = add(stack, f"https://example.com/{word}/{name}", tags=[word], **fields)
    copy = f'<p>About {name}.<img src="https://example.com/a.png" alt="Kept"><img src="https://example.com/b.png"></p>'
    emit(stack, "content.fetched", link, outcome="ok", title=name, text_content=f"About {name}.", reading_html=copy)
    return link


def keep_picture(stack, link):
    upload = stack.stored(stack.api.post("/v1/files", body=PICTURE, params={"name": "a.png"})).json["subject_id"]
    [file] = stack.api.get(f"/v1/links/{upload}").json["files"]
    emit(stack, "pictures.kept", link, files=[{"sha256": file["sha256"], "size": file["size"], "role": "picture",
                                               "media_type": "image/png", "url": "https://example.com/a.png"}])


def open_book(answer):
    """{name: bytes}, once it has proved to hold together."""
    assert answer.body[30:58] == b"mimetypeapplication/epub+zip"
    with zipfile.ZipFile(io.BytesIO(answer.body)) as book:
        members = {name: book.read(name) for name in book.namelist()}
    for name in members:
        if name.endswith((".xhtml", ".ncx", ".xml")):
            ElementTree.fromstring(members[name])
    listed = {item.get("href") for item in ElementTree.fromstring(members["book.opf"]).findall(".//{*}item")}
    assert listed == set(members) - {"mimetype", "book.opf", "META-INF/container.xml"}
    return members


def test_a_book(stack, word):
    first, second = article(stack, word, "first", note="My note"), article(stack, word, "second", title=TITLE)
    for link in first, second:
        keep_picture(stack, link)
    emit(stack, "annotation.added", link_subject_id=first, quote="About first", note="Well said")
    book = open_book(stack.api.get("/v1/export", params={"format": "epub", "q": f"#{word}"}))
    [picture] = [name for name in book if name.startswith("files/")]
    assert book[picture] == PICTURE
    contents = [link.text for link in ElementTree.fromstring(book["contents.xhtml"]).findall(".//{*}a")]
    assert contents == [TITLE.replace("\uffff", " "), "first"]
    for part in "My note", "About first.", f'src="{picture}"', "not kept", "Well said":
        assert part in book["2.xhtml"].decode()

    one = stack.api.get("/v1/export", params={"format": "epub", "link": second})
    assert one.headers["Content-Disposition"] == 'attachment; filename="moss-b-stone-b-a-b.epub"'
    assert "2.xhtml" not in open_book(one)
    assert stack.api.get("/v1/export", params={"format": "epub", "q": "#nothing"}).status == 404


def test_an_article_outlives_its_site_and_the_data_directory(make_stack, site, tmp_path):
    def reading(stack):
        entry = stack.api.get(f"/v1/links/{link}").json
        files = {file["role"]: stack.api.get(f"/v1/files/{file['sha256']}").body for file in entry["files"]}
        book = open_book(stack.api.get("/v1/export", params={"format": "epub", "link": link}))
        del book["book.opf"]  # which says when it was made
        return entry["reading_html"], files, book

    first = make_stack(ON, without=["enricher", "searcher"])
    link = first.save(site.add("/article", illustrated(site.add("/picture", png(400, 300)))))
    [picture] = kept(settled(first, link)).values()
    _, files, book = before = reading(first)
    assert files["picture"] == book[f"files/{picture['sha256'][:20]}.jpeg"] and files["source"]
    first.cli("backup", tmp_path / "all.backup")
    first.stop()

    requests = len(site.requests)
    second = make_stack(ON, without=["enricher", "searcher"])
    second.cli("recover", "--yes", tmp_path / "all.backup")
    assert reading(second) == before and len(site.requests) == requests


def test_the_catalogue(stack, word):
    article(stack, word, "first", title=TITLE)
    article(stack, word, "second", read=True)
    token = stack.api.post("/v1/tokens", {"name": word, "scope": "read"}).json["token"]

    def get(path, password=token):
        credentials = base64.b64encode(f"anyone:{password}".encode()).decode()
        return stack.api.get(path, token=None, headers={"Authorization": f"Basic {credentials}"})

    def shelf(path):
        entries = ElementTree.fromstring(get(path).body).findall("a:entry", ATOM)
        return {entry.findtext("a:title", None, ATOM): entry.find("a:link", ATOM).get("href") for entry in entries}

    assert stack.api.get("/opds", token=None).headers["WWW-Authenticate"].startswith("Basic realm=")
    assert [get("/opds", "wrong").status, get("/v1/links").status] == [401, 401]
    start = shelf("/opds")
    assert "second" not in shelf(start["Unread"]) and shelf(start["Pinned"]) == {}
    books = shelf(shelf(start["Tags"])[f"{word} (2)"])
    assert list(books) == [f"{word}: all 2 in one book", "second", TITLE.replace("\uffff", " ")]
    assert ["2.xhtml" in open_book(get(href)) for href in books.values()] == [True, False, False]


def test_the_folder_follows_the_library_and_spares_what_the_user_wrote(stack, word, tmp_path):
    def export():
        return json.loads(stack.cli("export", "--json", "--to", str(tmp_path), "--search", f"#{word}").stdout)

    def names():
        return sorted(path.name for path in tmp_path.glob("*.md"))

    moss, fern = article(stack, word, "Moss", note="See [[Fern_s|ferns]]"), article(stack, word, "Fern")
    article(stack, word, "../Mine")
    waiting = add(stack, f"https://example.com/{word}/waiting", tags=[word])
    keep_picture(stack, moss)
    (tmp_path / "Mine.md").write_text("my own")
    assert export()["written"] == 3
    [picture] = (tmp_path / "files").iterdir()
    assert picture.read_bytes() == PICTURE and (tmp_path / "Mine.md").read_text() == "my own"
    assert all(part in (tmp_path / "Moss.md").read_text() for part in ("[[Fern_s|ferns]]", f"](files/{picture.name})"))

    written = {path: path.stat().st_ino for path in tmp_path.rglob("*")}
    assert export()["unchanged"] == 3 and written == {path: path.stat().st_ino for path in tmp_path.rglob("*")}

    (tmp_path / "Fern.md").write_text("my thoughts")
    for link in moss, fern, waiting:
        emit(stack, "link.edited", link, title="Renamed")
    assert export()["edited"] == ["Fern.md"]
    assert "# Renamed" in (tmp_path / "Moss.md").read_text() and "Renamed.md" in names()

    for link in moss, fern:
        emit(stack, "link.trashed", link)
    assert export()["moved"] == 1
    assert (tmp_path / "Fern.md").read_text() == "my thoughts" and "Moss.md" not in names() and not picture.exists()
    assert (tmp_path / ".trash/lifestream/files" / picture.name).exists()


def test_emptying_the_trash_forgets_only_what_is_in_it(stack, word):
    spared, trashed = article(stack, word, "kept"), article(stack, word, "trashed")
    twin = add(stack, f"https://example.com/{word}/twin")
    emit(stack, "link.trashed", twin)
    merge(stack, twin, f"https://example.com/{word}/kept")
    highlight = emit(stack, "annotation.added", link_subject_id=trashed, quote="About")
    emit(stack, "link.trashed", trashed)
    links = stack.api.get("/v1/trash").json["links"]
    assert links == len(ids(stack, "is:trashed"))
    for body, status in ({}, 400), ({"expect": links - 1}, 422):
        assert stack.api.post("/v1/trash/empty", body).status == status

    stack.cli("forget", "--trash", "--yes")
    left = "select from events where subject_id = any (%s) and event_type <> 'subject.forgotten'"
    wait_for(lambda: not stack.sql(left, [trashed, twin, highlight]))
    assert ids(stack, "is:trashed") == [] and ids(stack, f"#{word}") == [spared]
    assert "empty" in stack.cli("forget", "--trash").stdout
