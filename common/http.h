/* Any number of libcurl transfers at once, on the main loop. Use it from the main thread only. */
#pragma once

#include <curl/curl.h>
#include <glib.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CURL, curl_easy_cleanup)
typedef struct curl_slist LsHeaderList;

/* A header of the last answer, or NULL. It lasts until the next call. */
const char *ls_http_header(CURL *transfer, const char *name);

typedef void (*LsHttpDone)(CURL *transfer, CURLcode result, void *data);

/* Runs @transfer, which stays the caller's, and calls @done later from the main loop. It takes
 * CURLOPT_PRIVATE for itself. */
void ls_http_start(CURL *transfer, LsHttpDone done, void *data);
