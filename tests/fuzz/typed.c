/* What people type: addresses, searches and dates. */
#include "common/date.h"
#include "common/period-name.h"
#include "common/url.h"
#include "common/when.h"
#include "import/read/formats/karakeep-query.h"
#include "meaning/wordpiece.h"
#include "query/search/term.h"
#include "subjects/tags/slug.h"
#include "tests/fuzz/targets.h"

void fuzz_url(const char *bytes, size_t length)
{
    g_autofree char *norm = ls_url_normalize(bytes, NULL);
    g_autofree char *found = ls_url_from_text(bytes, NULL);
    g_autofree char *found_norm = found ? ls_url_normalize(found, NULL) : NULL;
    g_autofree char *resolved = ls_url_resolve("http://a.example/b/c?d", bytes, NULL);
    g_autofree char *public = ls_url_for_public(bytes);
    g_assert(!found || found_norm);
    g_assert(!norm || g_str_is_ascii(norm));
}

/* The saved search "self" is the very text that names it. */
static const char *look_up(const char *name, void *text, GError **error)
{
    return g_str_equal(name, "self") ? text : g_str_equal(name, "other") ? "a or -#b" : NULL;
}

/* The searcher must understand whatever ingest sends it. */
static void read_as_search(const char *text)
{
    g_autoptr(LsTerm) term = ls_term_parse_with(text, look_up, (char *)text, NULL);
    if (!term)
        return;
    g_autoptr(json_t) sent = ls_term_to_json(term);
    g_autofree char *query = ls_json_dump(sent);
    assert_text(query);
    g_autoptr(LsTerm) received = ls_term_from_json(sent);
    g_assert(received);
}

static void read_as_smart_list(const char *text)
{
    g_autoptr(json_t) lists =
        json_pack("{s:[{s:s}], s:[{s:s}]}", "plain", "tag", "plain", "self", "query", text);
    g_auto(LsKarakeepQuery) query = ls_karakeep_translate(text, lists);
    g_assert(query.q || query.problem);
    assert_text(query.q);
    assert_text(query.problem);
}

static void read_as_date(const char *text)
{
    g_autoptr(GDateTime) now = g_date_time_new_utc(2026, 3, 15, 12, 0, 0);
    gint64 time;
    ls_when_parse_at(text, now, &time, NULL);
    g_free(ls_period_named(text, now, NULL));
    ls_date_read(text, LS_ORDER_UNKNOWN);
}

/* The real vocabulary and weights are read only if their checksums are right. */
static void split_for_model(const char *bytes)
{
    static LsWordpiece *wordpiece;
    if (!wordpiece)
        wordpiece = ls_wordpiece_new(g_strdup("[UNK]\n[CLS]\n[SEP]\nmoss\nwall\n##s\ncafe\na\n##a\n数\n-\n"));
    LsPieces pieces;
    ls_wordpiece_split(wordpiece, bytes, &pieces);
    g_assert(pieces.count >= 2 && pieces.count <= LS_WORDPIECE_LIMIT);
    ls_wordpiece_knows(wordpiece, bytes);
}

void fuzz_search(const char *bytes, size_t length)
{
    g_autofree char *text = g_utf8_make_valid(bytes, -1);
    read_as_search(text);
    read_as_smart_list(text);
    read_as_date(text);
    split_for_model(bytes);
    g_autofree char *key = ls_tag_key(text);
    assert_text(key);
}
