/* What the enrichers are told of a link. */
#pragma once

/* Borrowed, valid UTF-8 and never NULL. */
typedef struct {
    const char *url;
    const char *title;
    const char *description;
    const char *note; /* the user's; it is never shown to a model */
    const char *text;
    const char *author;
    const char *site_name;
    const char *language; /* as the page declares it */
    const char *media_type;
} LsPageFacts;
