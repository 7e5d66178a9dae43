"""Notes and files in the app."""
import pytest
from harness.browser import Keys

TEXT = ".note-text"
PICTURE = """const canvas = Object.assign(document.createElement('canvas'), {width: 640, height: 400});
             canvas.getContext('2d').fillText(arguments[0], 20, 20);
             const bytes = Uint8Array.from(atob(canvas.toDataURL().split(',')[1]), (byte) => byte.charCodeAt(0));
             const file = new File([bytes], `${arguments[0]}.png`);"""


@pytest.fixture(scope="module")
def stack(make_module_stack):
    return make_module_stack(without=["fetcher", "enricher"])


def entries(stack, q):
    return stack.api.get("/v1/links", params={"q": q}).json["items"]


def test_a_note_typed_offline_arrives_and_can_be_edited(stack, page, word):
    page.go("/")
    with page.offline():
        page.click("button", "Write a note")
        page.fill(TEXT, f"# {word}\n\n*Plums* <b>and</b> [[Pears]]", Keys.ESCAPE)
        page.click("button", "Write a note")
        page.click("dialog button", "Save")
        page.find(".entry", "Waiting")
    page.run("dispatchEvent(new Event('online'))")
    page.click(".entry .lead[href]", word)
    page.wait_texts(".copy p", ["Plums <b>and</b> [[Pears]]"])

    page.click("button", "Edit")
    page.find(f"{TEXT}:enabled").send_keys(" too")
    page.click("dialog button", "Save")
    page.wait_texts(".copy p", ["Plums <b>and</b> [[Pears]] too"])
    page.click(".toast button", "Undo")
    page.wait_texts(".copy p", ["Plums <b>and</b> [[Pears]]"])
    assert [entry["user_title"] for entry in entries(stack, word)] == [""]


def test_a_dropped_picture_shows_in_the_reader(page, word):
    page.go("/")
    page.find(".add input")
    page.run(PICTURE + """const dataTransfer = new DataTransfer();
                          dataTransfer.items.add(file);
                          document.body.dispatchEvent(new DragEvent('drop', {dataTransfer, bubbles: true}));""", word)
    page.find(".toast", "Uploaded 1 file")
    page.click(".entry .lead", f"{word}.png")
    page.wait(lambda: page.run("return document.querySelector('img.uploaded')?.naturalWidth") == 640)


def test_what_a_phone_shares_is_saved_once_confirmed(stack, page, word):
    def share(parts):
        page.wait(lambda: page.run("return !!navigator.serviceWorker.controller"), "the worker")
        page.go(page.run(PICTURE + f"""const body = new FormData();
                                       body.append({parts});
                                       return fetch('/save', {{method: 'POST', body}})
                                           .then(({{url}}) => url.slice(location.origin.length));""", word))

    share("'files', file")
    page.find("li", f"{word}.png")
    assert entries(stack, word) == []
    page.click("button.primary", "Save")
    page.click("a", "the library")
    share("'text', `Buy ${arguments[0]}`")
    page.find(TEXT)
    page.click("button.primary", "Save")
    page.find("a", "Read it now")
    assert sorted(entry["kind"] for entry in entries(stack, word)) == ["file", "note"]

    # With no worker in between, the server passes the text on.
    answer = stack.api.post("/save", body="text=a%26b", token=None,
                            headers={"Content-Type": "application/x-www-form-urlencoded"})
    assert (answer.status, answer.headers["Location"]) == (303, "/save?url=&title=&text=a%26b")
