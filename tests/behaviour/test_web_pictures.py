"""Pictures in the app."""
import pytest
from fetching import ALONE, QUICK
from library import emit
from harness.png import png
from pictures import ON, illustrated, settled

WIDTHS = "return [...document.querySelectorAll(arguments[0])].map((image) => image.naturalWidth)"
LABELS = "return [...document.querySelectorAll('.copy .unloaded')].map((label) => label.dataset.label)"
HEIGHT = "return document.querySelector('.copy').offsetHeight"


@pytest.fixture(scope="module")
def stack(make_module_stack):
    return make_module_stack(ON | QUICK, without=ALONE)


def wait_widths(page, selector, widths):
    page.wait(lambda: page.run(WIDTHS, selector) == widths, f"{selector} to load")


def test_pictures_show_without_their_site_and_without_the_server(stack, page, site):
    site.add("/favicon.ico", png(32, 32))
    link = stack.save(site.add("/moss", illustrated(site.add("/wall", png(300, 200)), site.url("/gone"))))
    settled(stack, link)
    asked = len(site.requests)
    page.go("/")
    wait_widths(page, ".entry img", [32, 160])

    with page.holding("/v1/files/"):
        page.go(f"/read/{link}")
        page.find(".copy img")
        height = page.run(HEIGHT)
    wait_widths(page, ".copy img", [300])
    assert page.run(HEIGHT) == height and len(site.requests) == asked
    assert page.run(LABELS) == ["Picture not kept: Figure 2 (the site no longer has it (HTTP 404))"]

    site.add("/gone", png(150, 100))
    page.click(".notice button", "Retry")
    wait_widths(page, ".copy img", [300, 150])
    page.wait_gone(".notice")

    page.go("/settings")
    page.click("option", "The newest 20")
    page.find("[role=status]", "1 article kept")
    with page.offline():
        page.go(f"/read/{link}")
        wait_widths(page, ".copy img", [300, 150])
    page.errors()  # of the requests that failed


def test_an_older_library_is_told_the_cost_first(stack, page, site, keep):
    link = keep()
    emit(stack, "content.fetched", link, outcome="ok", text_content="Moss", final_url=site.url(),
         reading_html=f'<img src="{site.add("/wall", png())}" alt="">')
    page.go(f"/read/{link}")
    page.find(".notice", "1 picture is not kept")
    page.go("/settings")
    page.click("button", "Keep their pictures")
    page.find("dialog", "about 1 download")
    assert site.requests == []
    page.click("dialog button", "Keep pictures")
    page.wait_gone("dialog")
    page.go(f"/read/{link}")
    wait_widths(page, ".copy img", [200])
