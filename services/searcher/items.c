#include "services/searcher/items.h"

#include "subjects/link/states.h"

#include <string.h>

enum {
    NUMBER,
    KIND,
    ID,
    EXISTS,
    BELONGS_TO,
    STATES,
    LANGUAGE,
    VECTOR,
    SAVED_AT,
    MODIFIED_AT,
    SEEN,
    HEAD, /* three columns, as is the next */
    PAGE = HEAD + 3,
};

static guint32 add(LsItems *items, const char *kind, const char *id)
{
    LsItem item = { g_string_chunk_insert(items->ids, id), .kind = g_quark_from_string(kind) };
    GHashTable *of_kind = g_hash_table_lookup(items->by_id, GUINT_TO_POINTER(item.kind));
    if (!of_kind) {
        of_kind = g_hash_table_new(g_str_hash, g_str_equal);
        g_hash_table_insert(items->by_id, GUINT_TO_POINTER(item.kind), of_kind);
    }
    g_hash_table_insert(of_kind, (char *)item.id, GUINT_TO_POINTER(items->all->len));
    g_array_append_val(items->all, item);
    return items->all->len - 1;
}

static LsItemPart read_part(sqlite3_stmt *select, int column)
{
    return (LsItemPart){ (guint64)sqlite3_column_int64(select, column),
                         (guint32)sqlite3_column_int64(select, column + 1),
                         (guint32)sqlite3_column_int64(select, column + 2) };
}

LsItems *ls_items_load(LsStore *store)
{
    LsItems *items = g_new(LsItems, 1);
    *items = (LsItems){
        .all = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(LsItem)), 1),
        .next_row = (guint32)MAX(ls_store_get_number(store, "rows"), 1),
        .by_id = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_hash_table_unref),
        .ids = g_string_chunk_new((size_t)64 * 1024),
        .link_kind = g_quark_from_static_string("link"),
    };
    sqlite3_stmt *select = ls_store_prepare(store, "select * from items order by number");
    while (ls_store_step(store, select)) {
        guint32 number = add(items, (const char *)sqlite3_column_text(select, KIND),
                             (const char *)sqlite3_column_text(select, ID));
        LsItem *item = ls_item(items, number);
        item->exists = sqlite3_column_int(select, EXISTS);
        item->belongs_to = (guint32)sqlite3_column_int64(select, BELONGS_TO);
        item->states = (guint32)sqlite3_column_int64(select, STATES);
        item->language = (guint8)sqlite3_column_int(select, LANGUAGE);
        item->vector = (guint8)sqlite3_column_int(select, VECTOR);
        item->saved_at = sqlite3_column_int64(select, SAVED_AT);
        item->modified_at = sqlite3_column_int64(select, MODIFIED_AT);
        item->seen = sqlite3_column_int64(select, SEEN);
        item->head = read_part(select, HEAD);
        item->page = read_part(select, PAGE);
    }
    return items;
}

void ls_items_free(LsItems *items)
{
    g_array_unref(items->all);
    g_free(items->rows);
    g_hash_table_unref(items->by_id);
    g_string_chunk_free(items->ids);
    g_free(items->entries);
    g_free(items);
}

guint32 ls_items_find(const LsItems *items, const char *kind, const char *id)
{
    GHashTable *of_kind = g_hash_table_lookup(items->by_id, GUINT_TO_POINTER(g_quark_try_string(kind)));
    return of_kind ? GPOINTER_TO_UINT(g_hash_table_lookup(of_kind, id)) : 0;
}

guint32 ls_items_claim(LsItems *items, LsStore *store, const char *kind, const char *id)
{
    guint32 number = ls_items_find(items, kind, id);
    if (number == 0) {
        number = add(items, kind, id);
        ls_items_save(items, store, number);
    }
    return number;
}

void ls_items_save(LsItems *items, LsStore *store, guint32 number)
{
    const LsItem *item = ls_item(items, number);
    sqlite3_stmt *insert = ls_store_prepare(
        store, "replace into items values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)");
    const gint64 numbers[] = {
        /* clang-format off */
        item->exists, item->belongs_to, item->states, item->language, item->vector,
        item->saved_at, item->modified_at, item->seen,
        (gint64)item->head.digest, item->head.row, item->head.tokens,
        (gint64)item->page.digest, item->page.row, item->page.tokens,
    }; /* clang-format on */
    sqlite3_bind_int64(insert, 1 + NUMBER, number);
    sqlite3_bind_text(insert, 1 + KIND, g_quark_to_string(item->kind), -1, SQLITE_STATIC);
    sqlite3_bind_text(insert, 1 + ID, item->id, -1, SQLITE_STATIC);
    for (int i = 0; i < (int)G_N_ELEMENTS(numbers); i++)
        sqlite3_bind_int64(insert, 1 + EXISTS + i, numbers[i]);
    ls_store_step(store, insert);
    items->is_resolved = false;
}

static bool was_saved_before(const LsItem *left, const LsItem *right)
{
    return left->saved_at != right->saved_at ? left->saved_at < right->saved_at
                                             : strcmp(left->id, right->id) < 0;
}

/* The same for the links of one entry, as ls_links_share_entry() has it. */
static guint32 group_of(const LsItem *link, guint32 number, guint32 trashed)
{
    return 2 * (link->belongs_to != 0 ? link->belongs_to : number) + ((link->states & trashed) != 0);
}

static void list_rows(LsItems *items, float mean_page_tokens)
{
    g_free(items->rows);
    items->rows = g_new0(LsItemRow, items->next_row);
    for (guint32 i = 1; i < items->all->len; i++) {
        const LsItem *item = ls_item(items, i);
        const LsItemRow row = { i, items->entries[i], (float)item->page.tokens / mean_page_tokens,
                                item->language, item->kind == items->link_kind };
        items->rows[item->head.row] = items->rows[item->page.row] = row;
    }
    items->rows[0] = (LsItemRow){ 0 };
}

void ls_items_resolve(LsItems *items)
{
    if (items->is_resolved)
        return;
    guint32 count = items->all->len;
    guint32 trashed = ls_link_state_bit(ls_link_state_find("trashed"));
    g_autofree guint32 *firsts = g_new0(guint32, 2 * (size_t)count);
    g_free(items->entries);
    items->entries = g_new0(guint32, count);
    guint64 page_tokens = 0;
    guint pages = 0;
    for (guint32 i = 1; i < count; i++) {
        const LsItem *item = ls_item(items, i);
        guint32 *first = &firsts[group_of(item, i, trashed)];
        if (item->exists && item->kind == items->link_kind &&
            (*first == 0 || was_saved_before(item, ls_item(items, *first))))
            *first = i;
        page_tokens += item->page.tokens;
        pages += item->page.row != 0;
    }
    items->units = items->languages = 0;
    for (guint32 i = 1; i < count; i++) {
        const LsItem *item = ls_item(items, i);
        guint32 link = item->kind == items->link_kind ? i : item->belongs_to;
        if (item->exists && ls_item(items, link)->exists)
            items->entries[i] = firsts[group_of(ls_item(items, link), link, trashed)];
        items->languages |= 1U << item->language;
        items->units += item->exists && (link != i || items->entries[i] == i);
    }
    list_rows(items, (float)(page_tokens + 1) / (float)MAX(pages, 1));
    items->is_resolved = true;
}
