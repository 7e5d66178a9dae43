#include "cli/import-files.h"

#include "cli/client.h"
#include "cli/input.h"
#include "cli/print.h"

static bool import_file(const char *file, bool json, LsFileImport how)
{
    g_autofree char *name = g_str_equal(file, LS_STANDARD_INPUT) ? NULL : g_filename_display_basename(file);
    const char *shown = name ? name : "standard input";
    g_autoptr(GError) error = NULL;
    g_autoptr(json_t) report = how.upload(file, name, &error);
    if (!report) {
        g_prefix_error(&error, "%s: ", shown);
        ls_command_fail(error);
        return false;
    }
    if (json)
        ls_print_json(report);
    else
        how.print(shown, report);
    return !how.was_used || how.was_used(report);
}

bool ls_import_files(const LsArguments *arguments, LsFileImport how)
{
    bool all = true;
    for (int i = 1; i < arguments->count; i++)
        all &= import_file(arguments->words[i], arguments->json, how);
    return all;
}

int ls_import_files_command(const LsArguments *arguments, LsFileImport how)
{
    if (!g_str_equal(arguments->words[0], "import") || arguments->count < 2)
        return ls_command_misuse(
            "give no words for the list, or import and some files (- is standard input)");
    g_autoptr(GError) error = NULL;
    if (!ls_client_open(arguments, &error))
        return ls_command_fail(error);
    return ls_import_files(arguments, how) ? LS_EXIT_OK : LS_EXIT_FAILED;
}
