/* Where one request of a chain goes. Credentials travel beside the URL, so that nothing which prints or
 * stores it can leak them. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    char *url;       /* as a browser would request it, with its fragment and without credentials */
    char *authority; /* the host, and the port unless it is the scheme's own */
    char *host;      /* an IPv6 address has its brackets */
    char *userinfo;  /* user[:password], still escaped; NULL if there is none */
    bool secure;
} LsTarget;

/* The target of a saved URL, or with @from of a redirect. A redirect keeps the fragment unless it names
 * another, and the credentials only while it stays on their host and port and does not leave TLS. */
LsTarget *ls_target_new(const LsTarget *from, const char *url, GError **error);

/* Whether a server would see the same request for both. */
bool ls_target_same_request(const LsTarget *a, const LsTarget *b);

void ls_target_free(LsTarget *target);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LsTarget, ls_target_free)
