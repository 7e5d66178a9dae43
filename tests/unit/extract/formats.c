#include "tests/unit/extract/pages.h"

/* poppler rebuilds the index that this leaves out. */
#define PDF(info, text)                                                                                    \
    "%PDF-1.4\n1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj\n2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> " \
    "endobj\n"                                                                                             \
    "3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents 4 0 R"                               \
    "/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>> endobj\n"                  \
    "4 0 obj <</Length 0>> stream\nBT /F 12 Tf 14 TL 50 700 Td " text " ET\nendstream endobj\n"            \
    "5 0 obj <<" info ">> endobj\ntrailer <</Root 1 0 R/Info 5 0 R>>\n%%EOF\n"

static void test_pdf(void)
{
    static const char *const types[] = { "application/pdf", "application/octet-stream", NULL };
    for (size_t i = 0; i < G_N_ELEMENTS(types); i++) {
        g_autoptr(LsArticle) article =
            read_document((LsDocument){ .bytes = PDF("/Title (Gr\\366n <pre>) /Author (A\\000B)",
                                                     "(Moss grows <b> &lt; </pre>) Tj (on walls.) '"),
                                        .media_type = types[i] });
        g_assert_cmpstr(article->title, ==, "Grön <pre>");
        g_assert_true(article->author[0] == 'A' && g_utf8_validate(article->author, -1, NULL));
        g_assert_cmpstr(article->text, ==, "Moss grows <b> &lt; </pre> on walls.");
    }
}

static void test_pdf_without_title(void)
{
    g_autoptr(LsArticle) article =
        read_document((LsDocument){ .bytes = PDF("", "(On moss) Tj 0 -80 Td (It grows.) Tj") });
    g_assert_cmpstr(article->title, ==, "On moss");
    g_assert_cmpstr(article->html, ==, "<p>On moss</p>\n<p>It grows.</p>\n");
}

static void test_plain_text(void)
{
    g_autoptr(LsArticle) article =
        read_document((LsDocument){ .bytes = "\r\nK\xE4se\r\n\r\none <b>\r\ntwo\r\n \r\n  indented\r\n",
                                    .media_type = "text/plain",
                                    .charset = "latin1" });
    g_assert_cmpstr(article->title, ==, "Käse");
    g_assert_cmpstr(article->text, ==, "Käse\none <b>\ntwo\n  indented");
    assert_has(article->html, "<p>one &lt;b&gt;");
}

static void test_markdown(void)
{
    g_autoptr(LsArticle) article =
        read_document((LsDocument){ .bytes = "# On *moss*\n\n- [a](b.md)\n\n<script>evil()</script>\n",
                                    .media_type = "text/plain",
                                    .url = "https://example.com/README.md?raw" });
    g_assert_cmpstr(article->title, ==, "On moss");
    g_assert_cmpstr(article->html, ==, "<ul><li><a href=\"https://example.com/b.md\">a</a></li>\n</ul>\n");

    g_autoptr(LsArticle) post = read_document(
        (LsDocument){ .bytes = "---\ntitle: \"Moss: a guide\"\ndate: 2025-03-04\n---\nIt grows.\n",
                      .media_type = "text/markdown" });
    g_assert_cmpstr(post->title, ==, "Moss: a guide");
    g_assert_cmpstr(post->published, ==, "2025-03-04");
    g_assert_cmpstr(post->text, ==, "It grows.");

    g_autoptr(LsArticle) commented =
        read_document((LsDocument){ .bytes = "---\r\n\r\n# A draft\r\ntitle: Moss\r\n---\r\nIt grows.\r\n",
                                    .media_type = "text/markdown" });
    g_assert_cmpstr(commented->title, ==, "Moss");
    g_assert_cmpstr(commented->text, ==, "It grows.");

    g_autoptr(LsArticle) ruled = read_document(
        (LsDocument){ .bytes = "---\nMoss is soft.\n\n---\nIt grows.\n", .media_type = "text/markdown" });
    g_assert_cmpstr(ruled->text, ==, "Moss is soft.\nIt grows.");
}

static void test_documents_without_text(void)
{
    static const struct {
        const char *bytes, *media_type;
        LsExtractError code;
    } cases[] = {
        { "\x89PNG", "image/png", LS_EXTRACT_ERROR_UNSUPPORTED },
        { "<p>moss", "application/octet-stream", LS_EXTRACT_ERROR_UNSUPPORTED },
        { " \n", "text/plain", LS_EXTRACT_ERROR_UNSUPPORTED },
        { PDF("/Title (Scan 12)", ""), "application/pdf", LS_EXTRACT_ERROR_UNSUPPORTED },
        { PDF("", ""), "application/pdf", LS_EXTRACT_ERROR_UNSUPPORTED },
        { "%PDF-1.4 and no more", NULL, LS_EXTRACT_ERROR_UNREADABLE },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(ls_extract(&(LsDocument){ .bytes = cases[i].bytes,
                                                .length = strlen(cases[i].bytes),
                                                .media_type = cases[i].media_type },
                                 &error));
        g_assert_error(error, LS_EXTRACT_ERROR, (int)cases[i].code);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/formats/pdf", test_pdf);
    g_test_add_func("/formats/pdf-without-title", test_pdf_without_title);
    g_test_add_func("/formats/plain", test_plain_text);
    g_test_add_func("/formats/markdown", test_markdown);
    g_test_add_func("/formats/without-text", test_documents_without_text);
    return g_test_run();
}
