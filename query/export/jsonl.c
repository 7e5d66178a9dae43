/* JSON Lines with everything. A line is a link and not an entry, so that merged links can be parted again. */
#include "common/tag.h"
#include "query/export/format.h"

static json_t *load(LsDb *db, const GPtrArray *subject_ids, GError **error)
{
    g_autofree char *ids = ls_db_list(subject_ids);
    g_autoptr(PGresult) rows = ls_db_run(db, "query/export/sql/links", LS_PARAMS(ids), error);
    return rows ? ls_db_rows_json(rows) : NULL;
}

static bool shows(const json_t *tags, const char *name)
{
    g_autofree char *key = ls_tag_key(name);
    for (size_t i = 0; i < json_array_size(tags); i++) {
        g_autofree char *other = ls_tag_key(json_string_value(json_array_get(tags, i)));
        if (g_str_equal(key, other))
            return true;
    }
    return false;
}

/* The row's user_tags is how many of its tags are the user's, and its removed_tags include the machine's that
 * only hide behind those. */
static void sort_tags(json_t *link)
{
    const json_t *tags = json_object_get(link, "tags");
    size_t user_count = (size_t)ls_json_int(link, "user_tags");
    json_t *users = json_array();
    g_autoptr(json_t) machines = json_array();
    for (size_t i = 0; i < json_array_size(tags); i++)
        json_array_append(i < user_count ? users : machines, json_array_get(tags, i));
    json_object_set_new(link, "user_tags", users);
    if (ls_export_flag(link, "enriched"))
        json_object_set(link, "machine_tags", machines);
    json_object_del(link, "enriched");

    json_t *removed = json_object_get(link, "removed_tags");
    for (size_t i = json_array_size(removed); i-- > 0;)
        if (shows(tags, json_string_value(json_array_get(removed, i))))
            json_array_remove(removed, i);
}

static void write_link(LsExport *export, json_t *link)
{
    sort_tags(link);
    const char *key;
    json_t *value;
    void *next;
    json_object_foreach_safe(link, next, key, value) if (json_is_null(value)) json_object_del(link, key);
    ls_json_append(export->out, link);
    g_string_append_c(export->out, '\n');
}

const LsExportFormat ls_export_jsonl = {
    "jsonl",      "application/x-ndjson", "jsonl", .has_trash = true, .has_text = true,
    .load = load, .write = write_link,
};
