#include "tests/unit/extract/pages.h"

/* Each page is 600 by 800 points. The fonts are R (regular), B (bold) and C (for code). */
#define AT(font, size, x, y, text) "BT /" #font " " #size " Tf " #x " " #y " Td (" text ") Tj ET\n"
#define BODY(y, text) AT(R, 10, 50, y, text)
#define READ(info, ...) read_pdf(info, (const char *const[]){ __VA_ARGS__, NULL })

#define LONG "The tide was low enough for all of us to walk along the wall"

/* poppler rebuilds the index that this leaves out. */
static LsArticle *read_pdf(const char *info, const char *const *pages)
{
    g_autoptr(GString) pdf = g_string_new("%PDF-1.4\n1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj\n");
    g_autoptr(GString) kids = g_string_new(NULL);
    int count = 0;
    for (; pages[count]; count++) {
        int id = 10 + 2 * count;
        g_string_append_printf(kids, "%d 0 R ", id);
        g_string_append_printf(pdf,
                               "%d 0 obj <</Type/Page/Parent 2 0 R/Contents %d 0 R>> endobj\n"
                               "%d 0 obj <</Length %zu>> stream\n%s\nendstream endobj\n",
                               id, id + 1, id + 1, strlen(pages[count]), pages[count]);
    }
    g_string_append_printf(pdf,
                           "2 0 obj <</Type/Pages/Kids[%s]/Count %d/MediaBox[0 0 600 800]/Resources<</Font<<"
                           "/R<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>"
                           "/B<</Type/Font/Subtype/Type1/BaseFont/Helvetica-Bold>>"
                           "/H<</Type/Font/Subtype/Type1/BaseFont/Helvetica"
                           "/Encoding<</Differences[97/afii57664/afii57665/afii57666]>>/FirstChar "
                           "97/LastChar 99/Widths[500 500 500]>>"
                           "/C<</Type/Font/Subtype/Type1/BaseFont/Courier>>>>>>>> endobj\n"
                           "3 0 obj <<%s>> endobj\ntrailer <</Root 1 0 R/Info 3 0 R>>\n%%%%EOF\n",
                           kids->str, count, info);
    return read_document((LsDocument){ .bytes = pdf->str, .length = pdf->len });
}

static void assert_holds(const char *text, const char *part)
{
    if (!strstr(text, part))
        g_error("no \"%s\" in: %s", part, text);
}

static void test_title(void)
{
    static const char *const declared[] = { "", "/Title (Microsoft Word - draft.docx)",
                                            "/Title (Shore Letters 12)" };
    for (size_t i = 0; i < G_N_ELEMENTS(declared); i++) {
        g_autoptr(LsArticle) article = READ(
            declared[i],
            AT(R, 8, 50, 775, "Shore Letters 12") "BT /R 24 Tf 0 1 -1 0 30 300 Tm (A stamp in the margin) Tj "
                                                  "ET\n" AT(R, 18, 90, 720, "Counting limpets:")
                                                      AT(R, 18, 120, 698, "Two walls") BODY(650, LONG "."));
        g_assert_cmpstr(article->title, ==, "Counting limpets: Two walls");
        g_assert_null(strstr(article->text, "Shore Letters"));
    }
}

static void test_title_is_no_section(void)
{
    g_autoptr(LsArticle) article =
        READ("/Title (Limpets)", AT(B, 14, 50, 700, "Method") BODY(680, LONG ".")
                                     AT(B, 14, 50, 650, "Results") BODY(630, LONG "."));
    g_assert_cmpstr(article->title, ==, "Limpets");
}

static void test_headings(void)
{
    g_autoptr(LsArticle) article =
        READ("", AT(B, 20, 50, 730, "Limpets") AT(B, 14, 50, 700, "1. Method") BODY(680, LONG ".")
                     AT(B, 10, 50, 660, "Frames") BODY(648, LONG "."));
    assert_holds(article->html, "<h2>1. Method</h2>\n<p>" LONG ".</p>\n<h3>Frames</h3>\n<p>");
}

