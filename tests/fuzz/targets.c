/* libFuzzer's entry point for everything that we parse. FUZZ_TARGET names the parser; tests/fuzz/run sets it.
 */
#include "common/backup.h"
#include "common/event-json.h"
#include "common/event-summary.h"
#include "common/url.h"
#include "extract/extract.h"
#include "import/read/read.h"
#include "query/search/term.h"
#include "reader/calendar.h"
#include "reader/calendar/expand.h"
#include "reader/feed/client.h"
#include "reader/feed/parse.h"
#include "reader/picture/convert.h"
#include "services/enricher/model/answer.h"
#include "services/enricher/model/reply.h"
#include "services/fetcher/pictures/addresses.h"
#include "subjects/link/link.h"
#include "subjects/tags/slug.h"

#include <string.h>

static void assert_text(const char *text)
{
    g_assert(!text || g_utf8_validate(text, -1, NULL));
}

static void fuzz_url(const char *bytes, size_t length)
{
    g_autofree char *norm = ls_url_normalize(bytes, NULL);
    g_autofree char *found = ls_url_from_text(bytes, NULL);
    g_autofree char *found_norm = found ? ls_url_normalize(found, NULL) : NULL;
    g_autofree char *resolved = ls_url_resolve("http://a.example/b/c?d", bytes, NULL);
    g_autofree char *public = ls_url_for_public(bytes);
    g_assert(!found || found_norm);
    g_assert(!norm || g_str_is_ascii(norm));
}

/* Takes an event as far as the materializer does. */
static void use_event(const LsEvent *event)
{
    g_autoptr(json_t) shown = ls_event_to_json(event);
    g_autofree char *summary = ls_event_summary(event);
    g_assert(shown);
    assert_text(summary);
    if (!g_str_equal(event->subject, "link"))
        return;
    g_autoptr(GPtrArray) history = g_ptr_array_new();
    g_ptr_array_add(history, (LsEvent *)event);
    g_autoptr(LsLink) link = ls_link_fold(history);
    g_autoptr(LsSearchable) searchable = ls_link_searchable(link);
}

static void fuzz_event(const char *bytes, size_t length)
{
    g_autoptr(LsEvent) event = ls_event_parse(bytes, length, LS_LANE_LIVE, 1, NULL);
    if (event)
        use_event(event);
}

