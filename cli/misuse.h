/* Refusing a command line, with a guess at what was meant. Each function returns the status to exit with. */
#pragma once

#include "cli/describe/describe.h"

#include <stdbool.h>

int ls_misuse_verb(const char *typed, const LsVerb *verbs, size_t count);

/* @words hold an option that is none of @options. */
int ls_misuse_option(char *const *words, const GOptionEntry *options, const char *message);

/* From now on, a complaint of misuse also says which of the words in @verb's usage its @first may stand for.
 */
void ls_misuse_watch(const LsVerb *verb, const char *first);

/* Whether the watched verb must begin with one of its own words, and was given a near miss. */
bool ls_misuse_is_slip(void);
