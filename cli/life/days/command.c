/* lifestream day */
#include "cli/client.h"
#include "cli/life/days/print.h"
#include "cli/print.h"
#include "common/period-name.h"

static json_t *get_period(const char *name, const char *suffix, GError **error)
{
    g_autoptr(GString) path = ls_path_new("/v1/days/", name, suffix);
    ls_path_add_zone(path);
    return ls_client_call("GET", path->str, NULL, error);
}

static json_t *get_periods(const char *name, bool earlier, GError **error)
{
    if (!earlier)
        return json_pack("[o]", get_period(name, "", error));
    g_autoptr(json_t) days = json_array();
    for (g_autofree char *date = g_strdup(name); date;) {
        g_autoptr(json_t) page = get_period(date, "/earlier", error);
        if (!page)
            return NULL;
        json_array_extend(days, json_object_get(page, "items"));
        g_free(date);
        date = g_strdup(ls_json_text(page, "next"));
    }
    return g_steal_pointer(&days);
}

int ls_verb_day(int argc, char **argv)
{
    gboolean unfolded = FALSE;
    gboolean earlier = FALSE;
    const GOptionEntry options[] = {
        { "all", 'a', 0, G_OPTION_ARG_NONE, &unfolded, "List what each run is made of", NULL },
        { "on-this-day", 0, 0, G_OPTION_ARG_NONE, &earlier, "Show the same date in earlier years", NULL },
        G_OPTION_ENTRY_NULL,
    };
    const LsArguments *arguments = ls_command_parse(argc, argv, options);
    g_autoptr(GString) when = g_string_new(arguments->count > 0 ? arguments->words[0] : "today");
    for (int i = 1; i < arguments->count; i++)
        g_string_append_printf(when, " %s", arguments->words[i]);

    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autoptr(GError) error = NULL;
    g_autofree char *name = ls_period_named(when->str, now, &error);
    if (!name)
        return ls_command_misuse("%s", error->message);
    g_autoptr(json_t) periods = ls_client_open(arguments, &error) ? get_periods(name, earlier, &error) : NULL;
    if (!periods)
        return ls_command_fail(error);
    size_t i;
    const json_t *period;
    json_array_foreach (periods, i, period) {
        if (arguments->json) {
            ls_print_json(period);
            continue;
        }
        if (i > 0)
            ls_print("%s", "");
        ls_print_period(period, unfolded);
    }
    if (i == 0 && !arguments->json)
        ls_print("No earlier year has anything on this day.");
    return LS_EXIT_OK;
}
