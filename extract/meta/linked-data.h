/* What a page's JSON-LD says about the thing that the page is about. */
#pragma once

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>

/* In rising order of how much it tells: a page that declares several is taken for the highest. */
typedef enum {
    LS_SUBJECT_UNKNOWN,
    LS_SUBJECT_PAGE,
    LS_SUBJECT_COLLECTION,
    LS_SUBJECT_PRODUCT,
    LS_SUBJECT_ARTICLE,
    LS_SUBJECT_THREAD,
} LsSubject;

/* Strings are tidy lines, or NULL. */
typedef struct {
    LsSubject subject;
    char *headline, *author, *published, *publisher, *description, *image, *keywords, *section;
    char *body;    /* not tidied, and may hold markup */
    json_t *video; /* the first VideoObject, or NULL */
    char *video_author;
    bool paywalled;
    GPtrArray *recipe; /* a recipe's ingredients and steps, or NULL */
} LsLinkedData;

/* Scripts that are not JSON are passed over. */
LsLinkedData ls_linked_data_read(const GPtrArray *scripts);
void ls_linked_data_clear(LsLinkedData *data);
