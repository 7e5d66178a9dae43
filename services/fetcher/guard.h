/* The address guard. Anyone can put a URL where the user will save it, or redirect to one, so the fetcher
 * connects only to the public internet and to the networks that the user has named. */
#pragma once

#include <gio/gio.h>
#include <stdbool.h>

typedef struct LsGuard LsGuard;

/* @allowed is a list of CIDRs with commas between, or NULL. What is not a CIDR allows nothing. */
LsGuard *ls_guard_new(const char *allowed);
void ls_guard_free(LsGuard *guard);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LsGuard, ls_guard_free)

bool ls_guard_permits(const LsGuard *guard, GInetAddress *address);

/* True if the user has allowed both 0.0.0.0/0 and ::/0, so that no address needs checking. */
bool ls_guard_is_open(const LsGuard *guard);
