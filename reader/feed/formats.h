/* The kinds of document that a subscription may meet. Each returns whether @text, which is valid UTF-8, is of
 * its kind, and if so fills @found. */
#pragma once

#include "reader/feed/found.h"

/* RSS 0.9 to 2.0, RDF and Atom. */
bool ls_feed_read_xml(const char *text, LsFound *found);
bool ls_feed_read_json(const char *text, LsFound *found);

/* An HTML page at @url. */
bool ls_feed_read_page(const char *text, const char *url, LsFound *found);
