/* Output. Titles and tags come from strangers, so nothing reaches the terminal that could steer it. */
#pragma once

#include "common/json.h"

/* One line; the line break is added. */
void ls_print(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Text of several lines, each after @indent. */
void ls_print_lines(const char *indent, const char *text);

void ls_print_json(const json_t *value);

/* @answer if @json, and otherwise a line for people. */
void ls_print_answer(bool json, const json_t *answer, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* "label  value" in two columns, unless @value is NULL or empty. */
void ls_print_field(const char *label, const char *value);

/* Rewrites one line of standard error if that is a terminal. NULL clears it. */
void ls_print_progress(const char *text);

/* The strings of a JSON array, with @separator between them. */
char *ls_format_list(const json_t *strings, const char *separator);

/* An RFC 3339 time, in the local zone, by a format of g_date_time_format(). */
char *ls_format_time(const char *rfc3339, const char *format);

/* "1 link", "2 links" */
char *ls_format_links(gint64 count);

/* "3 min", "2 days" */
char *ls_format_duration(double seconds);
