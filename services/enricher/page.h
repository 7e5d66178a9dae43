/* What the enrichers are told of a link. Machine tags can be public, so the user's note and description
 * are not among it. */
#pragma once

/* Borrowed, valid UTF-8 and never NULL. */
typedef struct {
    const char *url;
    const char *title;
    const char *description;
    const char *text;
    const char *author;
    const char *site_name;
    const char *language; /* as the page declares it */
    const char *media_type;
    const char *keywords; /* as the page declares them, with commas between; may be NULL */
    const char *section;  /* of its site; may be NULL */
} LsPageFacts;
