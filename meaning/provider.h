/* What every call of an OpenAI-compatible API has in common. */
#pragma once

#include "common/http.h"
#include "common/json.h"

/* @path goes between the path of @base and its query. */
char *ls_provider_url(const char *base, const char *path);

/* For a body of JSON. @key may be NULL. */
LsHeaderList *ls_provider_headers(const char *key);

/* Providers echo a key whole, or its start, so every long enough piece of it goes. */
char *ls_provider_hide_key(const char *text, const char *key);

/* What an answer says went wrong, wherever its provider puts that; NULL if it says nothing. */
const char *ls_provider_complaint(const json_t *answer);
