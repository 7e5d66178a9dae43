/* The ZIP file of a book, written as it goes. libarchive will not do: it gives every member an extra field,
 * which EPUB forbids for the first. There is no ZIP64, so the caller keeps below 65,535 members and 4 GB. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    GString *out; /* which the caller may empty between calls */
    GString *directory;
    guint members;
    size_t size; /* of all that has been written */
} LsContainer;

LsContainer ls_container_begin(GString *out);

/* @name is ASCII. */
void ls_container_add(LsContainer *container, const char *name, const void *bytes, size_t length,
                      bool compressed);

void ls_container_end(LsContainer *container);
