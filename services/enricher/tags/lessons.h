/* What the links that the user has tagged say about another page. Pure, and for one thread. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* A tag spreads once so many links have it. */
#define LS_FEWEST_EXAMPLES 3

typedef enum {
    LS_SPACE_MEANING,
    LS_SPACE_WORDS, /* of ls_word_vector() */
    LS_SPACES,
} LsSpace;

typedef enum {
    LS_FIT_REFUSED, /* the user took the tag off a page like this */
    LS_FIT_NEAR,    /* worth suggesting */
    LS_FIT_GIVEN,
} LsFit;

typedef struct {
    char *name;
    LsFit fit;
    float odds; /* their logarithm */
} LsVerdict;

typedef struct {
    GBytes *vector;
    const char *id;        /* of the page's link, which is no example for itself; or NULL */
    GHashTable *off_topic; /* or NULL: the keys of further tags that are not about content */
    /* The usual cosine of unrelated texts, for a model that we have not measured; otherwise NAN. */
    float unrelated;
    /* Optional. The vector of a tag's name, or NULL. Each name is asked for once. */
    GBytes *(*embed_name)(const char *name, void *data);
    void *data;
} LsPupil;

typedef struct LsLessons LsLessons;

LsLessons *ls_lessons_new(LsSpace space);
void ls_lessons_free(LsLessons *lessons);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LsLessons, ls_lessons_free)

/* Makes a link an example, in place of what it was: of the tags that the user @gave it and @took_off. */
void ls_lessons_set(LsLessons *lessons, const char *id, GBytes *vector, char *const *gave,
                    char *const *took_off);

/* Whether it was one. */
bool ls_lessons_remove(LsLessons *lessons, const char *id);

guint ls_lessons_size(const LsLessons *lessons);

/* How many of the examples have the tag. */
guint ls_lessons_count(LsLessons *lessons, const char *name);

/* LsVerdicts, the likeliest first. A tag that is far from the page, or not about content, has none. */
GArray *ls_lessons_judge(LsLessons *lessons, const LsPupil *pupil);

/* An empty array of the same kind. */
GArray *ls_verdicts_new(void);
