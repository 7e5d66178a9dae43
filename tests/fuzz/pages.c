/* What the fetcher downloads for a link. */
#include "extract/extract.h"
#include "extract/formats/pdf/layout.h"
#include "query/export/book/xhtml.h"
#include "query/note.h"
#include "reader/picture.h"
#include "reader/picture/convert.h"
#include "services/fetcher/pictures/addresses.h"
#include "tests/fuzz/targets.h"

#include <libxml/parser.h>

static char *place_picture(const char *address, void *unused)
{
    return g_strdup("files/a.png");
}

/* Any producer can publish a reading copy, and whatever that holds, a book's chapter is XML. */
static void put_in_book(const char *html)
{
    g_autoptr(GString) chapter = g_string_new("<div>");
    ls_xhtml_append_copy(chapter, html, place_picture, NULL);
    g_string_append(chapter, "</div>");
    xmlDoc *parsed =
        xmlReadMemory(chapter->str, (int)chapter->len, NULL, "UTF-8",
                      XML_PARSE_NONET | XML_PARSE_HUGE | XML_PARSE_NOWARNING | XML_PARSE_NOERROR);
    g_assert(parsed);
    xmlFreeDoc(parsed);
}

static void extract(const char *bytes, size_t length, const char *media_type)
{
    const LsDocument document = { bytes, length, "http://a.example/b", media_type };
    g_autoptr(LsArticle) article = ls_extract(&document, NULL);
    if (!article)
        return;
    assert_text(article->title);
    assert_text(article->text);
    assert_text(article->html);
    g_assert(!strcasestr(article->html, "<script") && !strcasestr(article->html, "href=\"javascript:"));
    g_assert(!strstr(article->html, "<annotation") && !strstr(article->html, "<iframe"));
    g_assert(!g_regex_match_simple(
        "<span(?! id=\"copy-[0-9a-f-]+\">)|<m[a-z]+ (?!display|mathvariant|linethickness|stretchy)",
        article->html, 0, 0));
}

void fuzz_html(const char *bytes, size_t length)
{
    extract(bytes, length, "text/html");
    g_autofree char *copy = g_utf8_make_valid(bytes, -1);
    put_in_book(copy);
}

/* As a page, as plain text and as a note. */
void fuzz_markdown(const char *bytes, size_t length)
{
    extract(bytes, length, "text/markdown");
    extract(bytes, length, "text/plain");
    g_autofree char *text = g_utf8_make_valid(bytes, -1);
    g_autofree char *note = ls_note_html(text, "Moss");
    assert_text(note);
    g_assert(!strcasestr(note, "<script") && !strcasestr(note, "href=\"javascript:"));
    put_in_book(note);
}

/* The bytes are what pdftohtml prints, since the PDF itself is poppler's to read. */
void fuzz_pdf(const char *bytes, size_t length)
{
    FILE *xml = fmemopen((char *)bytes, length, "r");
    g_auto(LsPdfText) text = ls_pdf_read_lines(xml);
    (void)fclose(xml);
    ls_pdf_drop_margins(&text);
    if (text.lines->len == 0)
        return;
    ls_pdf_part_columns(&text);
    g_autoptr(GArray) blocks = ls_pdf_find_blocks(&text);
    g_autoptr(GString) markup = g_string_new(NULL);
    ls_pdf_write(markup, blocks, length % 2 ? "Moss" : NULL);
    extract(markup->str, markup->len, LS_MEDIA_TYPE_ARTICLE);
}

void fuzz_picture(const char *bytes, size_t length)
{
    g_autoptr(GBytes) file = g_bytes_new(bytes, length);
    g_auto(LsRendition) rendition = ls_picture_convert(file, length % 4, NULL);
    g_assert(!rendition.bytes || ls_rendition_media_type(rendition.bytes));
    g_autoptr(GHashTable) embedded =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
    ls_addresses_embedded(file, embedded);
    g_ptr_array_unref(ls_addresses_in_copy(bytes));
    g_auto(LsRendition) forged = { 0 };
    ls_picture_unpack(file, &forged, NULL);
}
