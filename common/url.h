/* URL identity. Its result is part of every stored link's id, so it is frozen. */
#pragma once

#include <glib.h>

#define LS_URL_MAX_BYTES 16384

/* The url_norm of @url, or an LS_ERROR_INVALID that says why it is not a link. No error repeats
 * a URL's user name or password. */
char *ls_url_normalize(const char *url, GError **error);

/* The URL in what a person typed or shared: itself, one without its scheme, or one inside a line of text.
 * The result is spelt as it was given, and ls_url_normalize() accepts it. */
char *ls_url_from_text(const char *text, GError **error);

/* @url as a browser would request it: parsed and escaped, with nothing dropped or reordered. With a
 * @base, @url may be relative. */
char *ls_url_resolve(const char *base, const char *url, GError **error);

/* The host as @url spells it, without credentials or port; "" for what is no web address. Only the hosts of
 * url_norms can be compared. */
char *ls_url_host(const char *url);

/* @url without its credentials, tracking parameters and share ids, for logs and public output. */
char *ls_url_for_public(const char *url);
