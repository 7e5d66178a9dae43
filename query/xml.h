/* Writing XML and HTML in which every value stays text. */
#pragma once

#include "common/json.h"

/* Appends @format with its arguments escaped. */
void ls_xml_append(GString *out, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* A copy of UTF-8 @text with a space for each character that XML has no way to write. */
char *ls_xml_fit(const char *text);

/* The same in place, for every string within @value. */
void ls_xml_fit_json(json_t *value);
