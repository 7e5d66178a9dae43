/* What the files behind subjects/link/link.h share. */
#pragma once

#include "subjects/kind.h"
#include "subjects/link/link.h"

/* Takes @text, which then lasts as long as @link. */
static inline const char *ls_link_keep(LsLink *link, char *text)
{
    g_ptr_array_add(link->texts, text);
    return text;
}

/* fold.c */
void ls_link_request(LsLink *link, LsLinkWork task, const LsEvent *cause);

/* own.c */
void ls_link_learn_kind(LsLink *link);
/* Gives @link its address, and a note or a file its content. */
void ls_link_begin(LsLink *link, const LsEvent *save);
void ls_link_take_text(LsLink *link, const char *text, const LsEvent *event);
void ls_link_finish_own(LsLink *link);

/* pages.c */
void ls_link_apply_content_fetched(LsLink *link, const LsEvent *event);
void ls_link_apply_version_restored(LsLink *link, const LsEvent *event);
void ls_link_apply_checked(LsLink *link, const LsEvent *event);
void ls_link_follow_undoing(LsLink *link, const LsEvent *undoing);

/* fields.c */
void ls_link_take_edited_fields(LsLink *link, const Ls__LinkEdited *edit);
void ls_link_take_saved_flags(LsLink *link, const Ls__LinkAdded *added, bool first_or_live);

/* tags.c */
typedef struct LsTagMarks LsTagMarks;
LsTagMarks *ls_tag_marks_new(const LsTagRenames *renames);
void ls_tag_marks_free(LsTagMarks *marks);
void ls_link_add_tag(LsLink *link, const char *name, const LsEvent *event);
void ls_link_remove_tag(LsLink *link, const char *name, const LsEvent *event);
void ls_link_release_tags(LsLink *link);
void ls_link_add_machine_tags(LsLink *link);

/* imports.c */
void ls_link_cancel_import(LsLink *link, const LsEvent *event);

/* The set of the ids of those @events, which are in fold order, that the undoing of imports takes back; or
 * NULL for none. */
GHashTable *ls_link_find_undone(const GPtrArray *events);
void ls_link_keep_if_marked(LsLink *link, GHashTable *undone);

/* ruled.c: what counts of the edit that a rule made in @event, given @link as it is before that. */
Ls__LinkEdited ls_link_temper_rule_edit(LsLink *link, const LsEvent *event);

/* findings.c */
void ls_link_apply_findings(LsLink *link, const LsEvent *event);
void ls_link_project_findings(const LsLink *link, LsProjection *projection);

/* pictures.c */
void ls_link_project_pictures(const LsLink *link, LsProjection *projection);

/* rows.c */
void ls_link_project(const void *state, LsProjection *projection);
