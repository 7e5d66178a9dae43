/* A link's state: a pure function of the set of its events. */
#pragma once

#include "subjects/link/events.h"
#include "subjects/link/saves.h"
#include "subjects/tags/renames.h"
#include "subjects/task/work.h"
#include "subjects/words/searchable.h"

#include <jansson.h>

/* Where the app shows an entry. With its id, this is the url of a note or a file. */
#define LS_READER_PATH "/read/"
/* Where visitors see one, by its share key. */
#define LS_SHARED_PATH "/public/link/"

typedef enum {
    LS_ENTRY_LINK,
    LS_ENTRY_NOTE,
    LS_ENTRY_FILE,
    LS_ENTRY_KINDS,
} LsEntryKind;

const char *ls_entry_kind_name(LsEntryKind kind);

/* The tasks that depend on each other and on what a fetch found, and so are part of this fold. */
typedef enum {
    LS_WORK_FETCH,
    LS_WORK_ENRICH,
    LS_WORK_MODEL,
    LS_LINK_WORKS,
} LsLinkWork;

typedef enum {
    LS_OUTCOME_NONE,
    LS_OUTCOME_OK,
    LS_OUTCOME_PARTIAL,
    LS_OUTCOME_BLOCKED,
    LS_OUTCOME_GONE,
    LS_OUTCOME_FAILED,
} LsOutcome;

/* NULL for LS_OUTCOME_NONE. */
const char *ls_outcome_name(LsOutcome outcome);
LsOutcome ls_outcome_of(const Ls__ContentFetched *fetched);

/* Why a page does not take the place of the one that shows. */
typedef enum {
    LS_HOLD_NONE,
    LS_HOLD_UNRELATED,
    LS_HOLD_POORER,
    LS_HOLD_OUTRANKED,
} LsHold;

LsHold ls_hold_of(const Ls__ContentFetched *fetched);
const char *ls_hold_name(LsHold hold);   /* as an event has it */
const char *ls_hold_reason(LsHold hold); /* for people; NULL for LS_HOLD_NONE */

/* Whether a link's address still leads to its page, as far as is known. */
typedef enum {
    LS_LIFE_ALIVE,
    LS_LIFE_FAILING, /* it did not answer a check, which may pass */
    LS_LIFE_DEAD,
} LsLife;

/* By LsLife, and ended by NULL. */
extern const char *const ls_life_names[];

typedef enum {
    LS_TAG_USER,
    LS_TAG_MODEL,
    LS_TAG_BUILTIN,
} LsTagOrigin;

typedef struct {
    const char *name;
    const char *identity; /* see subjects/tags/renames.h */
    LsTagOrigin origin;
    bool withheld;           /* from visitors: a token that may only save put it on the shared link */
    bool personal;           /* a machine took it from the user's other links, so visitors never see it */
    const LsEvent *findings; /* that gave it, or NULL; visitors never see such a one either */
} LsLinkTag;