static void test_paragraph_runs_on(void)
{
    g_autoptr(LsArticle) article =
        READ("",
             AT(R, 8, 50, 750, "Shore Letters") AT(R, 10, 20, 700, LONG " of the har-")
                 AT(R, 10, 20, 688, "bour. " LONG " and")
                     AT(R, 10, 330, 700, "then the well-known pier, which is just as well-")
                         AT(R, 10, 330, 688, "known to those who sail here as to those who")
                             AT(R, 7, 330, 120, "A footnote.") AT(R, 10, 300, 50, "1"),
             AT(R, 8, 50, 750, "Shore Letters") BODY(700, "walk. " LONG ", as they") BODY(688, "never do.")
                 AT(R, 10, 62, 676, LONG ".") AT(R, 10, 300, 50, "2"));
    g_assert_cmpstr(
        article->text, ==,
        LONG " of the harbour. " LONG " and then the well-known pier, which is just as well-known to "
             "those who sail here as to those who walk. " LONG ", as they never do.\nA footnote.\n" LONG ".");
}

/* Some programs draw a page row by row, across its columns. */
static void test_columns_drawn_by_row(void)
{
#define ROW(y, left, right) BODY(y, left) AT(R, 10, 320, y, right)
    g_autoptr(LsArticle) article =
        READ("", ROW(700, "one of the walls was counted in the spring and",
                     "five of the frames were lost to the sea when a")
                     ROW(688, "two of them were counted in the autumn, when",
                         "sixth was found again under the old pier by a")
                         ROW(676, "three of us had the time to walk out there and",
                             "seventh helper, who had come down to see the")
                             ROW(664, "four of the tides were low enough, although the",
                                 "eight boats come in on the evening tide."));
    assert_holds(article->text, "spring and two of them");
    assert_holds(article->text, "although the five of the frames");
}

static void test_body_at_the_edge_stays(void)
{
    g_autoptr(LsArticle) article =
        READ("", AT(B, 10, 50, 760, "Day 1") BODY(730, LONG ".") BODY(62, "In all:") BODY(50, "42"),
             AT(B, 10, 50, 760, "Day 2") BODY(730, LONG ".") BODY(62, "And now:") BODY(50, "43"));
    g_assert_cmpstr(article->text, ==, "Day 1\n" LONG ".\nIn all:\n42\nDay 2\n" LONG ".\nAnd now:\n43");
}

static void test_lists(void)
{
    g_autoptr(LsArticle) article =
        READ("", BODY(700, "Bring:") BODY(688, "\\267 " LONG) AT(R, 10, 57, 676, "in boots")
                     AT(R, 10, 70, 664, "- dry ones") BODY(652, "\\267 A lens") BODY(630, "1. Kneel")
                         BODY(618, "2. Count"));
    assert_holds(article->html, LONG " in boots");
    assert_holds(article->html, "<ul><li>dry ones</li>\n</ul>\n</li>\n<li>A lens</li>\n</ul>");
    assert_holds(article->html, "<li>Kneel</li>\n<li>Count</li>\n</ol>");
}

static void test_list_with_drawn_bullets(void)
{
    g_autoptr(LsArticle) article =
        READ("", BODY(700, LONG ":") AT(R, 10, 80, 680, "Boots") AT(R, 10, 80, 668, "A lens"));
    assert_holds(article->html, "<ul><li>Boots</li>\n<li>A lens</li>\n</ul>");
}

static void test_code_and_table(void)
{
    g_autoptr(LsArticle) article =
        READ("", BODY(700, LONG ":") AT(C, 10, 50, 680, "if a < b:") AT(C, 10, 74, 668, "count") BODY(
                     640, "Limpet") AT(R, 10, 200, 640, "12") BODY(628, "Crab") AT(R, 10, 200, 628, "3"));
    assert_holds(article->html, "<pre>if a &lt; b:\n    count</pre>");
    assert_holds(article->html, "<td>Crab</td>");
}