static void fuzz_json(const char *bytes, size_t length)
{
    g_autoptr(json_t) object = ls_json_parse(bytes, length, NULL, NULL);
    g_autoptr(LsEvent) event = object ? ls_event_from_json(object, &(LsDraft){ .token = "t" }, NULL) : NULL;
    if (event)
        use_event(event);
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

static void fuzz_html(const char *bytes, size_t length)
{
    extract(bytes, length, "text/html");
}

static void fuzz_markdown(const char *bytes, size_t length)
{
    extract(bytes, length, "text/markdown");
}

static bool take_row(LsImportRow *row, void *unused)
{
    g_assert(row->url || row->kind != LS_ENTRY_LINK || row->refusal);
    if (!row->refusal) {
        assert_text(row->url);
        assert_text(row->title);
        assert_text(row->note);
    }
    ls_import_row_free(row);
    return true;
}

static void fuzz_import(const char *bytes, size_t length)
{
    ls_import_read(bytes, length, NULL, take_row, NULL, NULL);
}

static void fuzz_search(const char *bytes, size_t length)
{
    g_autofree char *text = g_utf8_make_valid(bytes, -1);
    g_autoptr(LsTerm) term = ls_term_parse(text, NULL);
    g_autoptr(json_t) sent = term ? ls_term_to_json(term) : NULL;
    g_autofree char *query = sent ? ls_json_dump(sent) : NULL;
    g_autofree char *key = ls_tag_key(text);
    assert_text(query);
    assert_text(key);
}

static void fuzz_answer(const char *bytes, size_t length)
{
    g_auto(LsReply) reply = ls_reply_read(length % 2 ? 200 : 400, bytes, "key");
    g_autofree char *content = g_utf8_make_valid(bytes, -1);
    g_autoptr(LsAnswer) answer = ls_answer_parse(content, NULL);
}

/* A fuzzer cannot get past the checksum, so the records are read without it too. */
static void fuzz_backup(const char *bytes, size_t length)
{
    LsBackupReader reader;
    ls_backup_open(&reader, bytes, length, NULL);
    reader = (LsBackupReader){ bytes, bytes + length };
    for (LsBackupRecord record; ls_backup_read(&reader, &record);)
        g_assert((const char *)record.bytes + record.length < bytes + length);
}

static void fuzz_picture(const char *bytes, size_t length)
{
    g_autoptr(GBytes) file = g_bytes_new(bytes, length);
    g_auto(LsRendition) rendition = ls_picture_convert(file, length % 4, NULL);
    g_assert(!rendition.bytes || ls_rendition_media_type(rendition.bytes));
    g_autoptr(GHashTable) embedded =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
    ls_addresses_embedded(file, embedded);
    g_ptr_array_unref(ls_addresses_in_copy(bytes));
}

/* Both sides of the socket: what the child makes of a text, and the parent of any answer. */
static void fuzz_calendar(const char *bytes, size_t length)
{
    LsCalendarWindow window = ls_calendar_window(1773576000 * G_TIME_SPAN_SECOND);
    g_autoptr(GBytes) answer = ls_calendar_expand(bytes, window);
    g_autoptr(GError) error = NULL;
    g_autoptr(LsListing) listing = ls_calendar_unpack(answer, window, NULL, &error);
    g_assert(listing || !strstr(error->message, "made no sense"));
    g_autoptr(GBytes) forged = g_bytes_new(bytes, length);
    ls_listing_free(ls_calendar_unpack(forged, window, NULL, NULL));
}

/* XML, JSON Feed and pages, and again both sides. */
static void fuzz_feed(const char *bytes, size_t length)
{
    g_autoptr(GBytes) answer =
        ls_syndication_parse(&(LsDocument){ bytes, length, "http://me:pw@a.example/b?c" });
    g_autoptr(GError) error = NULL;
    g_autoptr(LsSyndication) feed = ls_syndication_unpack(answer, &error);
    g_assert(feed || !strstr(error->message, "made no sense"));
    for (guint i = 0; feed && i < feed->items->len; i++) {
        const LsSyndicatedItem *item = &g_array_index(feed->items, LsSyndicatedItem, i);
        g_assert(g_str_has_prefix(item->url, "http"));
        assert_text(item->title);
        assert_text(item->summary);
    }
    g_autoptr(GBytes) forged = g_bytes_new(bytes, length);
    ls_syndication_free(ls_syndication_unpack(forged, NULL));
}

static void fuzz_opml(const char *bytes, size_t length)
{
    g_autoptr(GBytes) answer = ls_opml_parse(&(LsDocument){ bytes, length });
    g_autoptr(GError) error = NULL;
    g_autoptr(LsOpml) opml = ls_opml_unpack(answer, &error);
    g_assert(opml || !strstr(error->message, "made no sense"));
    g_autoptr(GBytes) forged = g_bytes_new(bytes, length);
    ls_opml_free(ls_opml_unpack(forged, NULL));
}

static const struct {
    const char *name;
    void (*run)(const char *bytes, size_t length);
} targets[] = {
    { "url", fuzz_url },         { "event", fuzz_event },       { "json", fuzz_json },
    { "html", fuzz_html },       { "import", fuzz_import },     { "search", fuzz_search },
    { "answer", fuzz_answer },   { "backup", fuzz_backup },     { "markdown", fuzz_markdown },
    { "picture", fuzz_picture }, { "calendar", fuzz_calendar }, { "feed", fuzz_feed },
    { "opml", fuzz_opml },
};

int LLVMFuzzerTestOneInput(const guint8 *data, size_t length);

int LLVMFuzzerTestOneInput(const guint8 *data, size_t length)
{
    static void (*run)(const char *, size_t);
    for (size_t i = 0; !run && i < G_N_ELEMENTS(targets); i++)
        if (g_strcmp0(targets[i].name, g_getenv("FUZZ_TARGET")) == 0)
            run = targets[i].run;
    if (!run)
        g_error("FUZZ_TARGET names no target");
    g_autofree char *terminated = g_malloc0(length + 1);
    run(memcpy(terminated, data, length), length);
    return 0;
}
