#include "query/versions.h"

#include "common/error.h"
#include "common/ledger.h"
#include "common/text.h"
#include "query/card.h"
#include "query/entry.h"
#include "query/events.h"
#include "subjects/link/fields.h"

struct LsVersions {
    json_t *entry;
    GPtrArray *links;
    GPtrArray *all; /* of arrays of the events with one text; both the oldest first */
};

static const Ls__ContentFetched *page_of(const LsEvent *event)
{
    return LS_PAYLOAD(ContentFetched, event);
}

static void group_by_text(LsVersions *versions)
{
    g_autoptr(GPtrArray) events = g_ptr_array_new();
    for (guint i = 0; i < versions->links->len; i++)
        g_ptr_array_extend(events, ((LsLink *)versions->links->pdata[i])->fetches, NULL, NULL);
    ls_events_sort(events);
    g_autoptr(GHashTable) by_text = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < events->len; i++) {
        const Ls__ContentFetched *page = page_of(events->pdata[i]);
        if (!*page->text_content && ls_outcome_of(page) > LS_OUTCOME_PARTIAL)
            continue;
        GPtrArray *version = g_hash_table_lookup(by_text, page->text_content);
        if (!version) {
            version = g_ptr_array_new();
            g_hash_table_insert(by_text, page->text_content, version);
            g_ptr_array_add(versions->all, version);
        }
        g_ptr_array_add(version, events->pdata[i]);
    }
}

LsVersions *ls_versions_load(LsDb *db, const char *subject_id, GError **error)
{
    g_autoptr(json_t) entry = ls_entry_load(db, subject_id, LS_DETAIL_CARD, error);
    if (!entry)
        return NULL;
    g_autoptr(GPtrArray) ids = g_ptr_array_new();
    size_t index;
    const json_t *member;
    json_array_foreach (json_object_get(entry, "members"), index, member)
        g_ptr_array_add(ids, (char *)ls_json_text(member, "subject_id"));
    g_autoptr(GHashTable) histories =
        ls_ledger_histories_of(db, ids, ls_content_fetched.subject, LS_TIME_NONE, error);
    if (!histories)
        return NULL;

    LsVersions *versions = g_new(LsVersions, 1);
    *versions =
        (LsVersions){ json_incref(entry), g_ptr_array_new_with_free_func((GDestroyNotify)ls_link_free),
                      g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref) };
    for (guint i = 0; i < ids->len; i++) {
        const GPtrArray *history = g_hash_table_lookup(histories, ids->pdata[i]);
        if (history)
            g_ptr_array_add(versions->links, ls_link_fold(history));
    }
    group_by_text(versions);
    return versions;
}

static void *fail_to_find(GError **error)
{
    ls_fail(error, LS_ERROR_NOT_FOUND, "there is no such version");
    return NULL;
}

LsVersions *ls_versions_load_around(LsDb *db, const char *id, GError **error)
{
    g_autoptr(json_t) event = ls_events_get(db, id, error);
    if (!event)
        return NULL;
    return g_strcmp0(ls_json_text(event, "event_type"), ls_content_fetched.name) == 0
               ? ls_versions_load(db, ls_json_text(event, "subject_id"), error)
               : fail_to_find(error);
}

void ls_versions_free(LsVersions *versions)
{
    if (!versions)
        return;
    json_decref(versions->entry);
    g_ptr_array_unref(versions->all);
    g_ptr_array_unref(versions->links);
    g_free(versions);
}

static const LsEvent *find_in(const GPtrArray *version, const char *id)
{
    for (guint i = 0; id && i < version->len; i++)
        if (g_ascii_strcasecmp(((const LsEvent *)version->pdata[i])->id, id) == 0)
            return version->pdata[i];
    return NULL;
}

/* Sets @index to that of its version. */
static const LsEvent *find(const LsVersions *versions, const char *id, guint *index, GError **error)
{
    for (*index = 0; *index < versions->all->len; ++*index) {
        const LsEvent *event = find_in(versions->all->pdata[*index], id);
        if (event)
            return event;
    }
    return fail_to_find(error);
}

static const LsEvent *last_of(const GPtrArray *version)
{
    return version->pdata[version->len - 1];
}

