/* Who wrote a post and when, as the markup around it shows them. */
#pragma once

#include "extract/html/tree.h"

/* The best found so far. A higher rank is surer; of two alike, the first stays. */
typedef struct {
    char *text;
    int rank;
} LsSign;

/* Whether there is no need to look further. */
bool ls_sign_is_sure(const LsSign *sign);

/* Whether nothing but its place speaks for it. */
bool ls_sign_is_guess(const LsSign *sign);

/* Both look at the nodes from @first up to @end. */
void ls_sign_seek_author(LsSign *best, const LsTree *tree, guint first, guint end);
void ls_sign_seek_date(LsSign *best, const LsTree *tree, guint first, guint end);

/* Whether @href, which may be NULL, leads to a member's page. */
bool ls_sign_is_profile(const char *href);
