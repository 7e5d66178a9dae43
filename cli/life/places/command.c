/* lifestream places */
#include "cli/action.h"
#include "cli/client.h"
#include "cli/import-files.h"
#include "cli/print.h"
#include "cli/short-id.h"
#include "common/clock.h"
#include "common/error.h"
#include "common/text.h"
#include "common/when.h"
#include "subjects/place/spot.h"

#include <string.h>

static struct {
    char *since;
    char *until;
    char *device;
    double radius;
} options;

static void print_place(const json_t *place)
{
    ls_print("%s  (within %.0f m of %.5f, %.5f; %s)", ls_json_text(place, "name"),
             ls_json_number(place, "radius"), ls_json_number(place, "latitude"),
             ls_json_number(place, "longitude"), ls_short_id(ls_json_text(place, "subject_id")).text);
}

static bool list_places(const LsArguments *arguments, GError **error)
{
    int count = ls_client_each("/v1/places", 0, arguments->json ? ls_print_json : print_place, error);
    if (count == 0 && !arguments->json)
        ls_print("No place has a name yet. `lifestream places stays` lists where you were.");
    return count >= 0;
}

static void print_leg(const json_t *leg)
{
    g_autofree char *since = ls_format_time(ls_json_text(leg, "since"), "%F %R");
    g_autofree char *until = ls_format_time(ls_json_text(leg, "until"), "%F %R");
    size_t date = strlen("2026-03-01 ");
    g_autofree char *what = json_object_get(leg, "metres") ? ls_distance_text(ls_json_number(leg, "metres"))
                            : ls_json_text(leg, "name")
                                ? g_strconcat("At ", ls_json_text(leg, "name"), NULL)
                                : g_strdup_printf("At %.5f, %.5f", ls_json_number(leg, "latitude"),
                                                  ls_json_number(leg, "longitude"));
    ls_print("%s to %-16s  %s", since, strncmp(since, until, date) == 0 ? until + date : until, what);
}

static bool list_stays(const LsArguments *arguments, GError **error)
{
    g_autoptr(GString) path = g_string_new("/v1/stays");
    if (!ls_path_add_time(path, "since", options.since, error) ||
        !ls_path_add_time(path, "until", options.until, error))
        return false;
    int count = ls_client_each(path->str, 0, arguments->json ? ls_print_json : print_leg, error);
    if (count == 0 && !arguments->json)
        ls_print("There are no stays or journeys in %s.",
                 options.since || options.until ? "that time"
                                                : "the last 24 hours; --since looks further back");
    return count >= 0;
}

/* The spot of the stay at @when, which is as exact as a listing: it stands for its whole minute. */
static json_t *find_stay(const char *when, GError **error)
{
    gint64 time;
    if (!ls_when_parse(when, &time, error))
        return NULL;
    /* A stay that goes on ends at the server's now, which may be before ours. */
    if (ABS(g_get_real_time() - time) < G_TIME_SPAN_SECOND)
        time -= G_TIME_SPAN_MINUTE;
    g_autoptr(GString) path = g_string_new("/v1/stays");
    ls_path_add(path, "since", ls_time_format(time).text);
    ls_path_add(path, "until", ls_time_format(time + G_TIME_SPAN_MINUTE).text);
    g_autoptr(json_t) page = ls_client_call("GET", path->str, NULL, error);
    const json_t *legs = json_object_get(page, "items");
    for (size_t i = 0; i < json_array_size(legs); i++) {
        const json_t *leg = json_array_get(legs, i);
        if (json_object_get(leg, "latitude"))
            return json_pack("{s:f, s:f}", "latitude", ls_json_number(leg, "latitude"), "longitude",
                             ls_json_number(leg, "longitude"));
    }
    if (page)
        ls_fail(error, LS_ERROR_NOT_FOUND,
                "there is no stay at that time; `lifestream places stays` lists them");
    return NULL;
}

static char *find_place(const char *name, GError **error)
{
    g_autoptr(json_t) page = ls_client_call("GET", "/v1/places", NULL, error);
    const json_t *places = json_object_get(page, "items");
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    g_autofree char *sought = g_utf8_casefold(valid, -1);
    const char *found = NULL;
    int count = 0;
    for (size_t i = 0; i < json_array_size(places); i++) {
        const char *id = ls_json_text(json_array_get(places, i), "subject_id");
        g_autofree char *folded = g_utf8_casefold(ls_json_text(json_array_get(places, i), "name"), -1);
        if (g_str_equal(id, name) || g_str_equal(folded, sought)) {
            found = id;
            count++;
        }
    }
    if (page && count == 0 && ls_is_short_id(valid))
        return ls_id_expand("place:", valid, error);
    if (page && count == 0)
        ls_fail(error, LS_ERROR_NOT_FOUND, "no place is called %s", valid);
    else if (count > 1)
        ls_fail(error, LS_ERROR_INVALID,
                "%d places are called %s; give the id that `lifestream places` shows", count, valid);
    return count == 1 ? g_strdup(found) : NULL;
}