static json_t *describe_sources(const Ls__ContentFetched *page)
{
    json_t *sources = json_array();
    for (size_t i = 0; i < page->n_sources; i++) {
        const Ls__Source *source = page->sources[i];
        json_array_append_new(sources, json_pack("{s:s, s:s, s:s?, s:s?, s:I}", /* clang-format off */
            "sha256", source->file->sha256,
            "url", source->file->url,
            "media_type", ls_text_or(source->media_type, NULL),
            "charset", ls_text_or(source->charset, NULL),
            "size", (json_int_t)source->size)); /* clang-format on */
    }
    return sources;
}

static json_t *describe(const LsVersions *versions, guint index, const LsEvent *event)
{
    const GPtrArray *version = versions->all->pdata[index];
    const Ls__ContentFetched *page = page_of(event);
    bool shows = find_in(version, ls_json_text(versions->entry, "version"));
    return json_pack("{s:s, s:s, s:i, s:b, s:s?, s:s, s:o, s:o, s:s, s:s?, s:I, s:o}", /* clang-format off */
        "id", event->id,
        "subject_id", event->subject_id,
        "number", (int)index + 1,
        "shows", shows,
        "held_back", shows ? NULL : ls_hold_reason(ls_hold_of(page)),
        "origin", *page->read_from ? "reread" : page->supplied ? "supplied" : "fetched",
        "first_seen_at", ls_json_from_time(ls_event_time(version->pdata[0])),
        "last_seen_at", ls_json_from_time(ls_event_time(last_of(version))),
        "title", page->title,
        "final_url", ls_text_or(page->final_url, NULL),
        "word_count", (json_int_t)page->word_count,
        "sources", describe_sources(page)); /* clang-format on */
}

json_t *ls_versions_list(const LsVersions *versions)
{
    json_t *items = json_array();
    for (guint i = versions->all->len; i-- > 0;) {
        const GPtrArray *version = versions->all->pdata[i];
        const LsEvent *shown = find_in(version, ls_json_text(versions->entry, "version"));
        json_array_append_new(items, describe(versions, i, shown ? shown : last_of(version)));
    }
    return json_pack("{s:o}", "items", items);
}

json_t *ls_versions_get(const LsVersions *versions, const char *id, GError **error)
{
    guint index;
    const LsEvent *event = find(versions, id, &index, error);
    if (!event)
        return NULL;
    json_t *item = describe(versions, index, event);
    const LsLink showing = { .content = page_of(event) };
    for (const LsLinkField *field = ls_link_fields; field->key; field++)
        if (field->part == LS_PART_CONTENT)
            json_object_set_new(item, field->key, ls_card_field(&showing, field));
    return item;
}

GPtrArray *ls_versions_holders(const LsVersions *versions, const char *id, GError **error)
{
    guint index;
    const LsEvent *named = find(versions, id, &index, error);
    if (!named)
        return NULL;
    const GPtrArray *version = versions->all->pdata[index];
    g_autoptr(GHashTable) links = g_hash_table_new(g_str_hash, g_str_equal);
    GPtrArray *holders = g_ptr_array_new();
    g_hash_table_add(links, (char *)named->subject_id);
    for (guint i = version->len; i-- > 0;)
        if (g_hash_table_add(links, (char *)((const LsEvent *)version->pdata[i])->subject_id))
            g_ptr_array_add(holders, version->pdata[i]);
    /* The last to be restored is the one that the entry shows. */
    g_ptr_array_add(holders, (void *)named);
    return holders;
}

/* A link that shows nothing may still have the source of a page that could not be read. */
static const LsEvent *find_sourced(const LsVersions *versions)
{
    const char *shown = ls_json_text(versions->entry, "version");
    for (guint i = 0; i < versions->links->len; i++) {
        const LsEvent *event = ls_link_sourced(versions->links->pdata[i]);
        if (event && (!shown || g_str_equal(event->id, shown)))
            return event;
    }
    return NULL;
}

const Ls__Source *ls_versions_source(const LsVersions *versions, const char *id, guint part, GError **error)
{
    guint index;
    const LsEvent *event = id ? find(versions, id, &index, error) : find_sourced(versions);
    if (id && !event)
        return NULL;
    size_t count = event ? page_of(event)->n_sources : 0;
    if (count == 0)
        ls_fail(error, LS_ERROR_NOT_FOUND, "no source of this page was kept");
    else if (part < 1 || part > count)
        ls_fail(error, LS_ERROR_NOT_FOUND, "part: the source has %zu", count);
    else
        return page_of(event)->sources[part - 1];
    return NULL;
}
