/* What `add` and `note` share: some options, and telling what became of a save. */
#pragma once

#include "cli/command.h"

typedef struct {
    bool json;
    gboolean wait;
    int timeout;
    char *title;
    char **tags;
} LsSaving;

/* ls_command_parse(), with the options that fill @saving before the verb's @own. */
const LsArguments *ls_saving_parse(int argc, char **argv, const GOptionEntry *own, LsSaving *saving);
void ls_saving_clear(LsSaving *saving);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LsSaving, ls_saving_clear)

/* Prints the @receipt of a save that was @started at that monotonic time, with its @name unless that is NULL,
 * and follows the entry if the user asked to wait. Returns the exit status. */
int ls_saving_report(const LsSaving *saving, const json_t *receipt, const char *name, gint64 started);
