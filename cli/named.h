/* Feeds, rules and webhooks as people name them. There are few enough to be listed and searched here. */
#pragma once

#include "common/json.h"

typedef struct {
    const char *noun; /* with an "s", it names the verb that lists them, and the route */
    /* The keys that may hold the name, the surest first. Those of one row count alike. */
    const char *keys[2][4];
    const char *shown; /* the key that tells several apart */
} LsNaming;

/* The one that has @word as its id, else as a name, else as the beginning of its id: "cafe" could be either.
 * If there are several, it lists them on standard error and fails. The client must be open. */
json_t *ls_named_find(const LsNaming *naming, const char *word, GError **error);

/* Calls the route of @item, with @suffix after it. Takes @body, and does nothing more if @item is NULL. */
json_t *ls_named_call(const LsNaming *naming, const char *method, const json_t *item, const char *suffix,
                      json_t *body, GError **error);