/* Takes @body. */
static bool send_name(const LsArguments *arguments, const char *method, const char *path, json_t *body,
                      GError **error)
{
    g_autofree char *name = g_utf8_make_valid(arguments->words[2], -1);
    json_object_set_new(body, "name", json_string(name));
    if (options.radius != 0)
        json_object_set_new(body, "radius", json_real(options.radius));
    g_autoptr(json_t) receipt = ls_client_call(method, path, body, error);
    if (receipt)
        ls_print_answer(arguments->json, receipt, "Every stay there is now at %s", name);
    return receipt != NULL;
}

static bool name_stay(const LsArguments *arguments, GError **error)
{
    json_t *spot = find_stay(arguments->words[1], error);
    return spot && send_name(arguments, "POST", "/v1/places", spot, error);
}

static bool rename_place(const LsArguments *arguments, GError **error)
{
    g_autofree char *id = find_place(arguments->words[1], error);
    g_autoptr(GString) path = id ? ls_path_new("/v1/places/", id, "") : NULL;
    return path && send_name(arguments, "PATCH", path->str, json_object(), error);
}

static bool unname_place(const LsArguments *arguments, GError **error)
{
    g_autofree char *id = find_place(arguments->words[1], error);
    g_autoptr(GString) path = id ? ls_path_new("/v1/places/", id, "") : NULL;
    g_autoptr(json_t) answer = path ? ls_client_call("DELETE", path->str, NULL, error) : NULL;
    if (answer)
        ls_print_answer(arguments->json, answer, "The place has no name now; its stays remain");
    return answer != NULL;
}

static void print_report(const char *name, const json_t *report)
{
    g_autofree char *first = ls_format_time(ls_json_text(report, "first_at"), "%F %R");
    g_autofree char *last = ls_format_time(ls_json_text(report, "last_at"), "%F %R");
    int points = (int)ls_json_int(report, "points");
    ls_print("%s: %d point%s from %s to %s, %d new", name, points, points == 1 ? "" : "s", first, last,
             (int)ls_json_int(report, "new"));
    if (ls_json_int(report, "skipped") > 0)
        ls_print("  skipped %d without a time or a position", (int)ls_json_int(report, "skipped"));
    if (ls_json_int(report, "broken_line") > 0)
        ls_print("  the file breaks off at line %d; the points before that were read",
                 (int)ls_json_int(report, "broken_line"));
}

static json_t *upload(const char *file, const char *name, GError **error)
{
    g_autoptr(GString) path = g_string_new("/v1/places/import");
    ls_path_add(path, "device", options.device);
    return ls_client_upload(path->str, file, error);
}

static bool import_files(const LsArguments *arguments, GError **error)
{
    return ls_import_files(arguments, (LsFileImport){ upload, print_report });
}

static bool list_either(const LsArguments *arguments, GError **error)
{
    return options.since || options.until ? list_stays(arguments, error) : list_places(arguments, error);
}

static const LsAction actions[] = {
    { "list", "", 0, 0, list_either, "List the places that have a name" },
    { "stays", "", 0, 0, list_stays, "List where you stayed" },
    { "name", "WHEN NAME", 2, 2, name_stay, "Name the place where you were then" },
    { "rename", "OLD NEW", 2, 2, rename_place, "Rename a place, given by its name or its id" },
    { "unname", "NAME", 1, 1, unname_place, "Take a place's name away" },
    { "import", "FILE...", 1, G_MAXINT, import_files, "Import GPX files" },
    { 0 },
};

int ls_verb_places(int argc, char **argv)
{
    const GOptionEntry entries[] = {
        { "since", 0, 0, G_OPTION_ARG_STRING, &options.since,
          "stays: from this time, such as \"last tuesday\"", "WHEN" },
        { "until", 0, 0, G_OPTION_ARG_STRING, &options.until, "stays: before this time", "WHEN" },
        { "radius", 0, 0, G_OPTION_ARG_DOUBLE, &options.radius,
          "name, rename: how far the place reaches (120)", "METRES" },
        { "device", 0, 0, G_OPTION_ARG_STRING, &options.device, "import: what recorded the files (gpx)",
          "NAME" },
        G_OPTION_ENTRY_NULL,
    };
    return ls_action_run(argc, argv, entries, actions);
}
