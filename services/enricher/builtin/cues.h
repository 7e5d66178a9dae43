/* The lists in subjects/, and what a page's words say for each subject in them. */
#pragma once

#include "services/enricher/builtin/prose.h"

typedef struct {
    const char *name;
    const char *broader; /* or NULL */
    GString *description;
    guint index;
} LsListedSubject;

typedef struct {
    const LsListedSubject *subject; /* from the English list, if that has it */
    float weight;
    guint cues;
    bool is_named;      /* by a sure cue */
    bool is_titled;     /* by one in the title, or by its own name there */
    bool touches_title; /* by any cue */
} LsEvidence;

/* The LsListedSubjects of the English list. */
const GPtrArray *ls_listed_subjects(void);

/* An LsEvidence for each subject that has any, the weightiest first. */
GArray *ls_gather_evidence(const LsProse *prose);

/* Whether the tag with @key is among the English cues of @subject. */
bool ls_subject_has_cue(const char *subject, const char *key);
