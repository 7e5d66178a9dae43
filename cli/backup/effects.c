#include "cli/backup/effects.h"

#include "cli/print.h"
#include "common/text.h"

#define DETAIL_INDENT "      "

static void print_loss(const json_t *effect)
{
    gint64 events = ls_json_int(effect, "events");
    ls_print("  %s  %s  (%ld event%s)", ls_json_text(effect, "subject_id"), ls_json_text(effect, "name"),
             events, events == 1 ? "" : "s");
}

static void print_note(const json_t *effect)
{
    ls_print("  %s", ls_json_text(effect, "name"));
    ls_print_lines(DETAIL_INDENT, ls_json_text(effect, "note"));
}

static void print_visible(const json_t *effect)
{
    ls_print("  %s  (%s)", ls_json_text(effect, "name"), ls_json_text(effect, "visibility"));
    const json_t *visible = json_object_get(effect, "visible");
    g_autofree char *tags = ls_format_list(json_object_get(visible, "tags"), ", ");
    const char *const shown[] = { ls_json_text(visible, "title"), ls_json_text(visible, "summary"),
                                  ls_json_text(visible, "description"), tags };
    for (size_t i = 0; i < G_N_ELEMENTS(shown); i++)
        if (ls_text_or(shown[i], NULL))
            ls_print(DETAIL_INDENT "%s", shown[i]);
}

static void print_token(const json_t *effect)
{
    ls_print("  %s  (%s)", ls_json_text(effect, "name"), ls_json_text(effect, "scope"));
}

static void print_webhook(const json_t *effect)
{
    g_autofree char *types = ls_format_list(json_object_get(effect, "event_types"), ", ");
    ls_print("  %s  (%s)", ls_json_text(effect, "url"), types);
}

static const struct {
    const char *effect;
    const char *heading;
    void (*print)(const json_t *effect);
} sections[] = {
    { "erased", "Forgotten in the backup, so erased here for good:", print_loss },
    { "left_out", "Forgotten here, so left out of what is loaded:", print_loss },
    { "overwritten", "Notes here that the backup replaces:", print_note },
    { "published", "What visitors will see, and do not see now:", print_visible },
    { "announced", "Webhooks that will be sent what happens here:", print_webhook },
    { "granted", "Tokens that gain access here:", print_token },
    { "revoked", "Tokens that stop working here:", print_token },
    { "name_taken",
      "Tokens of the backup that will not work here, since their names are taken:", print_token },
};

void ls_print_effects(const json_t *effects)
{
    for (size_t section = 0; section < G_N_ELEMENTS(sections); section++) {
        for (size_t i = 0, printed = 0; i < json_array_size(effects); i++) {
            const json_t *effect = json_array_get(effects, i);
            if (g_strcmp0(ls_json_text(effect, "effect"), sections[section].effect) != 0)
                continue;
            if (printed++ == 0)
                ls_print("%s", sections[section].heading);
            sections[section].print(effect);
        }
    }
}
