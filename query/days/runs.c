#include "query/days/runs.h"

#include "common/clock.h"
#include "common/text.h"
#include "query/days/source.h"

#define SHORTEST_RUN 5
#define LONGEST_PAUSE (30 * G_TIME_SPAN_MINUTE)
#define NAMED 3
#define NAME_BYTES 48

/* Highlights are not here: each line of them is a run already. */
static const struct {
    const char *kind, *one, *many;
} nouns[] = {
    { "save", "link", "links" },       { "note", "note", "notes" }, { "upload", "file", "files" },
    { "read", "link", "links" },       { "edit", "link", "links" }, { "todo", "todo", "todos" },
    { "completion", "todo", "todos" }, { "rename", "tag", "tags" },
};

static int noun_of(const json_t *item)
{
    for (int i = 0; i < (int)G_N_ELEMENTS(nouns); i++)
        if (g_strcmp0(ls_json_text(item, "kind"), nouns[i].kind) == 0)
            return i;
    return -1;
}

static gint64 time_of(const json_t *item)
{
    return ls_json_time(item, "occurred_at");
}

static bool continues(const json_t *last, const json_t *item)
{
    return noun_of(last) >= 0 && noun_of(last) == noun_of(item) && !ls_json_int(last, "count") &&
           !ls_json_int(item, "count") &&
           json_equal(json_object_get(last, "verb"), json_object_get(item, "verb")) &&
           time_of(item) - time_of(last) <= LONGEST_PAUSE;
}

char *ls_run_name_parts(const json_t *parts)
{
    GString *names = g_string_new(NULL);
    g_autoptr(GHashTable) named = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < json_array_size(parts); i++) {
        const char *title = ls_json_text(json_array_get(parts, i), "title");
        if (!g_hash_table_add(named, (char *)title))
            continue;
        if (g_hash_table_size(named) > NAMED)
            return g_string_free(g_string_append(names, " · …"), FALSE);
        size_t kept = ls_text_fit(title, NAME_BYTES);
        g_string_append_printf(names, "%s%.*s%s", i > 0 ? " · " : "", (int)kept, title,
                               title[kept] ? "…" : "");
    }
    return g_string_free(names, FALSE);
}

static json_t *make_run(json_t *items)
{
    const json_t *first = json_array_get(items, 0);
    size_t count = json_array_size(items);
    g_autofree char *title =
        ls_day_amount((gint64)count, nouns[noun_of(first)].one, nouns[noun_of(first)].many);
    g_autofree char *names = ls_run_name_parts(items);
    return ls_day_item(&(LsDayItem){ ls_json_text(first, "kind"), NULL, time_of(first),
                                     .icon = ls_json_text(first, "icon"), .verb = ls_json_text(first, "verb"),
                                     .title = title, .detail = names, .count = (guint)count,
                                     .parts = json_incref(items) });
}

json_t *ls_runs_collapse(const json_t *items)
{
    json_t *collapsed = json_array();
    for (size_t next = 0; next < json_array_size(items);) {
        g_autoptr(json_t) run = json_array();
        do
            json_array_append(run, json_array_get(items, next++));
        while (next < json_array_size(items) &&
               continues(json_array_get(items, next - 1), json_array_get(items, next)));
        if (json_array_size(run) >= SHORTEST_RUN)
            json_array_append_new(collapsed, make_run(run));
        else
            json_array_extend(collapsed, run);
    }
    return collapsed;
}
