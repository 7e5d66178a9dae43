#include "commands/feeds/inbox.h"

#include "commands/asked.h"
#include "common/error.h"
#include "query/feeds/feeds.h"
#include "subjects/feed/events.h"

#define MAX_NAMED 1000

enum {
    SUBJECT_ID,
    STATE,
    FOUND_ID,
    FEED_ID,
    URL,
    TITLE,
    TAGS,
    IN_LIBRARY
};

static bool check_optional_text(const json_t *asked, const char *key, GError **error)
{
    const json_t *value = json_object_get(asked, key);
    return !value || json_is_string(value) || json_is_null(value) ||
           ls_fail(error, LS_ERROR_INVALID, "%s: must be a string", key);
}

static bool check_keys(const json_t *asked, const LsEventType *verdict, GError **error)
{
    bool all = json_is_true(json_object_get(asked, "all"));
    if (all == (json_object_get(asked, "items") != NULL) || (all && verdict == &ls_feed_item_restored))
        return ls_fail(error, LS_ERROR_INVALID, "say which: either items, or all that wait");
    const char *tags = verdict == &ls_feed_item_saved ? "tags" : NULL;
    const char *const for_all[] = { "all", "feed", "as_of", tags, NULL };
    const char *const for_some[] = { "items", tags, NULL };
    return ls_asked_check_keys(asked, all ? for_all : for_some, error) &&
           check_optional_text(asked, "feed", error) && check_optional_text(asked, "as_of", error);
}

/* The different strings under @key, which may be absent. */
static GPtrArray *read_strings(const json_t *asked, const char *key, GError **error)
{
    const json_t *array = json_object_get(asked, key);
    g_autoptr(GPtrArray) strings = g_ptr_array_new();
    bool valid = !array || (json_is_array(array) && json_array_size(array) <= MAX_NAMED);
    for (size_t i = 0; valid && i < json_array_size(array); i++) {
        const char *text = json_string_value(json_array_get(array, i));
        valid = text != NULL;
        if (valid && !g_ptr_array_find_with_equal_func(strings, text, g_str_equal, NULL))
            g_ptr_array_add(strings, (char *)text);
    }
    if (!valid)
        ls_fail(error, LS_ERROR_INVALID, "%s: must be an array of up to %d strings", key, MAX_NAMED);
    return valid ? g_steal_pointer(&strings) : NULL;
}

static bool read_as_of(const json_t *asked, gint64 *as_of, GError **error)
{
    const char *text = ls_json_text(asked, "as_of");
    bool valid = !text || ls_time_parse(text, as_of, error);
    g_prefix_error(error, "as_of: ");
    return valid;
}

static PGresult *select_items(LsDb *db, const json_t *asked, GError **error)
{
    const char *feed_id = ls_json_text(asked, "feed");
    gint64 as_of = LS_TIME_NONE;
    g_autoptr(GPtrArray) named = read_strings(asked, "items", error);
    g_autoptr(GPtrArray) tags = named ? read_strings(asked, "tags", error) : NULL;
    g_autoptr(json_t) feed = tags && feed_id ? ls_feeds_get(db, feed_id, false, error) : NULL;
    if (!tags || (feed_id && !feed) || !read_as_of(asked, &as_of, error))
        return NULL;
    g_autofree char *ids = json_object_get(asked, "items") ? ls_db_list(named) : NULL;
    g_autofree char *until = ls_db_time_text(as_of);
    g_autofree char *added = ls_db_list(tags);
    g_autoptr(PGresult) rows =
        ls_db_run(db, "commands/feeds/sql/select-items", LS_PARAMS(ids, feed_id, until, added), error);
    if (rows && (guint)PQntuples(rows) < named->len) {
        ls_fail(error, LS_ERROR_NOT_FOUND, "items: not all of them exist, so nothing was changed");
        return NULL;
    }
    return g_steal_pointer(&rows);
}

static bool would_change(const PGresult *rows, int row, const LsEventType *verdict)
{
    const char *state = ls_db_text(rows, row, STATE);
    if (verdict == &ls_feed_item_saved)
        return !g_str_equal(state, LS_ITEM_SAVED) || !ls_db_bool(rows, row, IN_LIBRARY);
    if (verdict == &ls_feed_item_dismissed)
        return !g_str_equal(state, LS_ITEM_DISMISSED) && !g_str_equal(state, LS_ITEM_SAVED);
    return !g_str_equal(state, LS_ITEM_WAITING);
}

static bool add_link(LsWrite *write, const PGresult *rows, int row, GError **error)
{
    g_auto(GStrv) tags = ls_db_strings(rows, row, TAGS);
    return ls_write_add(write,
                        ls_feed_item_link(ls_write_draft(write, NULL, NULL), ls_db_text(rows, row, FOUND_ID),
                                          ls_db_text(rows, row, FEED_ID), ls_db_text(rows, row, URL),
                                          ls_db_text(rows, row, TITLE), tags, error));
}

static bool add_verdict(LsWrite *write, const PGresult *rows, int row, const LsEventType *verdict,
                        GError **error)
{
    if (verdict == &ls_feed_item_saved && !add_link(write, rows, row, error))
        return false;
    LsDraft draft = ls_write_draft(write, verdict, ls_db_text(rows, row, SUBJECT_ID));
    return ls_write_add(write, ls_event_new(&draft, NULL, error));
}

static bool set_receipt(LsWrite *write, gint64 items)
{
    return ls_write_set_receipt(write, json_pack("{s:I, s:s?}", "items", (json_int_t)items, "correlation_id",
                                                 items > 0 ? ls_write_correlation_id(write) : NULL));
}

bool ls_command_sort_items(LsWrite *write, LsDb *db, const LsEventType *verdict, json_t *asked,
                           GError **error)
{
    g_autoptr(PGresult) rows = check_keys(asked, verdict, error) ? select_items(db, asked, error) : NULL;
    if (!rows)
        return false;
    /* A repeat must not take what has come since. */
    gint64 items = ls_write_count_stored(write, db);
    if (items > 0) {
        ls_write_note_stored(write);
        return set_receipt(write, items);
    }
    ls_write_expect(write, (size_t)PQntuples(rows));
    for (int row = 0; row < PQntuples(rows); row++) {
        if (!would_change(rows, row, verdict))
            continue;
        if (!add_verdict(write, rows, row, verdict, error) || !ls_write_drain(write, db, error))
            return false;
        items++;
    }
    return set_receipt(write, items);
}
