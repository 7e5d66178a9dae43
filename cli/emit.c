/* lifestream emit */
#include "cli/client.h"
#include "cli/input.h"
#include "cli/print.h"
#include "cli/short-id.h"
#include "cli/subject.h"
#include "common/clock.h"
#include "common/error.h"
#include "common/when.h"

#include <string.h>

#define MAX_BYTES ((size_t)16 * 1024 * 1024)

static void print_receipt(const json_t *receipt)
{
    ls_print("%s  %s", ls_json_text(receipt, "event_id"), ls_json_text(receipt, "subject_id"));
}

/* One event, for a script that would otherwise have to quote JSON. */
typedef struct {
    char *type;
    char *subject_id;
    char *at;
    char **fields; /* each KEY=TEXT, in whatever bytes the script has */
} Parts;

static json_t *text_of(const char *bytes)
{
    g_autofree char *valid = bytes ? g_utf8_make_valid(bytes, -1) : NULL;
    return valid ? json_string(valid) : NULL;
}

static GString *assemble(const Parts *parts, GError **error)
{
    gint64 time = LS_TIME_NONE;
    if (parts->at && !ls_when_parse(parts->at, &time, error))
        return NULL;
    g_autoptr(json_t) payload = json_object();
    for (char **field = parts->fields; field && *field; field++) {
        g_autofree char *key = g_utf8_make_valid(*field, (gssize)strcspn(*field, "="));
        if (!*key || !strchr(*field, '=')) {
            ls_fail(error, LS_ERROR_INVALID, "--set takes KEY=TEXT");
            return NULL;
        }
        json_object_set_new(payload, key, text_of(strchr(*field, '=') + 1));
    }
    g_autoptr(json_t) event =
        json_pack("{s:s, s:o?, s:o, s:O}", "event_type", parts->type, "subject_id",
                  text_of(parts->subject_id), "occurred_at", ls_json_from_time(time), "payload", payload);
    GString *text = g_string_new(NULL);
    ls_json_append(text, event);
    return text;
}

/* Any other subject may be a new one, whose id only happens to begin another. */
static bool complete_link(Parts *parts, GError **error)
{
    g_autofree char *given = parts->subject_id;
    bool is_link = given && g_str_has_prefix(given, LS_LINK_KIND) && ls_is_short_id(given);
    parts->subject_id = is_link ? ls_link_argument(given, error) : g_strdup(given);
    return !is_link || parts->subject_id;
}

int ls_verb_emit(int argc, char **argv)
{
    static Parts parts;
    const GOptionEntry options[] = {
        { "type", 0, 0, G_OPTION_ARG_STRING, &parts.type, "Add one event of this type, and read no JSON",
          "TYPE" },
        { "about", 0, 0, G_OPTION_ARG_FILENAME, &parts.subject_id, "Its subject id", "ID" },
        { "at", 0, 0, G_OPTION_ARG_STRING, &parts.at, "When it occurred (now)", "WHEN" },
        { "set", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &parts.fields, "A text in its payload; repeatable",
          "KEY=TEXT" },
        G_OPTION_ENTRY_NULL,
    };
    const LsArguments *arguments = ls_command_parse(argc, argv, options);
    if (parts.type ? arguments->count > 0 : parts.subject_id || parts.at || parts.fields)
        return ls_command_misuse("give either JSON, or --type with --about, --at and --set");
    g_autoptr(GError) error = NULL;
    if (!ls_client_open(arguments, &error) || !complete_link(&parts, &error))
        return ls_command_fail(error);
    const char *file = arguments->count > 0 ? arguments->words[0] : LS_STANDARD_INPUT;
    g_autoptr(GString) events =
        parts.type ? assemble(&parts, &error) : ls_input_read(file, MAX_BYTES, &error);
    if (arguments->count > 0)
        g_prefix_error(&error, "%s: ", file);
    g_autoptr(json_t) answer = events ? ls_client_post("/v1/events", events, &error) : NULL;
    if (!answer)
        return ls_command_fail(error);

    const json_t *items = json_object_get(answer, "items");
    for (size_t i = 0; i < (items ? json_array_size(items) : 1); i++)
        (arguments->json ? ls_print_json : print_receipt)(items ? json_array_get(items, i) : answer);
    return LS_EXIT_OK;
}