static void test_letters(void)
{
    g_autoptr(LsArticle) article =
        READ("", "BT /R 10 Tf 50 700 Td (We \\256nd 10) Tj /R 7 Tf 4 Ts (3) Tj ET\n0 Ts " AT(H, 10, 50, 650,
                                                                                             "cba"));
    assert_holds(article->html, "We find 10<sup>3</sup>");
    assert_holds(article->text, "אבג");
}

static void test_overprint(void)
{
    g_autoptr(LsArticle) article = READ("", BODY(700, "Limpets") AT(R, 10, 50.4, 700, "Limpets"));
    g_assert_cmpstr(article->text, ==, "Limpets");
    g_autoptr(LsArticle) by_letter = READ("", "BT /R 10 Tf 50 700 Td [(S) 650 (SE) 650 (EA) 650 (A)] TJ ET");
    g_assert_cmpstr(by_letter->text, ==, "SEA");
}

static void test_contents(void)
{
    g_autoptr(LsArticle) article =
        READ("", BODY(700, "Walls and piers") AT(R, 10, 90, 700, "............................ 3")
                     BODY(688, "Tides ............................... 7"));
    g_assert_cmpstr(article->text, ==, "Walls and piers … 3\nTides … 7");
}

static void test_recognised_scan(void)
{
    g_autoptr(LsArticle) article = READ("", "3 Tr " BODY(700, LONG));
    g_assert_cmpstr(article->text, ==, LONG);
}

/* Whatever the layout, every word away from the margins comes out once. */
static void test_nothing_is_lost(void)
{
    static const char *const starts[] = { "", "", "\\267 ", "2. ", "- ", "a " };
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(GString) page = g_string_new(NULL);
    enum {
        WORDS = 400
    };
    for (int i = 0, y = 660; i < WORDS; i++) {
        y = y < 200 ? 660 : y - g_rand_int_range(random, 0, 3) * 9;
        g_string_append_printf(page, "BT /%c %d Tf %d %d Td (%sw%dw%s) Tj ET\n",
                               "RRBC"[g_rand_int_range(random, 0, 4)], g_rand_int_range(random, 7, 14),
                               g_rand_int_range(random, 10, 280), y,
                               starts[g_rand_int_range(random, 0, G_N_ELEMENTS(starts))], i,
                               i % 3 ? "" : " and the rest of a long line");
    }
    g_autoptr(LsArticle) article = READ("", page->str);
    for (int i = 0; i < WORDS; i++) {
        g_autofree char *word = g_strdup_printf("w%dw", i);
        assert_holds(article->text, word);
        g_assert_true(strstr(article->text, word) == g_strrstr(article->text, word));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/pdf/title", test_title);
    g_test_add_func("/pdf/title-is-no-section", test_title_is_no_section);
    g_test_add_func("/pdf/headings", test_headings);
    g_test_add_func("/pdf/paragraph-runs-on", test_paragraph_runs_on);
    g_test_add_func("/pdf/columns-drawn-by-row", test_columns_drawn_by_row);
    g_test_add_func("/pdf/body-at-the-edge-stays", test_body_at_the_edge_stays);
    g_test_add_func("/pdf/lists", test_lists);
    g_test_add_func("/pdf/list-with-drawn-bullets", test_list_with_drawn_bullets);
    g_test_add_func("/pdf/code-and-table", test_code_and_table);
    g_test_add_func("/pdf/letters", test_letters);
    g_test_add_func("/pdf/overprint", test_overprint);
    g_test_add_func("/pdf/contents", test_contents);
    g_test_add_func("/pdf/recognised-scan", test_recognised_scan);
    g_test_add_func("/pdf/nothing-is-lost", test_nothing_is_lost);
    return g_test_run();
}
