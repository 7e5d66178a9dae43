/* The states that a search can ask for with `is:`. */
#pragma once

#include "subjects/link/link.h"

/* Where a search looks for a state. Those with a column change too often to index the text again for them. */
typedef enum {
    LS_STATE_IN_INDEX,
    LS_STATE_IN_READ,
    LS_STATE_IN_ARCHIVED,
    LS_STATE_IN_TRASHED,
    LS_STATE_IN_TAGS,
} LsStatePlace;

typedef struct {
    const char *name;
    bool (*holds)(const LsLink *link);
    LsStatePlace place;
    const char *const *none_of; /* in place of both: it holds for an entry that is in none of these states */
} LsLinkState;

/* Ended by a row without a name. */
extern const LsLinkState ls_link_states[];

/* In any letter case; NULL if there is none. */
const LsLinkState *ls_link_state_find(const char *name);

/* "unread, read, ... or untagged" */
char *ls_link_state_names(void);
