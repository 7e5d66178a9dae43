/* What a chain of redirects says about a link. Sites send retired articles to a front page, a section or a
 * sign-in form, and such a page can look like an article, so the URLs are judged as well as the content. */
#pragma once

#include <stdbool.h>

typedef enum {
    LS_LANDING_SAME,      /* the link's own page */
    LS_LANDING_MOVED,     /* the same page under another URL */
    LS_LANDING_UNRELATED, /* a page that shows no sign of being the one saved */
    LS_LANDING_INDEX,     /* a front page or a section */
    LS_LANDING_WALL,      /* a sign-in, consent or bot-check URL */
    LS_LANDING_MISSING,   /* an error page's URL */
} LsLanding;

/* Both URLs are url_norms. @title is the title of the page at @landed. */
LsLanding ls_landing_judge(const char *saved, const char *landed, const char *title);

/* Whether it is the address of a front page or a section. */
bool ls_landing_is_index(const char *url_norm);

/* The end of its path, if that spells out a subject, as "how-moss-grows" does; else "". */
char *ls_landing_slug(const char *url_norm);
