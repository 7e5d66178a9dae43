#include "commands/feeds/subscribe.h"

#include "commands/asked.h"
#include "common/error.h"
#include "common/event-json.h"
#include "common/url.h"
#include "query/feeds/feeds.h"
#include "subjects/feed/events.h"

#include <string.h>

static char *read_address(const json_t *url, GError **error)
{
    if (json_string_length(url) == 0) {
        ls_fail(error, LS_ERROR_INVALID, "url: must be the address of a feed or of a page");
        return NULL;
    }
    /* Sites link to their feeds as feed://HOST/PATH and feed:https://HOST/PATH. */
    const char *text = json_string_value(url);
    text += g_str_has_prefix(text, "feed://")     ? strlen("feed://")
            : g_str_has_prefix(text, "feed:http") ? strlen("feed:")
                                                  : 0;
    char *address = ls_url_from_text(text, error);
    g_prefix_error(error, "url: ");
    return address;
}

/* The payload that both a feed.subscribed and a feed.edited can hold. */
static json_t *read_choices(json_t *asked, bool needs_address, GError **error)
{
    static const char *const keys[] = { "url", "title", "tags", "save", NULL };
    if (!ls_asked_check_keys(asked, keys, error))
        return NULL;
    g_autoptr(json_t) payload = json_object();
    const char *key;
    json_t *value;
    json_object_foreach (asked, key, value)
        if (!json_is_null(value) && !g_str_equal(key, "url"))
            json_object_set(payload, key, value);
    ls_asked_tidy_name(payload, "title");
    if (needs_address || json_object_get(asked, "url")) {
        g_autofree char *address = read_address(json_object_get(asked, "url"), error);
        if (!address)
            return NULL;
        json_object_set_new(payload, "address", json_string(address));
    }
    return g_steal_pointer(&payload);
}

/* {"subject_id", "subscribed", "failing", "tags"} of the feed at the address in @payload, or of a new one for
 * it. */
static json_t *find_feed(const LsWrite *write, LsDb *db, const json_t *payload, GError **error)
{
    g_autofree char *address_id = ls_feed_address_id(ls_json_text(payload, "address"), error);
    g_autoptr(PGresult) row =
        address_id ? ls_db_run(db, "commands/feeds/sql/find-feed", LS_PARAMS(address_id), error) : NULL;
    json_t *feed = row ? ls_db_row_json(row, 0) : NULL;
    if (!feed || ls_json_text(feed, "subject_id"))
        return feed;
    /* Two requests at once make one feed, since it is named for its address; unless one that was given
     * another address since has that name. */
    LsFeedKey other = ls_feed_key(address_id, ls_write_correlation_id(write), NULL);
    json_object_set_new(feed, "subject_id",
                        ls_json_flag(feed, "taken") ? json_sprintf(LS_FEED_PREFIX "%s", other.text)
                                                    : json_string(address_id));
    return feed;
}

static bool add_event(LsWrite *write, const LsEventType *type, const char *subject_id, json_t *payload,
                      GError **error)
{
    if (type == &ls_feed_edited && json_object_get(payload, "tags"))
        json_object_set_new(payload, "sets_tags", json_true());
    LsDraft draft = ls_write_draft(write, type, subject_id);
    return ls_write_add_only(write, ls_event_from_payload(&draft, payload, error));
}

/* It adds and never blanks, as saving a link again does. */
static bool subscribe_again(LsWrite *write, const json_t *feed, json_t *payload, GError **error)
{
    /* The address may differ in its password. */
    if (!ls_json_flag(feed, "failing"))
        json_object_del(payload, "address");
    if (g_strcmp0(ls_json_text(payload, "title"), "") == 0)
        json_object_del(payload, "title");
    json_t *tags = json_object_get(payload, "tags");
    if (json_array_size(tags) > 0) {
        json_t *all = json_copy(json_object_get(feed, "tags"));
        json_array_extend(all, tags);
        json_object_set_new(payload, "tags", all);
    } else if (json_is_array(tags)) {
        json_object_del(payload, "tags");
    }
    if (json_is_false(json_object_get(payload, "save")))
        json_object_del(payload, "save");
    const char *subject_id = ls_json_text(feed, "subject_id");
    if (json_object_size(payload) > 0)
        return add_event(write, &ls_feed_edited, subject_id, payload, error);
    return ls_write_set_receipt(
        write, json_pack("{s:s, s:n, s:n}", "subject_id", subject_id, "event_id", "correlation_id"));
}

