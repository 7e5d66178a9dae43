/* Each target takes any bytes, with a NUL after them, and aborts if a parser breaks a promise. */
#pragma once

#include "common/event.h"

#include <string.h>

typedef void FuzzTarget(const char *bytes, size_t length);

FuzzTarget fuzz_html, fuzz_markdown, fuzz_pdf, fuzz_picture; /* pages.c */
FuzzTarget fuzz_calendar, fuzz_feed, fuzz_opml;              /* subscriptions.c */
FuzzTarget fuzz_event, fuzz_json, fuzz_backup;               /* events.c */
FuzzTarget fuzz_import, fuzz_life;                           /* imports.c */
FuzzTarget fuzz_url, fuzz_search;                            /* typed.c */
FuzzTarget fuzz_request;                                     /* requests.c */
FuzzTarget fuzz_answer;                                      /* answers.c */

/* Takes @event, which may be NULL, as far as the materializer does, and frees it. */
void use_event(LsEvent *event);

static inline void assert_text(const char *text)
{
    g_assert(!text || g_utf8_validate(text, -1, NULL));
}
