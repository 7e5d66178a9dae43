/* Ways to make a page and read it, for all of the extractor's tests. */
#pragma once

#include "extract/extract.h"

#include <string.h>

#define PAGE_URL "https://example.com/garden/moss"

#define PROSE                                                                                                \
    "<p>Moss grows slowly on north walls, where the stone stays damp for most of the year and little else "  \
    "can take hold. It has no roots, and drinks through its leaves.</p>"                                     \
    "<p>Gardeners once scraped it away. Now many paint buttermilk on their rocks to invite it, and wait, "   \
    "sometimes for several seasons, until the first green film appears.</p>"                                 \
    "<p>A dry summer does it no lasting harm. The cushions turn brown and brittle, but within minutes of a " \
    "shower they are at work again, as if nothing had happened.</p>"

#define MENU \
    "<header><nav><a href=/>Home</a> <a href=/blog>Blog</a> <a href=/about>About us</a></nav></header>"
#define FOOTER \
    "<footer><p>Copyright 2025 Moss Weekly. All rights reserved.</p><a href=/legal>Imprint</a></footer>"

#define assert_has(text, part) g_assert_cmpstr(strstr(text, part) ? (part) : (text), ==, part)
#define assert_lacks(text, part) g_assert_cmpstr(strstr(text, part), ==, NULL)

static inline LsArticle *read_document(LsDocument document)
{
    g_autoptr(GError) error = NULL;
    document.length = document.length ? document.length : strlen(document.bytes);
    /* An exact copy, so that the sanitizer sees any read past the end. */
    g_autofree char *bytes = g_memdup2(document.bytes, document.length);
    document.bytes = bytes;
    LsArticle *article = ls_extract(&document, &error);
    g_assert_no_error(error);
    return article;
}

static inline LsArticle *read_page(const char *html)
{
    return read_document((LsDocument){ .bytes = html, .url = PAGE_URL });
}

/* Reads @markup as part of an ordinary article. */
static inline LsArticle *read_within_article(const char *markup)
{
    g_autofree char *html =
        g_strconcat(MENU "<article>" PROSE, markup,
                    "<p>Whoever has the patience will be rewarded with a carpet that needs no mowing, no "
                    "feeding and very little care.</p></article>" FOOTER,
                    NULL);
    return read_page(html);
}

/* @start, then @part @count times, then @end. */
static inline char *repeat(const char *start, const char *part, int count, const char *end)
{
    GString *text = g_string_new(start);
    for (int i = 0; i < count; i++)
        g_string_append(text, part);
    return g_string_free(g_string_append(text, end), false);
}
