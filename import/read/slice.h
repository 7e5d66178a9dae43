/* Finds where JSON values begin and end, so that jansson can parse a large file a record at a time, and a
 * broken record costs only itself. */
#pragma once

#include "import/read/source.h"

/* The value under @key in @object; empty if there is none. */
LsSpan ls_slice_member(LsSpan object, const char *key);

/* What follows the bracket that opens @array; empty if it is no array. */
LsSpan ls_slice_items(LsSpan array);

/* Takes the first value off @rest. False at the end of the text or of the array. */
bool ls_slice_next(LsSpan *rest, LsSpan *value);

/* The same, or else its first line. In JSON Lines, a line that was cut short must not swallow those after it.
 */
bool ls_slice_next_record(LsSpan *rest, LsSpan *record, bool by_line);

/* Parses @object, but for its member @left_out, which may be empty. */
json_t *ls_slice_parse(LsSpan object, LsSpan left_out, GError **error);

/* The same, but what cannot be parsed is emitted as a refused row. */
json_t *ls_slice_record(LsSource *source, LsSpan object, LsSpan left_out);
