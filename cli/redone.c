#include "cli/redone.h"

#include "cli/client.h"
#include "cli/print.h"
#include "common/text.h"

static const char *const outcomes[][2] = {
    { "changed", "changed" },
    { "same", "read the same as before" },
    { "held", "held back, since the new text has much less in it" },
    { "failed", "could not be read" },
};

static json_t *tallied;

static void tally(const json_t *event)
{
    const json_t *payload = json_object_get(event, "payload");
    const char *outcome = ls_text_or(ls_json_text(payload, "outcome"), "failed");
    json_object_set_new(tallied, outcome, json_integer(ls_json_int(tallied, outcome) + 1));
    if (g_str_equal(outcome, "failed"))
        json_object_set(tallied, "problem", json_object_get(payload, "problem"));
}

bool ls_redone_count_rereadings(json_t *receipt, GError **error)
{
    g_autoptr(GString) path = g_string_new("/v1/events");
    ls_path_add(path, "correlation_id", ls_json_text(receipt, "correlation_id"));
    ls_path_add(path, "event_type", "extraction.completed");
    for (size_t i = 0; i < G_N_ELEMENTS(outcomes); i++)
        json_object_set_new(receipt, outcomes[i][0], json_integer(0));
    tallied = receipt;
    return ls_client_each(path->str, 0, tally, error) >= 0;
}

void ls_redone_print_rereadings(const json_t *receipt)
{
    for (size_t i = 0; i < G_N_ELEMENTS(outcomes); i++)
        if (ls_json_int(receipt, outcomes[i][0]) > 0)
            ls_print("%6d %s", (int)ls_json_int(receipt, outcomes[i][0]), outcomes[i][1]);
    if (ls_json_text(receipt, "problem"))
        ls_print("       %s%s", ls_json_int(receipt, "failed") > 1 ? "for one: " : "",
                 ls_json_text(receipt, "problem"));
    gint64 lacking = ls_json_int(receipt, "without_source");
    g_autofree char *links = ls_format_links(lacking);
    if (lacking > 0)
        ls_print("%s %s no source; `lifestream redo fetch` gets one while the site is there", links,
                 lacking == 1 ? "has" : "have");
}

void ls_redone_print_held(const json_t *named)
{
    size_t i;
    const json_t *id;
    json_array_foreach (named, i, id) {
        g_autoptr(GString) path = ls_path_new("/v1/links/", json_string_value(id), "");
        g_autoptr(json_t) entry = ls_client_call("GET", path->str, NULL, NULL);
        if (ls_json_text(entry, "held_back"))
            ls_print("%s keeps its copy, since %s; see `lifestream versions %s`", ls_json_text(entry, "url"),
                     ls_json_text(entry, "held_back"), json_string_value(id));
    }
    g_autoptr(json_t) held = named ? NULL : ls_client_call("GET", "/v1/links/count?q=is:held", NULL, NULL);
    g_autofree char *links = ls_format_links(ls_json_int(held, "count"));
    if (ls_json_int(held, "count") > 0)
        ls_print("A new page is held back for %s; `lifestream search is:held` lists them", links);
}
