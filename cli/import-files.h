/* `lifestream VERB import FILE...`, for the sources that have a file format of their own. */
#pragma once

#include "cli/command.h"

typedef struct {
    /* Returns the server's report. @name is what to call @file, and NULL for standard input. */
    json_t *(*upload)(const char *file, const char *name, GError **error);
    void (*print)(const char *name, const json_t *report);
    /* Whether anything in the file could be used. Without this, every report says so. */
    bool (*was_used)(const json_t *report);
} LsFileImport;

/* Imports the words after the first, once the client is open. One bad file does not keep the others out: it
 * is reported, and this returns false. */
bool ls_import_files(const LsArguments *arguments, LsFileImport how);

/* The same as a whole command, whose first word must be "import". */
int ls_import_files_command(const LsArguments *arguments, LsFileImport how);
