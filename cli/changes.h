/* The options that say how to change links. */
#pragma once

#include "cli/command.h"

typedef enum {
    LS_CHANGES_OF_EDIT,
    LS_CHANGES_OF_RULE, /* it fills only empty texts, and shares nothing */
} LsChangesOf;

/* ls_command_parse() with those options and @more. Sets @changes to an object of what they say. */
const LsArguments *ls_parse_with_changes(int argc, char **argv, const GOptionEntry *more, LsChangesOf whose,
                                         json_t **changes);
