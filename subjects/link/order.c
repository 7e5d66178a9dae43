#include "subjects/link/order.h"

#include "subjects/link/link.h"

#include <string.h>

static int compare_links(const void *left, const void *right)
{
    const LsLink *a = *(const LsLink *const *)left;
    const LsLink *b = *(const LsLink *const *)right;
    return a->saved_at == b->saved_at  ? strcmp(a->subject_id, b->subject_id)
           : a->saved_at < b->saved_at ? -1
                                       : 1;
}

void ls_links_sort_members(GPtrArray *links)
{
    g_ptr_array_sort(links, compare_links);
}
