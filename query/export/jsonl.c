/* JSON Lines with everything. A line is a link and not an entry, so that merged links can be parted again.
 * The state is the renames that no line has carried yet, by the slug that they lead to. */
#include "query/export/format.h"
#include "subjects/tags/slug.h"

static bool load_renames(LsExport *export, GError **error)
{
    g_autoptr(PGresult) row = ls_db_run(export->db, "query/export/sql/renames", LS_NO_PARAMS, error);
    export->state = row ? json_loads(ls_db_text(row, 0, 0), 0, NULL) : NULL;
    return row != NULL;
}

static json_t *load(LsExport *export, const GPtrArray *subject_ids, GError **error)
{
    if (!export->state && !load_renames(export, error))
        return NULL;
    g_autofree char *ids = ls_db_list(subject_ids);
    return ls_db_select_all(export->db, "query/export/sql/links", LS_PARAMS(ids), error);
}

/* The row's user_tags is how many of its first tags are the user's, and agents_tags how many of its last came
 * with findings. Tags that were merged come twice. */
static void sort_tags(json_t *link)
{
    g_autoptr(GHashTable) slugs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    json_t *users = json_array();
    g_autoptr(json_t) machines = json_array();
    json_t *all = json_array();
    gint64 agents_from =
        (gint64)json_array_size(json_object_get(link, "tags")) - ls_json_int(link, "agents_tags");
    size_t i;
    json_t *tag;
    json_array_foreach (json_object_get(link, "tags"), i, tag) {
        if (!g_hash_table_add(slugs, ls_tag_slug(json_string_value(tag))))
            continue;
        json_array_append(all, tag);
        if ((gint64)i < agents_from)
            json_array_append((gint64)i < ls_json_int(link, "user_tags") ? users : machines, tag);
    }
    json_object_set_new(link, "tags", all);
    json_object_set_new(link, "user_tags", users);
    if (ls_json_flag(link, "enriched"))
        json_object_set(link, "machine_tags", machines);
    json_object_del(link, "enriched");
    json_object_del(link, "agents_tags");
}

/* The row's removed_tags include the machine's that only hide behind one of the user's. */
static void drop_hidden_tags(json_t *link)
{
    json_t *removed = json_object_get(link, "removed_tags");
    if (json_array_size(removed) == 0)
        return;
    g_autoptr(GHashTable) shown = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    size_t i;
    const json_t *tag;
    json_array_foreach (json_object_get(link, "tags"), i, tag)
        g_hash_table_add(shown, ls_tag_key(json_string_value(tag)));
    for (i = json_array_size(removed); i-- > 0;) {
        g_autofree char *key = ls_tag_key(json_string_value(json_array_get(removed, i)));
        if (g_hash_table_contains(shown, key))
            json_array_remove(removed, i);
    }
}

/* A rename goes with the first link that shows its tag, so an export of a search tells of no other tags. */
static void add_renames(json_t *link, json_t *unwritten)
{
    if (json_object_size(unwritten) == 0)
        return;
    g_autoptr(json_t) renames = json_object();
    size_t i;
    const json_t *tag;
    json_array_foreach (json_object_get(link, "tags"), i, tag) {
        g_autofree char *slug = ls_tag_slug(json_string_value(tag));
        json_object_update(renames, json_object_get(unwritten, slug));
        json_object_del(unwritten, slug);
    }
    if (json_object_size(renames) > 0)
        json_object_set(link, "renamed_tags", renames);
}

static void drop_nulls(json_t *link)
{
    const char *key;
    json_t *value;
    void *next;
    json_object_foreach_safe (link, next, key, value) {
        if (json_is_null(value))
            json_object_del(link, key);
    }
}

static void write_link(LsExport *export, json_t *link)
{
    sort_tags(link);
    drop_hidden_tags(link);
    add_renames(link, export->state);
    drop_nulls(link);
    ls_json_append(export->out, link);
    g_string_append_c(export->out, '\n');
}

static void end(LsExport *export)
{
    json_decref(export->state);
}

const LsExportFormat ls_export_jsonl = {
    .name = "jsonl",
    .content_type = "application/x-ndjson",
    .extension = "jsonl",
    .has_trash = true,
    .has_text = true,
    .load = load,
    .write = write_link,
    .end = end,
};