/* Whether an earlier attempt under the same key wrote @subject_id's only event. */
static bool answer_as_before(LsWrite *write, LsDb *db, const char *subject_id)
{
    if (ls_write_count_stored(write, db) == 0)
        return false;
    const char *id = ls_write_correlation_id(write);
    ls_write_note_stored(write);
    return ls_write_set_receipt(
        write, json_pack("{s:s, s:s, s:s}", "subject_id", subject_id, "event_id", id, "correlation_id", id));
}

bool ls_command_subscribe(LsWrite *write, LsDb *db, json_t *asked, GError **error)
{
    g_autoptr(json_t) payload = read_choices(asked, true, error);
    g_autoptr(json_t) feed = payload ? find_feed(write, db, payload, error) : NULL;
    if (!feed)
        return false;
    const char *subject_id = ls_json_text(feed, "subject_id");
    bool repeated = answer_as_before(write, db, subject_id);
    bool existed = !repeated && ls_json_flag(feed, "subscribed");
    return (repeated || (existed ? subscribe_again(write, feed, payload, error)
                                 : add_event(write, &ls_feed_subscribed, subject_id, payload, error))) &&
           json_object_set_new(ls_write_receipt(write), "existed", json_boolean(existed)) == 0;
}

bool ls_command_subscribe_all(LsWrite *write, LsDb *db, const json_t *feeds, GError **error)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    int added = 0, existing = 0, skipped = 0;
    ls_write_expect(write, json_array_size(feeds));
    for (size_t i = 0; i < json_array_size(feeds); i++) {
        g_autoptr(json_t) payload = read_choices(json_array_get(feeds, i), true, NULL);
        /* Tried first, since the id of a write's first draft names the whole change. */
        const LsDraft trial = { &ls_feed_subscribed, .subject_id = LS_FEED_PREFIX "0000000000000000",
                                .source = "trial" };
        g_autoptr(LsEvent) valid = payload ? ls_event_from_payload(&trial, payload, NULL) : NULL;
        if (!valid) {
            skipped++;
            continue;
        }
        g_autoptr(json_t) feed = find_feed(write, db, payload, error);
        if (!feed)
            return false;
        const char *subject_id = ls_json_text(feed, "subject_id");
        if (ls_json_flag(feed, "subscribed") || !g_hash_table_add(seen, g_strdup(subject_id)))
            existing++;
        else if (add_event(write, &ls_feed_subscribed, subject_id, payload, error))
            added++;
        else
            return false;
    }
    return ls_write_set_receipt(
        write, json_pack("{s:s?, s:i, s:i, s:i}", /* clang-format off */
        "correlation_id", added > 0 ? ls_write_correlation_id(write) : NULL,
        "new", added,
        "existing", existing,
        "skipped", skipped)); /* clang-format on */
}

static bool check_address(LsWrite *write, LsDb *db, const json_t *feed, json_t *payload, GError **error)
{
    /* A form sends back what it was given, which must not make the next items a backlog. */
    if (json_equal(json_object_get(payload, "address"), json_object_get(feed, "url")))
        json_object_del(payload, "address");
    if (!json_object_get(payload, "address"))
        return true;
    g_autoptr(json_t) holder = find_feed(write, db, payload, error);
    return holder && (!ls_json_flag(holder, "subscribed") ||
                      g_str_equal(ls_json_text(holder, "subject_id"), ls_json_text(feed, "subject_id")) ||
                      ls_fail(error, LS_ERROR_CONFLICT, "url: you follow that feed already"));
}

bool ls_command_edit_feed(LsWrite *write, LsDb *db, const char *subject_id, json_t *asked, GError **error)
{
    g_autoptr(json_t) feed = ls_feeds_get(db, subject_id, true, error);
    g_autoptr(json_t) payload = feed ? read_choices(asked, false, error) : NULL;
    if (payload && json_object_size(payload) == 0)
        return ls_fail(error, LS_ERROR_INVALID, "say what to change: url, title, tags or save");
    return payload && check_address(write, db, feed, payload, error) &&
           add_event(write, &ls_feed_edited, subject_id, payload, error);
}

bool ls_command_unsubscribe(LsWrite *write, LsDb *db, const char *subject_id, GError **error)
{
    if (answer_as_before(write, db, subject_id))
        return true;
    g_autoptr(json_t) feed = ls_feeds_get(db, subject_id, false, error);
    return feed && add_event(write, &ls_feed_unsubscribed, subject_id, NULL, error);
}
