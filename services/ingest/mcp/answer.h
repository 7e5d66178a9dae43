/* What a tool tells the model. Whatever comes out of the library, a stranger may have written. So it stands
 * only between double quotes within one line, or on lines that begin with "> ", and cannot break out of
 * either. All else is the tool's own words. */
#pragma once

#include "common/json.h"

#define LS_ANSWER_PAGE_BYTES 16000

/* "@text", cut to @limit bytes. It may be NULL. */
void ls_answer_quote(GString *out, const char *text, size_t limit);

/* The same after @before, or nothing at all if @text is empty. */
void ls_answer_field(GString *out, const char *before, const char *text, size_t limit);

/* After a space, or nothing at all if @title is empty. One that is an address loses its credentials. */
void ls_answer_title(GString *out, const char *title, size_t limit);

/* The line @heading and all the lines of @text, or nothing at all if that is empty. */
void ls_answer_block(GString *out, const char *heading, const char *text);

/* As a search has it: #garden or #"slow living". */
void ls_answer_tag(GString *out, const char *name);

/* As many of the array @tags as fit in @limit bytes, each after a space. */
void ls_answer_tags(GString *out, const json_t *tags, size_t limit);

/* Quoted, and without credentials. Of one that is longer than @limit, only the site is given. */
void ls_answer_url(GString *out, const char *url, size_t limit);

/* The ISO 8601 @time in @zone, by a @format of g_date_time_format(). */
void ls_answer_time(GString *out, const char *time, GTimeZone *zone, const char *format);

/* Leaves only the page @number, from 1, and says which it is if there are several. */
bool ls_answer_keep_page(GString *out, gint64 number, GError **error);

/* Leaves only the quoted lines that have all of @words, under the numbers of their pages. */
void ls_answer_keep_passages(GString *out, const char *words);

/* Whether each of @words is somewhere in @text, whatever its case. */
bool ls_answer_has_words(const char *text, const char *words);
