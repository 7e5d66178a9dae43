/* How linkding spells pages and ids. */
#pragma once

#include "services/ingest/request.h"

/* Whether the owner lets clients make links public. */
bool ls_linkding_shares(void);

typedef struct {
    gint64 offset;
    gint64 limit;
} LsWindow;

/* What is not a positive number counts as absent. There is no largest limit: Pinkt asks for 10,000 and steps
 * on by that much, however many it got. */
LsWindow ls_linkding_window(const LsRequest *request);

/* A page up to its results, which the caller adds. */
GString *ls_linkding_page_begin(const LsRequest *request, LsWindow window, gint64 count);
void ls_linkding_page_add(GString *page, const json_t *results);

/* Takes @page. */
bool ls_linkding_page_send(LsRequest *request, GString *page);

bool ls_linkding_reply_page(LsRequest *request, LsWindow window, gint64 count, const json_t *results);

/* Reads the rows of a statement whose first column is the count, and whose third is null if there is no
 * row on the page. */
json_t *ls_linkding_page_rows(const PGresult *rows, gint64 *count);

/* The subject that the path's {id} numbers, which must start with @prefix. */
char *ls_linkding_subject(const LsRequest *request, const char *prefix, GError **error);

/* Says so in the same words whatever the reason, and returns false. */
bool ls_linkding_not_found(GError **error);
