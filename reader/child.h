/* One confined process, seen from its parent's main loop. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct LsChild LsChild;

/* Gets each answer, or NULL once if the child has died. It may free the child. */
typedef void (*LsChildHeard)(GBytes *answer, void *data);

/* @name is that of a program beside our own. An answer longer than @max_answer is taken for a crash. */
LsChild *ls_child_start(const char *name, size_t max_answer, LsChildHeard heard, void *data, GError **error);

/* Whether it got as far as waiting for documents. */
bool ls_child_has_greeted(const LsChild *child);

/* One document at a time. The arguments must last until the answer. */
void ls_child_send(LsChild *child, GBytes *description, const char *bytes, size_t length);

/* Kills it, and all that it started. */
void ls_child_free(LsChild *child);
