/* What a page declares about itself, in <meta> and its kin and in JSON-LD, before anything is judged. */
#pragma once

#include "extract/html/page.h"
#include "extract/meta/linked-data.h"

typedef enum {
    LS_META_TITLE, /* of the window */
    LS_META_SHARED_TITLE,
    LS_META_SITE_NAME,
    LS_META_AUTHOR,
    LS_META_PUBLISHED,
    LS_META_DESCRIPTION,
    LS_META_LANGUAGE,
    LS_META_BASE,
    LS_META_CANONICAL,
    LS_META_IMAGE,
    LS_META_ICON,
    LS_META_KEYWORDS,
    LS_META_SECTION,
    LS_META_TYPE,
    LS_META_TIER,
    LS_META_REFRESH,
    LS_META_COUNT,
} LsMeta;

typedef struct {
    char *meta[LS_META_COUNT]; /* tidy lines, or NULL */
    LsLinkedData linked;
    bool refresh_needs_no_script;
} LsDeclared;

LsDeclared ls_declared_read(const LsHtml *page);
void ls_declared_clear(LsDeclared *declared);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LsDeclared, ls_declared_clear)
