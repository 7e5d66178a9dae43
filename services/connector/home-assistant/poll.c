/* Home Assistant's history, read a sensor and a day at a time from the last change seen. Our clock does not
 * move that place on, because a change reaches the history some seconds after it happened. It only holds it
 * back: from a place in the future, all that happens until then would be passed over. */
#include "common/config.h"
#include "common/error.h"
#include "common/id.h"
#include "services/connector/home-assistant/readings.h"
#include "services/connector/past.h"
#include "services/connector/source.h"
#include "subjects/temperature/events.h"

#define WINDOW G_TIME_SPAN_DAY
/* What happened this long before a sensor's latest change is in the history, or never will be. */
#define SETTLED (10 * G_TIME_SPAN_MINUTE)
#define EVENTS_PER_ROUND 2000

/* How far each sensor has been read. This may be past its last reading, over changes that were none. */
static json_t *places;

static json_t *expect_array(json_t *answer, GError **error)
{
    if (!answer || json_is_array(answer))
        return answer;
    json_decref(answer);
    ls_fail(error, LS_ERROR_FAILED, "the answer is not Home Assistant's; check LIFESTREAM_HA_URL");
    return NULL;
}

static GPtrArray *get_sensors(LsRemote *remote, char **complaint, GError **error)
{
    g_autoptr(json_t) states = expect_array(ls_remote_get(remote, "/api/states", NULL, error), error);
    return states ? ls_sensors_choose(ls_setting("LIFESTREAM_HA_SENSORS"), states, complaint) : NULL;
}

/* Unless told not to, Home Assistant begins with the state that held at @start, as if it had changed then.
 * That suits a companion, but would be a temperature that nobody measured. Both ends are exclusive, so
 * windows overlap. */
static json_t *get_history(LsRemote *remote, const char *entity, gint64 start, bool companion, GError **error)
{
    if (!entity)
        return json_array();
    g_autofree char *path = g_strconcat("/api/history/period/", ls_time_format(start).text, NULL);
    LsTimeText end = ls_time_format(start + WINDOW + G_TIME_SPAN_MINUTE);
    const char *const *query = LS_FIELDS("filter_entity_id", entity, "end_time", end.text,
                                         companion ? "no_attributes" : "skip_initial_state", "1");
    g_autoptr(json_t) lists = expect_array(ls_remote_get(remote, path, query, error), error);
    if (!lists)
        return NULL;
    return json_array_size(lists) > 0 ? json_incref(json_array_get(lists, 0)) : json_array();
}

static bool read_window(LsRound *round, const LsSensor *sensor, gint64 *place, GError **error)
{
    g_autoptr(json_t) temperature = get_history(round->remote, sensor->entity, *place, false, error);
    if (json_array_size(temperature) == 0)
        return temperature != NULL;
    g_autoptr(json_t) humidity = get_history(round->remote, sensor->humidity, *place, true, error);
    g_autoptr(json_t) battery =
        humidity ? get_history(round->remote, sensor->battery, *place, true, error) : NULL;
    if (battery)
        *place = ls_readings_add(round->events, sensor, &(LsHistory){ temperature, humidity, battery },
                                 *place, g_get_real_time());
    return battery != NULL;
}

static bool catch_up(LsRound *round, const LsSensor *sensor, gint64 *place, GError **error)
{
    gint64 now = g_get_real_time();
    gint64 last = MIN(sensor->changed_at, now);
    while (*place < last) {
        round->more = round->events->len >= EVENTS_PER_ROUND;
        if (round->more)
            return true;
        gint64 end = *place + WINDOW;
        if (!read_window(round, sensor, place, error))
            return false;
        *place = MAX(*place, MIN(end, last - SETTLED));
        if (end > last)
            break;
    }
    return true;
}

static bool poll_sensor(LsRound *round, const LsSensor *sensor, GError **error)
{
    g_autofree char *subject_id = ls_sensor_id(sensor->location);
    g_autofree char *key = g_strconcat(sensor->entity, " ", subject_id, NULL);
    gint64 remembered = ls_json_int(places, key);
    if (remembered > g_get_real_time())
        remembered = 0; /* our own clock has been put back */
    if (sensor->changed_at <= remembered)
        return true;

    /* Another copy may have got further. */
    gint64 place = 0;
    if (!ls_past_place(round->db, "services/connector/sql/sensor-place",
                       LS_PARAMS(subject_id, sensor->entity), &place, error))
        return false;
    place = MAX(place, remembered);
    bool read = catch_up(round, sensor, &place, error);
    json_object_set_new(places, key, json_integer(place));
    return read;
}

static bool poll_sensors(LsRound *round, GError **error)
{
    if (!places)
        places = json_object();
    g_autoptr(GPtrArray) sensors = get_sensors(round->remote, &round->note, error);
    for (guint i = 0; sensors && i < sensors->len && !round->more; i++)
        if (!poll_sensor(round, sensors->pdata[i], error))
            return false;
    return sensors != NULL;
}

static char *check(LsRemote *remote, GError **error)
{
    g_autofree char *complaint = NULL;
    g_autoptr(GPtrArray) sensors = get_sensors(remote, &complaint, error);
    if (!sensors)
        return NULL;
    if (complaint || sensors->len == 0) {
        ls_fail(error, LS_ERROR_NOT_FOUND, "%s", complaint ? complaint : "it has no temperature sensor");
        return NULL;
    }
    const LsSensor *first = sensors->pdata[0];
    g_autoptr(json_t) history = get_history(remote, first->entity, g_get_real_time(), false, error);
    if (!history) {
        g_prefix_error(error, "reading the history, which needs that integration: ");
        return NULL;
    }
    return g_strdup_printf("%u temperature sensor%s", sensors->len, sensors->len == 1 ? "" : "s");
}

const LsSource ls_home_assistant = {
    LS_HOME_ASSISTANT,
    { "LIFESTREAM_HA_URL", "LIFESTREAM_HA_TOKEN", "LIFESTREAM_HA_CA_FILE" },
    poll_sensors,
    check,
};
