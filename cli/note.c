/* lifestream note */
#include "cli/client.h"
#include "cli/input.h"
#include "cli/saving.h"
#include "cli/subject.h"
#include "common/error.h"
#include "common/text.h"
#include "subjects/link/saves.h"

#include <stdio.h>
#include <unistd.h>

static GString *read_text(const LsArguments *arguments, GError **error)
{
    if (arguments->count > 1 ||
        (arguments->count == 1 && !g_str_equal(*arguments->words, LS_STANDARD_INPUT))) {
        g_autofree char *joined = g_strjoinv(" ", arguments->words);
        return g_string_new(joined);
    }
    if (isatty(STDIN_FILENO))
        fputs("Type the note, and end it with Ctrl-D.\n", stderr);
    GString *text = ls_input_read(LS_STANDARD_INPUT, LS_NOTE_MAX_BYTES, error);
    return text && g_str_has_prefix(text->str, LS_BOM) ? g_string_erase(text, 0, strlen(LS_BOM)) : text;
}

static bool check_text(const GString *text, GError **error)
{
    if (!g_utf8_validate_len(text->str, text->len, NULL))
        return ls_fail(error, LS_ERROR_INVALID, "a note must be UTF-8 text; `lifestream add` takes any file");
    return ls_note_check(text->str, NULL) || text->len > LS_NOTE_MAX_BYTES ||
           ls_fail(error, LS_ERROR_INVALID, "the note is empty");
}

static json_t *replace_text(const char *note, json_t *changes, GError **error)
{
    g_autofree char *subject_id = ls_link_argument(note, error);
    g_autoptr(GString) path = subject_id ? ls_path_new("/v1/links/", subject_id, "") : NULL;
    return path ? ls_client_call("PATCH", path->str, json_incref(changes), error) : NULL;
}

int ls_verb_note(int argc, char **argv)
{
    g_auto(LsSaving) saving = { 0 };
    g_autofree char *replaced = NULL;
    const GOptionEntry own[] = {
        { "replace", 0, 0, G_OPTION_ARG_STRING, &replaced,
          "Give this note the text, in place of writing a new one", "NOTE" },
        G_OPTION_ENTRY_NULL,
    };
    const LsArguments *arguments = ls_saving_parse(argc, argv, own, &saving);
    g_autoptr(GError) error = NULL;
    g_autoptr(GString) text = ls_client_open(arguments, &error) ? read_text(arguments, &error) : NULL;
    if (!text || !check_text(text, &error))
        return ls_command_fail(error);

    gint64 started = g_get_monotonic_time();
    g_autoptr(json_t) body =
        json_pack("{s:s, s:s*, s:s*, s:o}", "text", text->str, "title", saving.title, "source_context",
                  replaced ? NULL : "cli", replaced ? "add_tags" : "tags", ls_json_from_strv(saving.tags));
    g_autoptr(json_t) receipt = replaced ? replace_text(replaced, body, &error)
                                         : ls_client_call("POST", "/v1/notes", json_incref(body), &error);
    return receipt ? ls_saving_report(&saving, receipt, NULL, started) : ls_command_fail(error);
}
