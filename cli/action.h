/* Verbs whose first word says what to do: a table of actions drives dispatch, the number of words and the
 * help. */
#pragma once

#include "cli/command.h"

typedef struct {
    const char *name;
    const char *usage; /* of the words after the name */
    int fewest_words;
    int most_words;
    /* Its words begin at words[1]. It may fail without an error, if it has reported that itself. */
    bool (*run)(const LsArguments *arguments, GError **error);
    const char *summary;
} LsAction;

/* All of a verb: parses, opens the client and runs one of @actions, which end with a row without a name. With
 * no words, that is the first. */
int ls_action_run(int argc, char **argv, const GOptionEntry *options, const LsAction *actions);

/* The same in two steps, for a verb that does the parsing between them. @find_misuse, which may be NULL, says
 * why the options do not go with an action, or returns NULL. */
void ls_action_explain(const LsAction *actions);
int ls_action_dispatch(const char *verb, const LsArguments *arguments, const LsAction *actions,
                       const char *(*find_misuse)(const char *action));

/* Calls @handle for each word after the action's name. A failure is reported, and does not stop the others.
 */
bool ls_action_each(const LsArguments *arguments,
                    bool (*handle)(const char *word, bool json, GError **error));
