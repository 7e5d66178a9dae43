/* Nothing goes missing from inside an article. */
#include "extract/content/mend.h"
#include "tests/unit/extract/pages.h"

/* What the rules make of a page on which the forests believed only the blocks that start with a capital.
 * They gave the others @chance. The result has the kept blocks, each followed by "|". */
static char *mend(const char *html, float chance, LsSubject subject)
{
    g_autoptr(LsHtml) page = ls_html_parse(&(LsDocument){ .bytes = html, .length = strlen(html) });
    g_autoptr(LsOutline) outline = ls_outline_new(page, ls_model_builtin());
    g_autofree float *chances = g_new(float, page->block_count);
    g_autofree bool *kept = g_new(bool, page->block_count);
    for (guint i = 0; i < page->block_count; i++) {
        kept[i] = g_ascii_isupper(*ls_block_text(page, &page->blocks[i]));
        chances[i] = kept[i] ? 0.7F : chance;
    }
    ls_mend_gaps(&(LsJudgement){ .outline = outline, .chances = chances, .kept = kept }, subject);

    GString *text = g_string_new(NULL);
    for (guint i = 0; i < page->block_count; i++)
        if (kept[i])
            g_string_append_printf(text, "%.*s|", (int)page->blocks[i].length,
                                   ls_block_text(page, &page->blocks[i]));
    return g_string_free(text, false);
}

static void test_inside_an_article(void)
{
    static const struct {
        const char *markup;
        float chance;
        const char *kept;
    } cases[] = {
        { "<p>see <a href=/a>the table of mosses</a>", 0.25F, "see the table of mosses|" },
        { "<p>see <a href=/a>the table of mosses</a>", 0.05F, "" },
        { "<div class=newsletter><p>subscribe now</div>", 0.3F, "" },
        { "<div>advertisement</div>", 0.3F, "" },
        { "<pre>x = 1</pre><div class=comments><pre># y</pre></div>", 0, "x = 1|# y|" },
        { "<table><tr><td>Kind<td>height<tr><td>cushion<td>3</table>", 0, "Kind|height|cushion|3|" },
        { "<table><tr><td>kind<td>height<tr><td>cushion<td>3</table>", 0.1F, "kind|height|cushion|3|" },
        { "<table><tr><td>A<td>previous page<tr><td>next page<td>last page</table>", 0, "" },
        { "<ul><li>Shade<li><a href=/a>rain</a><li>time <button>buy</button></ul>", 0, "Shade|rain|time|" },
        { "<h2 id=social-life>social life</h2>", 0.15F, "social life|" },
        { "<p>to share a row, lock it first</p>", 0.21F, "to share a row, lock it first|" },
        { "<p>ADVERTISEMENT</p><div><button>Copy code</button></div><pre>x</pre>", 0, "x|" },
        { "<h2>uses</h2><div>share</div><h3>roofs</h3>", 0.1F, "roofs|" },
        { "<h2>uses</h2><h3>roofs</h3><div class=ad>buy</div>", 0.1F, "uses|roofs|" },
        { "<p>like so:<pre>x = 1</pre>", 0, "like so:|x = 1|" },
        { "<ol><li>Stir.<aside><h4>More</h4><h5><a href=/b>Buns</a></h5></aside><li>Bake.</ol>", 0.3F,
          "Stir.|Bake.|" },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *html =
            g_strconcat("<article>" PROSE "<p>Before.</p>", cases[i].markup, "<p>After.</article>", NULL);
        g_autofree char *text = mend(html, cases[i].chance, LS_SUBJECT_UNKNOWN);
        g_autofree char *expected = g_strconcat("Before.|", cases[i].kept, "After.|", NULL);
        g_assert_cmpstr(strstr(text, "Before."), ==, expected);
    }
}

#define ANSWER "it has no roots, and so it takes all its water from the air"
#define QUESTION(word) "<div><h3>" word "?</h3><div hidden>" ANSWER "</div></div>"

static void test_the_end_of_an_article(void)
{
    static const char *const cases[][2] = {
        { "<p>These grow here:<ul><li><a href=/a>moss</a><li><a href=/b>fern</a></ul>", "here:|moss|fern|" },
        { "<p>The end.<ul><li><a href=/a>moss</a><li><a href=/b>fern</a></ul>", "The end.|" },
        { "<p>To go on, read these:<ul><li><a href=/a>moss</a></ul>", "these:|moss|" },
        { "<p>The end.<p>Follow us on Facebook", "The end.|" },
        { "<p>The end.<pre>x = 1</pre>", "The end.|x = 1|" },
        { "<p>The end.<div id=comments><pre>x = 1</pre></div>", "The end.|" },
        { "<p>and so one damp winter after another turns every bare boulder soft.", "boulder soft.|" },
        { "<p>The end.<div class=box><p>subscribe to our newsletter to get one such story every week.",
          "The end.|" },
        { "<p>The end.<p>or <i>nearly</i>.", "The end.|or nearly.|" },
        { "<p>The end.</p>" QUESTION("why") QUESTION("how"), "why?|" ANSWER "|how?|" ANSWER "|" },
        { "<p>The end.</p>" QUESTION("why"), "The end.|" },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *html = g_strconcat("<article>" PROSE, cases[i][0], "</article>", NULL);
        g_autofree char *text = mend(html, 0.3F, LS_SUBJECT_ARTICLE);
        g_assert_cmpstr(text + strlen(text) - strlen(cases[i][1]), ==, cases[i][1]);
    }
}

static void test_gaps_in_a_thread_stay(void)
{
    g_autofree char *text = mend(PROSE "<p>3 likes<p>Quite so.", 0.3F, LS_SUBJECT_THREAD);
    assert_lacks(text, "likes");
}

static void test_recipes(void)
{
    static const char *const recipes[] = {
        "<aside><h2>You need</h2><div class=ingredient-list><ul><li>500 g <a "
        "href=/f>flour</a><li>salt</ul></div></aside>",
        "<aside><div itemprop=recipeIngredient>500 g flour</div><div "
        "itemprop=recipeIngredient>salt</div></aside>",
        "<script type=application/ld+json>{\"@type\":\"Recipe\",\"recipeIngredient\":[\"500 g flour\"],"
        "\"recipeInstructions\":[{\"text\":\"Salt\"}]}</script><aside><div>500 g "
        "flour</div><div>salt</div></aside>",
    };
    g_autofree char *menu =
        repeat("<nav><ul class=ingredients>", "<li><a href=/x>Vanilla</a>", 40, "</ul></nav>");
    for (size_t i = 0; i < G_N_ELEMENTS(recipes); i++) {
        g_autofree char *page = g_strconcat(menu, recipes[i], "<article>" PROSE "</article>" FOOTER, NULL);
        g_autoptr(LsArticle) article = read_page(page);
        assert_has(article->text, "500 g flour\nsalt\n");
        assert_lacks(article->text, "Vanilla");
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/whole/inside", test_inside_an_article);
    g_test_add_func("/whole/end", test_the_end_of_an_article);
    g_test_add_func("/whole/thread", test_gaps_in_a_thread_stay);
    g_test_add_func("/whole/recipes", test_recipes);
    return g_test_run();
}
