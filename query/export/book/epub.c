/* An EPUB 3 book with a chapter for each entry. It has the table of contents of EPUB 2 as well, since many
 * e-readers know no other. */
#include "common/clock.h"
#include "common/id.h"
#include "common/text.h"
#include "query/export/book/chapter.h"
#include "query/export/book/container.h"
#include "query/export/format.h"
#include "query/pictures.h"
#include "query/xml.h"

#include <gio/gio.h>
#include <string.h>

/* Later pictures are left out, so that the book stays within what its container can hold. */
#define MAX_PICTURES 50000
#define MAX_BYTES ((size_t)2000 * 1000 * 1000)
#define MAX_UPLOAD_BYTES ((gint64)20 * 1000 * 1000)

#define XML "<?xml version=\"1.0\" encoding=\"utf-8\"?>\n"

typedef struct {
    LsExport *export;
    LsContainer container;
    json_t *chapters;     /* of each: title, author, language, subject_id */
    GString *manifest;    /* the items of the chapters and pictures */
    GHashTable *pictures; /* the SHA-256 of those that it has */
    json_t *kept;         /* the pictures of the entry that is being written */
} Book;

static void add_text(Book *book, const char *name, const char *text)
{
    ls_container_add(&book->container, name, text, strlen(text), true);
}

static void begin(LsExport *export)
{
    Book *book = export->state = g_new(Book, 1);
    *book = (Book){ export, ls_container_begin(export->out), json_array(), g_string_new(NULL),
                    g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL) };
    add_text(book, "META-INF/container.xml",
             XML "<container version=\"1.0\" xmlns=\"urn:oasis:names:tc:opendocument:xmlns:container\">"
                 "<rootfiles><rootfile full-path=\"book.opf\" media-type=\"application/oebps-package+xml\"/>"
                 "</rootfiles></container>\n");
    g_autoptr(GBytes) style = g_resources_lookup_data("/lifestream/query/export/book/book.css", 0, NULL);
    add_text(book, "book.css", g_bytes_get_data(style, NULL));
}

/* An uploaded picture has no address, and goes in as it is if e-readers know its format. */
static json_t *pictures_of(const json_t *entry)
{
    static const char *const known[] = { "image/gif", "image/jpeg", "image/png", NULL };
    json_t *pictures = ls_entry_pictures(entry);
    json_t *upload = ls_export_upload(entry);
    if (upload && g_strv_contains(known, ls_export_text(upload, "media_type")) &&
        ls_json_int(upload, "size") <= MAX_UPLOAD_BYTES)
        json_object_set(pictures, "", upload);
    return pictures;
}

static char *place_picture(const char *address, void *data)
{
    Book *book = data;
    const json_t *file = json_object_get(book->kept, address);
    if (!file)
        return NULL;
    const char *sha256 = ls_json_text(file, "sha256");
    g_autofree char *path = ls_export_file_path(file);
    if (g_hash_table_contains(book->pictures, sha256))
        return g_steal_pointer(&path);
    bool has_room = g_hash_table_size(book->pictures) < MAX_PICTURES && book->container.size < MAX_BYTES;
    g_autoptr(GBytes) bytes = has_room ? ls_export_read_file(book->export, sha256) : NULL;
    if (!bytes)
        return NULL;
    ls_container_add(&book->container, path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), false);
    ls_export_flush(book->export);
    ls_xml_append(book->manifest, "<item id=\"p%u\" href=\"%s\" media-type=\"%s\"/>\n",
                  g_hash_table_size(book->pictures), path, ls_json_text(file, "media_type"));
    g_hash_table_add(book->pictures, g_strdup(sha256));
    return g_steal_pointer(&path);
}

static void write_entry(LsExport *export, json_t *entry)
{
    Book *book = export->state;
    ls_xml_fit_json(entry);
    g_autoptr(json_t) kept = book->kept = pictures_of(entry);
    g_autoptr(GString) text = g_string_new(NULL);
    bool has_formula = ls_chapter_write(text, entry, place_picture, book);
    json_array_append_new(
        book->chapters,
        json_pack("{s:s, s:s, s:s?, s:s}", "title", ls_export_title(entry), "author",
                  ls_text_or(ls_json_text(entry, "author"), ls_export_text(entry, "site_name")), "language",
                  ls_chapter_language(entry), "subject_id", ls_export_text(entry, "subject_id")));
    size_t number = json_array_size(book->chapters);
    g_autofree char *name = g_strdup_printf("%zu.xhtml", number);
    add_text(book, name, text->str);
    g_string_append_printf(book->manifest,
                           "<item id=\"c%zu\" href=\"%s\" media-type=\"application/xhtml+xml\"%s/>\n", number,
                           name, has_formula ? " properties=\"mathml\"" : "");
}

