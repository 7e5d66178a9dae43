/* CSV with no header that we know, in which the URLs show where the columns are. */
#pragma once

#include "import/read/source.h"

typedef struct {
    char delimiter;
    guint url_column;
    guint width;        /* of the first line with a URL */
    const char *header; /* the line before that, if it is as wide; or NULL */
} LsTableShape;

/* False unless most lines with a URL have it in a cell beside others. A URL may itself hold commas. */
bool ls_table_find(const LsSource *source, LsTableShape *shape);

/* Each URL is a link, and the first cell with words is its title. */
void ls_table_read(LsSource *source, const LsTableShape *shape);
