/* Shell completion and the manual page. Both are made from the table of verbs and from the options that each
 * verb hands to ls_command_parse(), so neither can go stale. */
#pragma once

#include <glib.h>

typedef struct {
    const char *name; /* NULL for a heading, which is in the summary */
    const char *usage;
    int min_words;
    int max_words;
    int (*run)(int argc, char **argv);
    const char *summary;
} LsVerb;

/* @options are all that @verb takes, ended by a row without a name. */
typedef void (*LsDescriber)(const LsVerb *verb, const GOptionEntry *options);

/* Runs a verb in a child process as far as its options, and gives them to @describe there. */
void ls_describe_verb(const LsVerb *described, LsDescriber describe);

/* The lower-case words of a "create|list [NAME]". Capitals stand for what only the user knows. */
char **ls_usage_choices(const char *syntax);

/* Prints "WORD<tab>MEANING" for what may stand in place of the last of @words, which follow "lifestream". */
void ls_complete(const LsVerb *verbs, size_t count, char **words);

/* Prints lifestream(1), as roff. */
void ls_manual(const LsVerb *verbs, size_t count);
