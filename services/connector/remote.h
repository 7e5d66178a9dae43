/* A JSON API behind a bearer token. Calls block. No error quotes an answer, which might repeat the token. */
#pragma once

#include "common/json.h"

/* The names of settings. */
typedef struct {
    const char *url;
    const char *token;
    const char *ca_file; /* optional */
} LsRemoteSpec;

typedef struct LsRemote LsRemote;

/* Whether the user has set the token, or a URL that has no default. */
bool ls_remote_is_wanted(const LsRemoteSpec *spec);

/* Fails if one of the two is missing. */
LsRemote *ls_remote_new(const LsRemoteSpec *spec, GError **error);
void ls_remote_free(LsRemote *remote);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LsRemote, ls_remote_free)

/* Names and values in turn, which are escaped for you. A pair whose value is NULL is left out. */
#define LS_FIELDS(...) ((const char *const[]){ __VA_ARGS__, NULL })

/* @fields, which may be NULL, are the query of a GET and the form of a POST. A 401 is
 * LS_ERROR_UNAUTHORIZED and a 403 LS_ERROR_FORBIDDEN. */
json_t *ls_remote_get(LsRemote *remote, const char *path, const char *const *fields, GError **error);
json_t *ls_remote_post(LsRemote *remote, const char *path, const char *const *fields, GError **error);

/* How much longer the server should be left alone after the last call; zero or less if it need not be. */
GTimeSpan ls_remote_pause(const LsRemote *remote);
