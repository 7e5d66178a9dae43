/* One row on its way into the library, and the events that it becomes. */
#pragma once

#include "commands/outbox.h"
#include "import/known.h"
#include "import/read/row.h"
#include "subjects/link/id.h"

typedef struct {
    const char *name; /* of the file; may be NULL, as the next two */
    const char *encoding;
    const char *tag; /* for every link */
    bool dry_run;
    bool fetch;
    bool folders; /* become tags */
    bool keep_visibility;
} LsImportOptions;

typedef enum {
    LS_ENTRY_NEW,
    LS_ENTRY_MERGED,    /* into a link that the library had, or an earlier row made */
    LS_ENTRY_UNCHANGED, /* an earlier import brought this very entry */
    LS_ENTRY_SKIPPED,
    LS_ENTRY_OUTCOMES,
} LsEntryOutcome;

typedef struct {
    LsImportRow *row;
    LsLinkId subject_id; /* "" if the row is refused */
    char *content;       /* all that the row says, as text to derive an id from */
    LsEntryOutcome outcome;
    bool is_first;            /* of the file's rows for its link */
    bool file_shares;         /* whatever the options made of that */
    bool stays_private;       /* only for want of keep_visibility */
    bool shares_now;          /* a link that an earlier import of this file left private */
    const LsKnownLink *known; /* or NULL */
    const char *matches;      /* the id of the import that brought it, from another file; or NULL */
    LsEvent *added;           /* NULL if there is nothing to write */
    LsEvent *article;         /* the row's HTML, once it is read */
} LsImportEntry;

/* Takes @row, applies @options to it, and refuses it if it can be no entry. */
LsImportEntry *ls_import_entry_new(LsImportRow *row, const LsImportOptions *options);
void ls_import_entry_free(LsImportEntry *entry);

/* Sets entry->added, or else refuses the row. */
bool ls_import_entry_make_save(LsImportEntry *entry, const LsOutbox *outbox, const char *id);

/* Adds the save and all that goes with it, or else that the entry matches another import's. */
void ls_import_entry_write(LsImportEntry *entry, LsOutbox *outbox);

/* Adds an effect of @cause, whose id derives from @role, and lends it. Takes @payload, which may be NULL. If
 * the event is not valid the row gets a warning, and the result is NULL. */
const LsEvent *ls_import_entry_add(LsImportEntry *entry, LsOutbox *outbox, const LsEvent *cause,
                                   const LsEventType *type, const char *role, json_t *payload);

/* The same, for an event that is not about the link, or not of its date. */
const LsEvent *ls_import_entry_add_draft(LsImportEntry *entry, LsOutbox *outbox, LsDraft draft,
                                         const char *role, json_t *payload);
