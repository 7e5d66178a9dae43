"""The reading copy in the web app: formulas, direction, and jumps to notes and sections."""
import pytest
from library import emit

FILLER = "".join(f"<p>Paragraph {n} says that moss keeps a wall damp long after the rain has stopped.</p>"
                 for n in range(60))
COPY = f"""<p>See <a href="#copy-a-3">the method</a>.</p>{FILLER}
    <p>Each side<sup><a href="#copy-a-1"><span id="copy-a-2"></span>1</a></sup> is
    <math><mfrac><mi>n</mi><msup><mi>a</mi><mn>2</mn></msup></mfrac></math> long.</p>{FILLER}
    <h2><span id="copy-a-3"></span>Method</h2>{FILLER}
    <ol><li><span id="copy-a-1"></span>Two were larger. <a href="#copy-a-2">↩</a></li></ol>"""
FRAMES = "requestAnimationFrame(() => requestAnimationFrame(arguments[0]))"


@pytest.fixture(scope="module")
def stack(make_module_stack):
    return make_module_stack()


@pytest.fixture
def read(stack, page, keep):
    def show(html):
        link = keep(text="Before")
        page.go(f"/read/{link}")
        page.wait_texts(".copy p", ["Before"])
        emit(stack, "content.fetched", link, outcome="ok", text_content="After", reading_html=html)
        page.find(".copy math")
        return link
    return show


def top_of(page, selector):
    page.driver.execute_async_script(FRAMES)
    return page.run("return Math.round(document.querySelector(arguments[0]).getBoundingClientRect().top)", selector)


def in_sight(page, selector):
    return 0 < top_of(page, selector) < page.run("return innerHeight")


def go_to_note(page):
    page.run("document.querySelector('.copy sup').scrollIntoView({block: 'center'})")
    top = top_of(page, ".copy sup")
    page.find(".copy sup a").click()
    assert in_sight(page, ".copy li")
    return top


def test_a_jump_has_a_way_back_and_leaves_the_history_alone(page, read):
    read(COPY)
    before = page.run("return [location.href, history.length]")
    for way_back in (".way-back", ".copy li a"):
        top = go_to_note(page)
        page.find(way_back).click()
        assert top_of(page, ".copy sup") == top
        assert page.run("return document.querySelector('.way-back').hidden")
    page.run("scrollTo(0, 0)")
    page.find(".copy a", "the method").click()
    assert in_sight(page, ".copy h2")
    assert page.run("return [location.href, history.length]") == before


def test_a_look_at_a_note_does_not_finish_the_article(stack, page, read):
    link = read(COPY)
    go_to_note(page)
    page.go("/settings")
    progress = page.wait(lambda: stack.api.get(f"/v1/links/{link}").json["progress"], "the place to be kept")
    assert 0.2 < progress < 0.4


def test_formulas_are_set_and_stay_inert(page, read):
    read("""<p dir="rtl" id="main">GPS <math href="/settings" mathcolor="red"><mfrac><mi>n</mi><mn>2</mn>
        </mfrac><mtext><img src="/none.png"></mtext><annotation>tex</annotation></math><span id="x"></span>""")
    assert top_of(page, ".copy mi") < top_of(page, ".copy mn")
    assert page.run("return document.querySelector('.copy p').matches(':dir(rtl)')")
    unwanted = ".copy :is([id], [href], [mathcolor], img, annotation)"
    assert page.run(f"return document.querySelectorAll('{unwanted}').length") == 0
