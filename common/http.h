/* What calls with libcurl share, and any number of them at once on the main loop. */
#pragma once

#include <curl/curl.h>
#include <glib.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CURL, curl_easy_cleanup)
typedef struct curl_slist LsHeaderList;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LsHeaderList, curl_slist_free_all)

/* Sets what every call in our own name has. */
void ls_http_prepare(CURL *transfer, long connect_seconds);

/* Returns @headers with one more, unless @value is NULL. */
LsHeaderList *ls_http_add_header(LsHeaderList *headers, const char *name, const char *value);

/* A header of the last answer, or NULL. It lasts until the next call. */
const char *ls_http_header(CURL *transfer, const char *name);

typedef struct {
    GString *bytes;
    size_t limit;
} LsHttpBody;

/* Has answers added to @body, which must outlast them. One past its limit ends in CURLE_WRITE_ERROR. */
void ls_http_collect(CURL *transfer, LsHttpBody *body);

typedef void (*LsHttpDone)(CURL *transfer, CURLcode result, void *data);

/* Runs @transfer, which stays the caller's, and calls @done later from the main loop. It takes
 * CURLOPT_PRIVATE for itself. For the main thread only. */
void ls_http_start(CURL *transfer, LsHttpDone done, void *data);
