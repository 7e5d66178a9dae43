/* The verbs of the `lifestream` command, and what they share. A verb gets its own name as argv[0] and
 * returns the exit status. */
#pragma once

#include "common/json.h"

enum {
    LS_EXIT_OK,
    LS_EXIT_FAILED,
    LS_EXIT_USAGE,
};

typedef struct {
    bool json;
    const char *data_dir; /* --data, or the default */
    int count;
    char **words;     /* what was not an option */
    bool data_chosen; /* by --data or LIFESTREAM_DATA */
} LsArguments;

/* Reads @options (which may be NULL), --json and --data, and checks the number of words against the verb's
 * row in main.c. After --help or a mistake it ends the process. A verb calls it before it does anything else,
 * because completion and the manual page run verbs this far. */
const LsArguments *ls_command_parse(int argc, char **argv, const GOptionEntry *options);

/* The same, with @more options after those. */
const LsArguments *ls_command_parse_with(int argc, char **argv, const GOptionEntry *options,
                                         const GOptionEntry *more);

/* Before parsing: @text, which is not copied, ends the verb's --help. */
void ls_command_explain(const char *text);

/* These print to standard error and return the status to exit with. */
int ls_command_fail(const GError *error);
int ls_command_misuse(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Misuse in which @typed should have been one of @words, the nearest of which are offered. */
int ls_command_mistyped(const char *typed, const char *const *words, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

int ls_verb_add(int argc, char **argv);
int ls_verb_annotate(int argc, char **argv);
int ls_verb_backup(int argc, char **argv);
int ls_verb_calendar(int argc, char **argv);
int ls_verb_check(int argc, char **argv);
int ls_verb_config(int argc, char **argv);
int ls_verb_day(int argc, char **argv);
int ls_verb_decode(int argc, char **argv);
int ls_verb_doctor(int argc, char **argv);
int ls_verb_edit(int argc, char **argv);
int ls_verb_emit(int argc, char **argv);
int ls_verb_encode(int argc, char **argv);
int ls_verb_export(int argc, char **argv);
int ls_verb_extract(int argc, char **argv);
int ls_verb_feeds(int argc, char **argv);
int ls_verb_forget(int argc, char **argv);
int ls_verb_id(int argc, char **argv);
int ls_verb_import(int argc, char **argv);
int ls_verb_inbox(int argc, char **argv);
int ls_verb_list(int argc, char **argv);
int ls_verb_listens(int argc, char **argv);
int ls_verb_login(int argc, char **argv);
int ls_verb_mcp(int argc, char **argv);
int ls_verb_measurements(int argc, char **argv);
int ls_verb_model(int argc, char **argv);
int ls_verb_nats(int argc, char **argv);
int ls_verb_note(int argc, char **argv);
int ls_verb_open(int argc, char **argv);
int ls_verb_pause(int argc, char **argv);
int ls_verb_pictures(int argc, char **argv);
int ls_verb_places(int argc, char **argv);
int ls_verb_probe(int argc, char **argv);
int ls_verb_readings(int argc, char **argv);
int ls_verb_rebuild(int argc, char **argv);
int ls_verb_recover(int argc, char **argv);
int ls_verb_redo(int argc, char **argv);
int ls_verb_restore(int argc, char **argv);
int ls_verb_rm(int argc, char **argv);
int ls_verb_rules(int argc, char **argv);
int ls_verb_searches(int argc, char **argv);
int ls_verb_show(int argc, char **argv);
int ls_verb_split(int argc, char **argv);
int ls_verb_status(int argc, char **argv);
int ls_verb_tags(int argc, char **argv);
int ls_verb_tail(int argc, char **argv);
int ls_verb_timeline(int argc, char **argv);
int ls_verb_todo(int argc, char **argv);
int ls_verb_todos(int argc, char **argv);
int ls_verb_token(int argc, char **argv);
int ls_verb_trace(int argc, char **argv);
int ls_verb_undo(int argc, char **argv);
int ls_verb_up(int argc, char **argv);
int ls_verb_versions(int argc, char **argv);
int ls_verb_webhooks(int argc, char **argv);
