/* Paging by time, newest first. A cursor names the last item of the page before, so saves and deletions
 * between two requests neither skip nor repeat an item. */
#pragma once

#include "common/clock.h"
#include "common/db.h"
#include "common/json.h"

#define LS_PAGE_DEFAULT_LIMIT 50
#define LS_PAGE_MAX_LIMIT 1000

typedef struct {
    guint limit;
    const char *cursor; /* NULL for the first page */
} LsPaging;

typedef struct {
    PGresult *rows;
    int count;  /* of the rows that belong to this page */
    char *next; /* the cursor of the page after it, or NULL */
} LsPageRows;

char *ls_cursor_write(gint64 time, const char *key);
bool ls_cursor_read(const char *text, gint64 *time, GString *key, GError **error);

/* Ranks shift with every save, so a page of them is known only by its place. @text may be NULL. */
char *ls_cursor_write_offset(gint64 offset);
bool ls_cursor_read_offset(const char *text, gint64 *offset, GError **error);

/* Runs @statement with three more parameters after @filters: the cursor's time and key, which are null on
 * the first page, and the limit. Its last two columns must be each row's time, and its key as text. */
bool ls_page_fetch(LsDb *db, const char *statement, LsParams filters, const LsPaging *paging,
                   LsPageRows *page, GError **error);
void ls_page_rows_clear(LsPageRows *page);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LsPageRows, ls_page_rows_clear)

/* The same, as a page whose items are the rows themselves. */
json_t *ls_page_query(LsDb *db, const char *statement, LsParams filters, const LsPaging *paging,
                      GError **error);

/* {"items": @items, "next": @next}; takes @items. */
json_t *ls_page_new(json_t *items, const char *next);
