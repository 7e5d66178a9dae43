#include "query/days/source.h"

#include "common/clock.h"
#include "common/text.h"

json_t *ls_day_item(const LsDayItem *item)
{
    return json_pack(
        "{s:o, s:o*, s:o*, s:s*, s:s?, s:s*, s:s*, s:s, s:s*, s:s*, s:s*, s:s*, s:o*, s:o*}", /* clang-format off */
        "occurred_at", ls_json_from_time(item->occurred_at),
        "ended_at", item->ended_at ? ls_json_from_time(item->ended_at) : NULL,
        "all_day", item->all_day ? json_true() : NULL,
        "kind", item->kind,
        "subject_id", item->subject_id,
        "icon", item->icon,
        "verb", ls_text_or(item->verb, NULL),
        "title", ls_text_or(item->title, ""),
        "detail", ls_text_or(item->detail, NULL),
        "quote", ls_text_or(item->quote, NULL),
        "note", ls_text_or(item->note, NULL),
        "path", ls_text_or(item->path, NULL),
        "count", item->count ? json_integer(item->count) : NULL,
        "parts", item->parts); /* clang-format on */
}

void ls_day_add_item(json_t *page, const LsDayItem *item)
{
    json_array_append_new(json_object_get(page, "items"), ls_day_item(item));
}

static int compare_items(const void *left, const void *right)
{
    const json_t *a = *(json_t *const *)left;
    const json_t *b = *(json_t *const *)right;
    int order = ls_json_flag(b, "all_day") - ls_json_flag(a, "all_day");
    return order ? order : g_strcmp0(ls_json_text(a, "occurred_at"), ls_json_text(b, "occurred_at"));
}

void ls_day_sort_items(json_t *items)
{
    g_autoptr(GPtrArray) sorted = g_ptr_array_new();
    for (size_t i = 0; i < json_array_size(items); i++)
        g_ptr_array_add(sorted, json_incref(json_array_get(items, i)));
    g_ptr_array_sort(sorted, compare_items);
    for (guint i = 0; i < sorted->len; i++)
        json_array_set_new(items, i, sorted->pdata[i]);
}

json_t *ls_day_add_section(json_t *page, const LsDaySection *section)
{
    json_t *entries = json_array();
    json_array_append_new(json_object_get(page, "sections"),
                          json_pack("{s:s, s:s*, s:s, s:s*, s:o}", "kind", section->kind, "icon",
                                    section->icon, "title", section->title, "path", section->path, "entries",
                                    entries));
    return entries;
}

void ls_day_add_entry(json_t *entries, const char *title, const char *detail, const char *path)
{
    json_array_append_new(entries, json_pack("{s:s, s:s*, s:s*}", "title", ls_text_or(title, ""), "detail",
                                             ls_text_or(detail, NULL), "path", ls_text_or(path, NULL)));
}

char *ls_day_amount(gint64 count, const char *one, const char *many)
{
    GString *text = g_string_new(ls_db_number(count).text);
    for (gssize at = (gssize)text->len - 3; at > 0; at -= 3)
        g_string_insert_c(text, at, ',');
    g_string_append_printf(text, " %s", count == 1 ? one : many);
    return g_string_free(text, FALSE);
}