static const char *chapter_text(const Book *book, size_t index, const char *key)
{
    return ls_export_text(json_array_get(book->chapters, index), key);
}

static void add_contents(Book *book, const char *title, const char *id)
{
    g_autoptr(GString) page = g_string_new(NULL);
    g_autoptr(GString) map = g_string_new(XML);
    ls_chapter_begin(page, title, NULL);
    ls_xml_append(page, "<nav epub:type=\"toc\"><h1>%s</h1>\n<ol>\n", title);
    ls_xml_append(map,
                  "<ncx xmlns=\"http://www.daisy.org/z3986/2005/ncx/\" version=\"2005-1\">\n"
                  "<head><meta name=\"dtb:uid\" content=\"urn:uuid:%s\"/></head>\n"
                  "<docTitle><text>%s</text></docTitle>\n<navMap>\n",
                  id, title);
    for (size_t number = 1; number <= json_array_size(book->chapters); number++) {
        const char *name = chapter_text(book, number - 1, "title");
        ls_xml_append(page, "<li><a href=\"%zu.xhtml\">%s</a></li>\n", number, name);
        ls_xml_append(map,
                      "<navPoint id=\"c%zu\" playOrder=\"%zu\"><navLabel><text>%s</text></navLabel>"
                      "<content src=\"%zu.xhtml\"/></navPoint>\n",
                      number, number, name, number);
    }
    ls_chapter_end(g_string_append(page, "</ol></nav>"));
    add_text(book, "contents.xhtml", page->str);
    add_text(book, "contents.ncx", g_string_append(map, "</navMap>\n</ncx>\n")->str);
}

static void add_package(Book *book, const char *title, const char *id)
{
    size_t count = json_array_size(book->chapters);
    g_autoptr(GString) out = g_string_new(XML);
    g_autofree char *author = g_strstrip(g_strdup(count == 1 ? chapter_text(book, 0, "author") : ""));
    ls_xml_append(
        out,
        "<package xmlns=\"http://www.idpf.org/2007/opf\" version=\"3.0\" unique-identifier=\"id\">\n"
        "<metadata xmlns:dc=\"http://purl.org/dc/elements/1.1/\">\n"
        "<dc:identifier id=\"id\">urn:uuid:%s</dc:identifier>\n<dc:title>%s</dc:title>\n"
        "<dc:creator>%s</dc:creator>\n<dc:language>%s</dc:language>\n"
        "<meta property=\"dcterms:modified\">%.19sZ</meta>\n</metadata>\n<manifest>\n"
        "<item id=\"nav\" href=\"contents.xhtml\" media-type=\"application/xhtml+xml\" "
        "properties=\"nav\"/>\n"
        "<item id=\"ncx\" href=\"contents.ncx\" media-type=\"application/x-dtbncx+xml\"/>\n"
        "<item id=\"css\" href=\"book.css\" media-type=\"text/css\"/>\n",
        id, title, ls_text_or(author, "lifestream"), ls_text_or(chapter_text(book, 0, "language"), "und"),
        ls_time_format(g_get_real_time()).text);
    g_string_append_printf(out, "%s</manifest>\n<spine toc=\"ncx\">\n%s", book->manifest->str,
                           count > 1 ? "<itemref idref=\"nav\"/>\n" : "");
    for (size_t number = 1; number <= count; number++)
        g_string_append_printf(out, "<itemref idref=\"c%zu\"/>\n", number);
    add_text(book, "book.opf", g_string_append(out, "</spine>\n</package>\n")->str);
}

/* The same entries make the same book, in which an e-reader keeps its place. */
static LsUuid identify(const Book *book)
{
    g_autoptr(GString) ids = g_string_new(NULL);
    for (size_t i = 0; i < json_array_size(book->chapters); i++)
        g_string_append(ids, chapter_text(book, i, "subject_id"));
    return ls_uuid_derive("book", ids->str, NULL);
}

static void end(LsExport *export)
{
    g_autofree Book *book = export->state;
    g_autofree char *name = ls_xml_fit(export->name);
    const char *title = json_array_size(book->chapters) == 1 ? chapter_text(book, 0, "title") : name;
    LsUuid id = identify(book);
    add_contents(book, title, id.text);
    add_package(book, title, id.text);
    ls_container_end(&book->container);
    json_decref(book->chapters);
    g_string_free(book->manifest, TRUE);
    g_hash_table_unref(book->pictures);
}

const LsExportFormat ls_export_epub = {
    "epub",         "application/epub+zip", "epub",     .has_text = true, .is_book = true,
    .begin = begin, .write = write_entry,   .end = end,
};
