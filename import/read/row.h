/* One entry of someone's export, whatever its format. */
#pragma once

#include "common/date.h"
#include "common/json.h"
#include "subjects/link/link.h"

#define LS_NO_BREAK_SPACE "\xC2\xA0"

/* A row keeps a little more than an entry may have, so that the excess is seen and reported. */
#define LS_IMPORT_MAX_ANNOTATIONS 5000
#define LS_IMPORT_MAX_NAMES 1000
#define LS_IMPORT_NAME_BYTES 256

/* Every string is owned, and NULL if the file does not give it. */
typedef struct {
    LsEntryKind kind;
    char *url;
    char *text; /* of a note, which needs no url */
    char *title;
    char *note;
    char *description;
    GPtrArray *tags;
    GPtrArray *folders; /* the outermost first */
    GPtrArray *paths;   /* NULL, or the tags that stand for those, such as Food/Bread */
    gint64 saved_at;    /* or LS_TIME_NONE */
    bool read;
    bool archived;
    bool pinned;
    bool trashed;
    bool skip_fetch;
    const char *visibility; /* static; NULL is private */
    char *html;             /* the saved article */
    json_t *annotations;    /* NULL, or an array of {"quote", "note", "created_at"} */
    json_t *findings;       /* NULL, or the line of our own export, with what its machines had found */

    char *refusal;    /* why it cannot be imported */
    char *warning;    /* what was lost in reading it */
    json_t *left_out; /* NULL, or {kind: [name]}: what the file holds in vain, and no earlier row has named */
    /* NULL, or the file's saved searches, which its first row carries: {"id", "name", "q", "parent",
     * "names_lists"} */
    json_t *searches;

    char *open_date; /* such as 01/02/2024, until the order of its column is known */
    LsDateOrder date_proves;

    /* Where it stands. */
    char *file; /* within an archive, or NULL */
    const char *format;
    guint line;
    double progress; /* through the whole export, from 0 to 1 */
} LsImportRow;

LsImportRow *ls_import_row_new(void);
void ls_import_row_free(LsImportRow *row);

/* The first refusal and the first warning stand. */
void ls_import_refuse(LsImportRow *row, const char *reason);
void ls_import_warn(LsImportRow *row, const char *format, ...) G_GNUC_PRINTF(2, 3);
void ls_import_warn_of(LsImportRow *row, const char *what, const char *value, const char *cause);

/* A trimmed copy with plain line feeds; NULL if that leaves nothing, or @text is NULL. */
char *ls_import_text(const char *text);

/* The same, cut to LS_IMPORT_NAME_BYTES. A folder's or a column's name is copied for every row under it. */
char *ls_import_name(const char *text);

/* These ignore NULL and blank text, and what goes beyond the limits above. */
void ls_import_add_name(GPtrArray *names, const char *name);
void ls_import_add_names(GPtrArray *names, const char *text, const char *separators);
void ls_import_annotate(LsImportRow *row, const char *quote, const char *note, const char *created_at);

/* A date that cannot be read, or is in the future, becomes a warning. */
void ls_import_set_time(LsImportRow *row, gint64 time);
void ls_import_set_date(LsImportRow *row, const char *text);

/* Reads the open date, if there is one. */
void ls_import_settle_date(LsImportRow *row, LsDateOrder order);

/* Tools with an archive and no other mark put there what was read. */
void ls_import_set_archived(LsImportRow *row, bool archived);
