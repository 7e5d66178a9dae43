"""The web app's main paths in Firefox. Needs Debian's firefox-esr."""
import shutil

import pytest
from firefox import Firefox
from gateway import Gateway
from harness.browser import Keys

pytestmark = pytest.mark.skipif(not shutil.which("firefox-esr"), reason="firefox-esr is not installed")

LINES = [f"Paragraph {n} says that moss keeps a wall damp long after the rain has stopped." for n in range(100)]
TITLES = ".entry .lead"
WATCH = """window.faults = [];
    addEventListener('error', (event) => faults.push(event.message));
    addEventListener('securitypolicyviolation', (event) => faults.push(event.violatedDirective));
    addEventListener('unhandledrejection', (event) => event.defaultPrevented || faults.push(String(event.reason)));"""


@pytest.fixture(scope="module")
def stack(make_module_stack):
    return make_module_stack()


@pytest.fixture(scope="module")
def gateway(stack):
    gateway = Gateway(stack.url)
    yield gateway
    gateway.close()


@pytest.fixture(scope="module")
def browser(stack, gateway, tmp_path_factory):
    browser = Firefox(gateway.url, tmp_path_factory.mktemp("firefox"))
    yield browser
    browser.close()


@pytest.fixture
def page(stack, browser):
    if not browser.all(".shell"):
        browser.sign_in(stack.token)
    browser.go("/")
    browser.run(WATCH)
    yield browser
    assert browser.run("return window.faults ?? []") == []


def entry(stack, link):
    return stack.api.get(f"/v1/links/{link}").json


def highlight(page, length):
    page.run("const text = arguments[0].firstChild; getSelection().setBaseAndExtent(text, 0, text, arguments[1])",
             page.find(".copy p"), length)
    page.click("button", "Highlight")


def test_saving_finding_and_editing(stack, page, site, keep, word):
    keep(title="Another")
    url = site.add("/moss", f"<title>Moss {word}</title><article><p>" + "<p>".join(LINES))
    page.fill("[aria-label='A link to save']", url, Keys.ENTER)
    page.find(".entry .tag", "moss")
    page.fill("main [type=search]", word, Keys.ENTER)
    page.wait_texts(TITLES, [f"Moss {word}"])
    page.click(".entry [data-ref=editButton]")
    page.fill(".editor [data-ref=noteArea]", "damp", Keys.CONTROL, Keys.ENTER)
    page.find(".entry .note", "damp")
    assert stack.api.get(f"/v1/links/find?url={url}").json["entry"]["note"] == "damp"


def test_trashing_all_that_is_found_and_undoing_it(page, keep, word):
    for number in range(60):
        keep(title=f"Link {number}", tags=[word])
    page.go(f"/?tag={word}")
    page.find("main", "60 links")
    page.press("*")
    page.click(".bulk button", "Trash")
    page.wait_texts(TITLES, [])
    page.wait_gone(".bulk")  # the message moves down into its place
    page.click(".toast button", "Undo")
    page.find("main", "60 links")
    page.wait(lambda: page.run("scrollBy(0, 2000)") or page.all(TITLES, "Link 0"), "the end of the list")


def test_reading_highlighting_and_coming_back_to_the_place(stack, page, keep):
    link = keep(title="Walls", text="\n".join(LINES))
    page.go(f"/read/{link}")
    highlight(page, 11)
    page.wait_texts(".copy mark", ["Paragraph 0"])
    page.run("arguments[0].scrollIntoView()", page.find(".copy p", LINES[50]))
    page.driver.execute_async_script("requestAnimationFrame(() => requestAnimationFrame(arguments[0]))")
    page.go("/")
    page.wait(lambda: 0.4 < entry(stack, link)["progress"] < 0.6, "the place to be kept")
    page.visit(f"/read/{link}")
    line = page.find(".copy p", LINES[52])
    page.wait(lambda: 0 < page.run("return arguments[0].getBoundingClientRect().top", line) < 400, "the place")


def test_importing_a_file(stack, page, nowhere, word, tmp_path):
    file = tmp_path / "links.txt"
    file.write_text(f"{nowhere}{word}\n")
    page.go("/settings/import")
    page.find("label.drop")
    page.run("return document.querySelector('[type=file]')").send_keys(str(file))
    page.find("main", "1 new")
    assert stack.api.get(f"/v1/links/find?url={nowhere}{word}").json["entry"]


@pytest.mark.parametrize("path", ["/timeline/events", "/timeline/temperature", "/timeline/todos", "/settings/export",
                                  "/settings/devices", "/settings/tags", "/settings/health"])
def test_the_other_screens_open(page, path):
    page.go(path)
    page.find(f".tabs [href='{path}'][aria-current=page]")
    page.find(".panel > *")
    assert not page.overflows()


def test_working_without_the_server_and_signing_out(stack, gateway, page, keep, nowhere, word):
    link = keep(title=word, text="\n".join(LINES))
    page.go("/settings")
    page.click("option", "The newest 20")
    page.find("[role=status]", "kept, in")
    page.wait(lambda: page.run("return !!navigator.serviceWorker.controller"), "the app to be kept")
    with gateway.broken():
        page.visit(f"/save?url={nowhere}{word}")
        page.click("button", "Save")
        page.find(".away", "1 change waiting")
        page.visit(f"/read/{link}")
        highlight(page, 9)
        page.find(".away", "2 changes waiting")
    page.wait_gone(".away")
    assert [each["quote"] for each in entry(stack, link)["annotations"]] == ["Paragraph"]
    assert stack.api.get(f"/v1/links/find?url={nowhere}{word}").json["entry"]
    page.go("/settings")
    page.click("button", "Sign out")
    page.find("[type=password]")
    assert page.run("return caches.keys()") == []
