/* A feed's texts, addresses and dates, whatever its format. Each takes NULL, and gives NULL for nothing. */
#pragma once

#include "common/clock.h"

/* The start of what @html shows, as one line. */
char *ls_feed_html_line(const char *html, size_t limit);

/* The same for a title, which may be text or HTML and does not say: "Vec<T>" stays, "<i>Dune</i>" does not.
 */
char *ls_feed_loose_line(const char *text, size_t limit);

/* Plain @text as one line, which ends in "…" if it was cut. */
char *ls_feed_line(const char *text, size_t limit);

/* @reference as an absolute address that could be saved. */
char *ls_feed_address(const char *base, const char *reference);

/* The same for a feed's own address, which may begin with "feed:". */
char *ls_feed_subscription(const char *base, const char *reference);

/* LS_TIME_NONE if @text is no date. */
gint64 ls_feed_time(const char *text);
