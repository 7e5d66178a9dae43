#pragma once

#include <glib.h>

/* Sorts the LsLinks of an entry as the tables do: the first saved first. */
void ls_links_sort_members(GPtrArray *links);
