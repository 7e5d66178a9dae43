/* The documents that a page was read from, kept in the store so that they can be read again. */
#pragma once

#include "common/event.h"
#include "extract/article.h"

/* Those of one page, on their way to the store. Use it from the main thread only. */
typedef struct LsSources LsSources;

LsSources *ls_sources_new(LsLane lane);

/* Copies @document, and compresses it in the background. @cut says that it is only the start. */
void ls_sources_add(LsSources *sources, const LsDocument *document, bool cut);

/* Stores them, names them in @page, and calls @done, perhaps before it returns. If there is no store, or no
 * room in it, or one cannot be stored, @page names none. It points into @sources from then on. */
void ls_sources_store(LsSources *sources, Ls__ContentFetched *page, void (*done)(void *data), void *data);

/* Not while they are being stored. */
void ls_sources_free(LsSources *sources);

/* The document as it came. Blocks. LS_ERROR_NOT_FOUND if its file is missing or damaged. */
GBytes *ls_source_read(const Ls__Source *source, GError **error);

/* Points into @source and @bytes. */
LsDocument ls_source_document(const Ls__Source *source, GBytes *bytes);
