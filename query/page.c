#include "query/page.h"

#include "common/error.h"

/* Microseconds, a dot, and the key in hex: nothing in it needs escaping in a URL. */
char *ls_cursor_write(gint64 time, const char *key)
{
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%" G_GINT64_FORMAT ".", time);
    for (const char *at = key; *at; at++)
        g_string_append_printf(text, "%02x", (guchar)*at);
    return g_string_free(text, FALSE);
}

bool ls_cursor_read(const char *text, gint64 *time, GString *key, GError **error)
{
    char *at;
    *time = g_ascii_strtoll(text, &at, 10);
    bool valid = *at == '.' && ls_time_in_range(*time);
    for (at += valid; g_ascii_isxdigit(at[0]) && g_ascii_isxdigit(at[1]); at += 2)
        g_string_append_c(key, (char)(g_ascii_xdigit_value(at[0]) << 4 | g_ascii_xdigit_value(at[1])));
    return (valid && !*at && key->len > 0 && g_utf8_validate_len(key->str, key->len, NULL)) ||
           ls_fail(error, LS_ERROR_INVALID, "cursor: not the \"next\" of an earlier page");
}

char *ls_cursor_write_offset(gint64 offset)
{
    return g_strdup_printf("r%" G_GINT64_FORMAT, offset);
}

bool ls_cursor_read_offset(const char *text, gint64 *offset, GError **error)
{
    *offset = 0;
    return !text || (*text == 'r' && g_ascii_string_to_signed(text + 1, 10, 0, G_MAXINT, offset, NULL)) ||
           ls_fail(error, LS_ERROR_INVALID, "cursor: not the \"next\" of an earlier page");
}

bool ls_page_fetch(LsDb *db, const char *statement, LsParams filters, const LsPaging *paging,
                   LsPageRows *page, GError **error)
{
    gint64 time = LS_TIME_NONE;
    g_autoptr(GString) key = g_string_new(NULL);
    if (paging->cursor && !ls_cursor_read(paging->cursor, &time, key, error))
        return false;
    g_autofree char *time_text = ls_db_time_text(time);
    LsNumberText one_more = ls_db_number(paging->limit + 1);

    g_autofree const char **values = g_new(const char *, (size_t)filters.count + 3);
    for (int i = 0; i < filters.count; i++)
        values[i] = filters.values[i];
    values[filters.count] = time_text;
    values[filters.count + 1] = paging->cursor ? key->str : NULL;
    values[filters.count + 2] = one_more.text;
    page->rows = ls_db_run(db, statement, (LsParams){ values, filters.count + 3 }, error);
    if (!page->rows)
        return false;

    page->count = MIN(PQntuples(page->rows), (int)paging->limit);
    int columns = PQnfields(page->rows);
    if (PQntuples(page->rows) > page->count)
        page->next = ls_cursor_write(ls_db_time(page->rows, page->count - 1, columns - 2),
                                     ls_db_text(page->rows, page->count - 1, columns - 1));
    return true;
}

void ls_page_rows_clear(LsPageRows *page)
{
    PQclear(page->rows);
    g_free(page->next);
}

json_t *ls_page_query(LsDb *db, const char *statement, LsParams filters, const LsPaging *paging,
                      GError **error)
{
    g_auto(LsPageRows) page = { 0 };
    if (!ls_page_fetch(db, statement, filters, paging, &page, error))
        return NULL;
    json_t *items = json_array();
    for (int row = 0; row < page.count; row++)
        json_array_append_new(items, ls_db_row_json(page.rows, row));
    return ls_page_new(items, page.next);
}

json_t *ls_page_new(json_t *items, const char *next)
{
    return json_pack("{s:o, s:s?}", "items", items, "next", next);
}
