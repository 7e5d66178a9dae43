/* The work of lifestream-feed-reader. Each function answers, whatever the document holds. */
#pragma once

#include "extract/article.h"

/* Returns an LS_SYNDICATION_ANSWER. */
GBytes *ls_syndication_parse(const LsDocument *document);

/* Returns an LS_OPML_ANSWER. */
GBytes *ls_opml_parse(const LsDocument *document);
