/* The HTTP API, as the command sees it. Calls block. */
#pragma once

#include "cli/command.h"
#include "cli/path.h"
#include "common/http.h"

/* Finds the server and the token. Every other function here needs it first. */
bool ls_client_open(const LsArguments *arguments, GError **error);

/* The same, for a server and a token that the caller has. */
void ls_client_open_at(const char *url, const char *token);

/* Sends @body, which it takes and may be NULL, and returns the answer; that of a 204 is an empty object.
 * A 202 has "accepted": true added. A problem becomes an error with its detail as the message. */
json_t *ls_client_call(const char *method, const char *path, json_t *body, GError **error);

/* A GET that is given up after @milliseconds. */
json_t *ls_client_get_within(const char *path, long milliseconds, GError **error);

/* The same as ls_client_call(), for a body that is not one JSON value. */
json_t *ls_client_post(const char *path, const GString *bytes, GError **error);

/* Posts @body with the further @headers, and returns the answer whatever its status: JSON's null if it is
 * empty. If that was no success, @error is set too. */
json_t *ls_client_relay(const char *path, const char *const *headers, const json_t *body, long seconds,
                        GError **error);

/* Posts the file @name, which may be LS_STANDARD_INPUT, as it is read. An error does not name it. */
json_t *ls_client_upload(const char *path, const char *name, GError **error);

/* Prepares a call whose answer is read as it comes. The handle is lent, and is the same every time, so that
 * calls share a connection. */
CURL *ls_client_prepare(const char *method, const char *path);

/* Gets a line of the answer at a time, and returns false to stop reading. */
typedef bool (*LsLineHandler)(const char *line, size_t length, void *data);

/* Performs the prepared call, whose answer is lines. */
bool ls_client_read_lines(LsLineHandler handle, void *data, GError **error);

/* ls_client_upload() for an answer that is lines. */
bool ls_client_upload_for_lines(const char *path, const char *name, LsLineHandler handle, void *data,
                                GError **error);

/* Performs the prepared call, and writes its answer to @file. */
bool ls_client_download(FILE *file, GError **error);

/* Calls @handle for the items of a list, following its pages, until @limit of them if that is not 0.
 * Returns how many there were, or -1. */
int ls_client_each(const char *path, int limit, void (*handle)(const json_t *item), GError **error);

/* The same, but @begin is first given the whole of the first page. */
int ls_client_each_after(const char *path, int limit, void (*begin)(const json_t *page),
                         void (*handle)(const json_t *item), GError **error);
