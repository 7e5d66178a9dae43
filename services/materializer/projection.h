/* From a subject's events to its rows. Pure: what is here knows neither the database nor the batch. */
#pragma once

#include "common/link.h"
#include "services/materializer/rows.h"

/* The tables whose rows all belong to one subject_id, in the order of sql/delete-rows.sql. */
typedef enum {
    LS_TABLE_SUBJECTS,
    LS_TABLE_LINKS,
    LS_TABLE_LINK_CONTENT,
    LS_TABLE_LINK_METADATA,
    LS_TABLE_WORK,
    LS_TABLE_PAUSED_TASKS,
    LS_TABLE_TAG_ALIASES,
    LS_TABLE_TODOS,
    LS_TABLE_ANNOTATIONS,
    LS_TABLE_SEARCH,
    LS_TABLE_SHARED_LINKS,
    LS_TABLE_FORMER_SAVES,
    LS_TABLES,
} LsTable;

const char *ls_table_name(LsTable table);

typedef struct {
    gint64 links[LS_TAG_BUILTIN + 1]; /* by LsTagOrigin */
} LsTagCount;

typedef struct LsState {
    GString *rows[LS_TABLES];
    LsTagRenames *renames;  /* or NULL */
    GHashTable *tag_counts; /* borrowed: a tag's identity, a line feed and its name, to LsTagCount */
    int tag_weight;         /* what each of the subject's tags adds there */
    /* A search row is dear to make. A state that is @only_compared holds what it is made from instead, and so
     * does one whose @earlier state has the same. */
    bool only_compared;
    const struct LsState *earlier;
} LsState;

/* Whether state is folded from the whole history. Other subjects, such as sensors, have histories without
 * end, and each of their events is applied on its own. */
bool ls_subject_is_folded(const char *subject);

/* Replaces the rows in @state with those of @history: the events of one subject_id, in any order. */
void ls_project(const GPtrArray *history, LsState *state);

/* For the projections themselves. Each is given the events about its subject in fold order, at least one. */
void ls_state_add_subject(LsState *state, const GPtrArray *events, const char *display_name,
                          const char *visibility);
void ls_state_add_link_words(LsState *state, const LsLink *link);
void ls_project_link(const GPtrArray *events, LsState *state);
void ls_project_task(const GPtrArray *events, LsState *state);
void ls_project_tag_aliases(const GPtrArray *events, LsState *state);
void ls_project_todo(const GPtrArray *events, LsState *state);
void ls_project_annotation(const GPtrArray *events, LsState *state);
void ls_project_annotation_words(const GPtrArray *events, LsState *state);
