#include "subjects/place/owntracks.h"

#include "common/error.h"
#include "common/json.h"
#include "common/text.h"
#include "subjects/place/events.h"

#include <math.h>
#include <string.h>

#define DAY_SECONDS 86400

bool ls_owntracks_is(const json_t *message, const char *type)
{
    return g_strcmp0(ls_json_text(message, "_type"), type) == 0;
}

/* NAN if there is none. Some senders quote their numbers. */
static double number(const json_t *message, const char *key)
{
    const char *text = ls_json_text(message, key);
    char *end = NULL;
    double quoted = ls_is_empty(text) ? NAN : g_ascii_strtod(text, &end);
    if (end)
        return *end ? NAN : quoted;
    const json_t *value = json_object_get(message, key);
    return json_is_number(value) ? json_number_value(value) : NAN;
}

/* A topic is owntracks/USER/DEVICE, and the tid is two letters for the map. */
static char *name_device(const json_t *message, const char *device, const LsDraft *draft)
{
    const char *slash = strrchr(ls_text_or(ls_json_text(message, "topic"), ""), '/');
    const char *own = ls_text_or(slash ? slash + 1 : NULL, ls_json_text(message, "tid"));
    char *name =
        g_utf8_make_valid(ls_text_or(device, ls_text_or(own, ls_text_or(draft->token, "phone"))), -1);
    name[ls_text_fit(name, LS_DEVICE_MAX_BYTES)] = '\0';
    return name;
}

LsEvent *ls_owntracks_event(const json_t *message, const char *device, const LsDraft *draft, GError **error)
{
    double seconds = number(message, "tst");
    if (!(seconds > 0 && seconds < (double)g_get_real_time() / G_USEC_PER_SEC + DAY_SECONDS)) {
        ls_fail(error, LS_ERROR_INVALID, "tst: must be seconds since 1970, and not in the future");
        return NULL;
    }
    const LsFix fix = {
        .time = (gint64)seconds * G_USEC_PER_SEC,
        .spot = { number(message, "lat"), number(message, "lon") },
        .accuracy = number(message, "acc"),
    };
    g_autofree char *name = name_device(message, device, draft);
    return ls_location_event(*draft, name, &fix, number(message, "alt"), error);
}
