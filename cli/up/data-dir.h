/* The data directory: everything that `lifestream up` keeps. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* LIFESTREAM_DATA, or else lifestream/ in the user's XDG data directory. Free it. */
char *ls_data_dir_default(void);

/* @chosen made absolute, or the default if it is NULL. */
char *ls_data_dir_resolve(const char *chosen);

/* Creates @dir if need be and makes it this process's own until it exits. Fails if another `up` has it.
 *
 * Returns a descriptor for every child to inherit, or -1. It holds a second lock, which outlives a killed
 * `up` for as long as any of its children do, so the next one never starts beside them. */
int ls_data_dir_claim(const char *dir, GError **error);

/* Replaces @dir/@name atomically and durably with a file that only its owner can read. */
bool ls_data_write(const char *dir, const char *name, const char *text, GError **error);

/* The text of @dir/@name without surrounding space, or NULL. */
char *ls_data_read(const char *dir, const char *name);

/* The secret in @dir/@name, which is made on first use. It needs no escaping anywhere. */
char *ls_data_secret(const char *dir, const char *name, GError **error);

/* Reports errno as the reason why we cannot @verb @path, and returns false. */
bool ls_fail_path(GError **error, const char *verb, const char *path);
