/* A link's fields: one table, by which they are edited, stored, put on a card and merged into an entry. Tags,
 * annotations and pending work are lists with rules of their own, and are not in it. */
#pragma once

#include "subjects/link/link.h"

/* Where a field is kept. */
typedef enum {
    LS_PART_LINK,       /* in LsLink, and the table links */
    LS_PART_CONTENT,    /* in its content, and link_content; empty text is null */
    LS_PART_ENRICHMENT, /* in its enrichment, and link_metadata; likewise */
    LS_PART_FOLD,       /* only in LsLink: neither stored nor shown */
} LsLinkPart;

typedef enum {
    LS_VALUE_TEXT,
    LS_VALUE_LONG_TEXT, /* an abridged event lacks it */
    LS_VALUE_FLAG,
    LS_VALUE_COUNT,
    LS_VALUE_FRACTION,
    LS_VALUE_TIME,
} LsValueType;

typedef struct {
    const char *text;
    char *made; /* the same, if it had to be made */
    bool flag;
    gint64 number; /* a count or a time */
    double fraction;
} LsLinkValue;

static inline void ls_link_value_clear(LsLinkValue *value)
{
    g_free(value->made);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LsLinkValue, ls_link_value_clear)

/* Which of its members gives an entry the field. */
typedef enum {
    LS_MERGE_FIRST,
    LS_MERGE_FIRST_GIVEN, /* the first whose text is not empty */
    LS_MERGE_ANY,         /* one for which the flag is set */
    LS_MERGE_PARAGRAPHS,  /* all, one text after another */
    LS_MERGE_LATEST,      /* the one with the latest time */
    LS_MERGE_BEST_FOUND,  /* one for all that the machines found, so that a summary fits its text */
    LS_MERGE_MOST_SHARED, /* an entry must not look private while a member is on the public page */
    LS_MERGE_LAST_READ,
} LsMerge;

/* Which saves can set a flag, by its key in link.added. None clears one. */
typedef enum {
    LS_SET_BY_NO_SAVE,
    LS_SET_BY_ANY_SAVE,
    LS_SET_BY_FIRST_OR_LIVE_SAVE, /* an import does not know better than the library */
} LsSetBy;

/* An option of `lifestream edit`. */
typedef struct {
    const char *name;
    const char *help;
} LsSwitch;

typedef struct {
    const char *key; /* on a card */
    LsValueType type;
    LsLinkPart part;
    size_t offset;                             /* in the struct of its part, */
    LsLinkValue (*derive)(const LsLink *link); /* unless this works it out */
    const char *column;                        /* if that is not the key */
    LsMerge merge;
    const char *edit_key; /* in link.edited; NULL if it cannot be edited */

    /* Of flags only. */
    LsSetBy set_by;
    bool is_mark; /* the user's own, so a summary of the link names it */
    LsSwitch on, off;
} LsLinkField;

/* Ended by a row without a key. */
extern const LsLinkField ls_link_fields[];

LsLinkValue ls_link_value(const LsLink *link, const LsLinkField *field);

/* Whether an edit may have @key, other than for tags. */
bool ls_link_is_editable(const char *key);

/* Sets those flags of @added that are true in @line, a link of our own export. */
void ls_link_restore_flags(Ls__LinkAdded *added, const json_t *line);
