/* What reading a page yields. Plain data, so that a process can hold one without linking the parser. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum {
    LS_PAGE_ARTICLE,   /* one thing to read: an article, a thread, a manual page, a product, a PDF */
    LS_PAGE_LISTING,   /* an index of other pages */
    LS_PAGE_TEASER,    /* the start of an article behind a paywall */
    LS_PAGE_CHALLENGE, /* a bot check */
    LS_PAGE_CONSENT,
    LS_PAGE_SIGN_IN,
    LS_PAGE_NOT_FOUND, /* says that there is no such page, whatever its status was */
    LS_PAGE_PARKED,
    LS_PAGE_EMPTY, /* has nothing to read, at least until its scripts have run */
} LsPageKind;

/* Every string is owned, valid UTF-8 and never NULL; what the page does not say is "". */
typedef struct {
    LsPageKind kind;
    char *title; /* without the site's name */
    char *author;
    char *published; /* YYYY-MM-DD */
    char *site_name;
    char *description;
    char *keywords; /* as the page declares them, parted by commas */
    char *section;  /* of the site */
    char *language; /* as the page declares it: a lower-case primary subtag */
    char *canonical_url;
    char *image_url;
    char *icon_url;
    char *refresh_url; /* where a <meta> refresh sends a browser at once, if the page is only a redirect */
    char *next_url;    /* the next part of an article that comes in several */
    char *text;        /* the main text, a block a line */
    char *html;        /* the reading copy, built from an allow-list */
    guint word_count;
    bool truncated; /* the page was past a limit, and only its start was read */
} LsArticle;

/* A media type for UTF-8 markup that is content from end to end, such as another reader's copy of an
 * article: it is cleaned, but nothing in it is judged. */
#define LS_MEDIA_TYPE_ARTICLE "text/x-article+html"

typedef struct {
    const char *bytes;
    size_t length;
    const char *url;        /* resolves relative links; may be NULL */
    const char *media_type; /* lower case, without parameters; NULL if nobody declared one */
    const char *charset;    /* the HTTP header's label; may be NULL */
} LsDocument;

LsArticle *ls_article_new(void);
void ls_article_free(LsArticle *article);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LsArticle, ls_article_free)

/* An article's strings by number, for code that treats them all alike. */
#define LS_ARTICLE_STRINGS 15
char **ls_article_string(const LsArticle *article, size_t index);

/* Replaces the owned string at @field with @value (transfer full). NULL leaves it as it is. */
void ls_article_take(char **field, char *value);
