/* The states that a search can ask for with `is:`. */
#pragma once

#include "subjects/link/link.h"

typedef struct {
    const char *name;
    /* An entry is in the state if any of its links is. Without these two, if something on it has the facet.
     */
    bool (*holds)(const LsLink *link);
    const char *sql; /* the same, as a condition on the table links */
    bool of_first;   /* only the entry's first link counts */
    const char *const
        *none_of; /* in place of all that: it holds for an entry that is in none of these states */
} LsLinkState;

/* Ended by a row without a name. The search index stores their places, so add new ones last. */
extern const LsLinkState ls_link_states[];

static inline guint32 ls_link_state_bit(const LsLinkState *state)
{
    return 1U << (state - ls_link_states);
}

/* In any letter case; NULL if there is none. */
const LsLinkState *ls_link_state_find(const char *name);

/* "unread, read, ... or untagged" */
char *ls_link_state_names(void);