/* Points into the events that it was folded from, and keeps them alive. */
typedef struct {
    GPtrArray *events; /* in the order they were applied */
    GPtrArray *texts;  /* the few strings that the fold had to make */
    GString *notes;    /* those of several saves, joined; or NULL */
    const char *subject_id;
    LsEntryKind kind;
    const char *url;              /* as first saved; NULL while no save is among the events */
    char *url_norm;               /* of a note or a file, a URN */
    const Ls__StoredFile *upload; /* of a file */
    const LsEvent *first_save;
    gint64 saved_at;
    gint64 modified_at;

    const char *page_title; /* as a client saw it, or "" */

    /* The user's, "" if they wrote none. */
    const char *title;
    const char *note;
    const char *description;
    const char *visibility;
    const LsEvent *shared_by; /* what gave it its visibility, if that is not private */
    bool approved;            /* what was made of supplied HTML may be public */
    bool shares_description;  /* it was shared or described by a release that shows descriptions */
    bool read;
    bool archived;
    bool pinned;
    bool trashed;
    bool split; /* never to be merged with the page that it redirects to */

    const LsEvent *place; /* the link.progressed that counts, or NULL */

    GArray *tags;             /* LsLinkTag: the user's, then the machine's that still show */
    GPtrArray *removed_tags;  /* names that the user took off */
    struct LsTagMarks *marks; /* the fold's own */

    const Ls__ContentFetched *content;         /* the page that shows, or NULL */
    const LsEvent *page;                       /* the event that has it, which may be abridged */
    LsOutcome outcome;                         /* of the last fetch */
    const char *fetch_error;                   /* likewise, or NULL */
    const char *alias_of;                      /* the link that this one shows as part of, or NULL */
    const Ls__EnrichmentCompleted *enrichment; /* or NULL */
    gint64 enriched_at;
    const char *enrich_error; /* why the last enrichment was given up, or NULL */
    GTree *findings;          /* an agent's name to its findings.reported; NULL if there never was one */

    GPtrArray *fetches;  /* every content.fetched that counts, borrowed from `events` */
    const LsEvent *held; /* one that was held back, and that the user has not dealt with; or NULL */
    gint64 restored_at;  /* when the user chose the page that shows, or LS_TIME_NONE */
    LsLife life;
    gint64 life_since;
    const char *life_reason; /* or NULL */

    LsWork work[LS_LINK_WORKS];
} LsLink;

/* Folds the events of one link. They may be in any order, but none may be there twice. */
LsLink *ls_link_fold_renamed(const GPtrArray *events, const LsTagRenames *renames);

/* The same, for a caller that has no use for the tags' identities. */
LsLink *ls_link_fold(const GPtrArray *events);
void ls_link_free(LsLink *link);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LsLink, ls_link_free)

/* The identities of the tags that the user took off this link in particular; borrowed. */
GPtrArray *ls_link_refused_tags(const LsLink *link);

/* The other values of saved_at that it may have had before imports were undone; NULL if none was. */
GArray *ls_link_former_dates(const LsLink *link);

/* new, fetched, enriched or error */
const char *ls_link_status(const LsLink *link);

/* The user's title, else the file's name or the page's title, else "". */
const char *ls_link_title(const LsLink *link);

/* The content.fetched with the sources of the page that shows; while none does, the last that has sources.
 * NULL if there are none. */
const LsEvent *ls_link_sourced(const LsLink *link);

/* The id of the page that it proved to be, else its own. */
const char *ls_link_page(const LsLink *link);

/* Whether two links show as one entry. The tables have this from merge_links(). */
bool ls_links_share_entry(const LsLink *link, const LsLink *other);

/* Why the link has no fresh content: the last fetch's error or a pending retry's. NULL if all is well. */
const char *ls_link_fetch_error(const LsLink *link);

/* The secret part of the address at which anyone may see the link; NULL while it is private. */
char *ls_link_share_key(const LsLink *link);

/* Whether something is kept from visitors until the owner approves: what was made of supplied HTML, which may
 * be from behind a sign-in, or a withheld tag. */
bool ls_link_needs_approval(const LsLink *link);

/* All that a visitor may see of the link, or NULL for nothing: {"listed", "share_key", "shared_at",
 * "saved_at", "url", "title", "summary", "description", "tags", "tag_identities", "kind"; a note's "text"; a
 * file's "media_type"}. Nothing else decides that.
 */
json_t *ls_link_visitor_view(const LsLink *link);

/* Whether @note is all of @text, or some of its paragraphs. */
bool ls_note_is_in(const char *text, const char *note);

bool ls_enrichment_is_builtin(const Ls__EnrichmentCompleted *enrichment);

/* These take an LsLink, for its kind's descriptor and the rows of subjects/tasks.c. */
LsSearchable *ls_link_searchable(const void *state); /* NULL if it has not been saved */
char *ls_link_host(const void *link);
LsWork ls_link_fetch_work(const void *link);
LsWork ls_link_enrich_work(const void *link);
LsWork ls_link_model_work(const void *link);
