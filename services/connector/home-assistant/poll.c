/* Home Assistant's history, read a sensor and a day at a time from the last change seen. Our clock does not
 * move that place on, because a change reaches the history some seconds after it happened. It only holds it
 * back: from a place in the future, all that happens until then would be passed over. */
#include "common/config.h"
#include "common/error.h"
#include "common/id.h"
#include "common/text.h"
#include "services/connector/home-assistant/readings.h"
#include "services/connector/past.h"
#include "services/connector/source.h"
#include "subjects/measurement/events.h"
#include "subjects/measurement/sensor.h"
#include "subjects/temperature/events.h"

#define WINDOW G_TIME_SPAN_DAY
/* What happened this long before a sensor's latest change is in the history, or never will be. */
#define SETTLED (10 * G_TIME_SPAN_MINUTE)
#define EVENTS_PER_ROUND 2000

/* How far each sensor has been read. This may be past its last reading, over changes that were none. */
static json_t *places;
/* When each sensor that the ledger did not know was first polled. Its past may take many rounds. */
static json_t *met;
/* For each named entity that has been looked into, whether the history has anything of it. */
static json_t *recorded;

static json_t *expect_array(json_t *answer, GError **error)
{
    if (!answer || json_is_array(answer))
        return answer;
    json_decref(answer);
    ls_fail(error, LS_ERROR_FAILED, "the answer is not Home Assistant's; check LIFESTREAM_HA_URL");
    return NULL;
}

static GPtrArray *get_sensors(LsRemote *remote, GString *complaints, GError **error)
{
    g_autoptr(json_t) states = expect_array(ls_remote_get(remote, "/api/states", NULL, error), error);
    return states ? ls_sensors_choose(ls_setting("LIFESTREAM_HA_SENSORS"), states, complaints) : NULL;
}

/* Unless told not to, Home Assistant begins with the state that held at @start, as if it had changed then.
 * That suits a companion, but would be a reading that nobody measured. Both ends are exclusive, so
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
    g_autoptr(json_t) own = get_history(round->remote, sensor->entity, *place, false, error);
    if (json_array_size(own) == 0)
        return own != NULL;
    g_autoptr(json_t) humidity = get_history(round->remote, sensor->humidity, *place, true, error);
    g_autoptr(json_t) battery =
        humidity ? get_history(round->remote, sensor->battery, *place, true, error) : NULL;
    if (battery)
        *place = ls_readings_add(round->events, sensor, &(LsHistory){ own, humidity, battery }, *place,
                                 g_get_real_time());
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

/* The recorder can be told to leave an entity out, and the history is then just empty. */
static bool look_into(LsRemote *remote, const LsSensor *sensor, GError **error)
{
    gint64 start = MIN(sensor->changed_at, g_get_real_time()) - G_TIME_SPAN_HOUR;
    g_autoptr(json_t) history = get_history(remote, sensor->entity, start, true, error);
    if (history)
        json_object_set_new(recorded, sensor->entity, json_boolean(json_array_size(history) > 0));
    return history != NULL;
}

static void complain_of_history(const LsSensor *sensor, GString *complaints)
{
    if (json_is_false(json_object_get(recorded, sensor->entity)))
        ls_complain(complaints, "%s is not in the history: the recorder excludes it, or keeps nothing so old",
                    sensor->entity);
}

static void complain_of_silence(const LsSensor *sensor, GString *complaints)
{
    if (sensor->is_named && sensor->is_silent)
        ls_complain(complaints, "%s has no value just now", sensor->entity);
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
    bool is_new = false;
    g_autofree char *known = remembered ? ls_db_time_text(remembered) : NULL;
    const LsEventType *type = sensor->is_thermometer ? &ls_reading_recorded : &ls_measurement_recorded;
    if (!ls_past_place(round->db, "services/connector/sql/sensor-place",
                       LS_PARAMS(subject_id, sensor->entity, type->subject, known), &place, &is_new, error))
        return false;
    if (is_new)
        json_object_set_new(met, key, json_integer(g_get_real_time()));
    guint found = round->events->len;
    bool read = catch_up(round, sensor, &place, error);
    ls_past_import(round->events, found, ls_json_int(met, key));
    json_object_set_new(places, key, json_integer(place));
    if (round->events->len > found)
        json_object_set_new(recorded, sensor->entity, json_true());
    return read && (!sensor->is_named || ls_json_flag(recorded, sensor->entity) ||
                    look_into(round->remote, sensor, error));
}

static bool poll_sensors(LsRound *round, GError **error)
{
    if (!places) {
        places = json_object();
        met = json_object();
        recorded = json_object();
    }
    g_autoptr(GString) complaints = g_string_new(NULL);
    g_autoptr(GPtrArray) sensors = get_sensors(round->remote, complaints, error);
    bool read = sensors != NULL;
    for (guint i = 0; sensors && i < sensors->len; i++) {
        read = read && (round->more || poll_sensor(round, sensors->pdata[i], error));
        complain_of_history(sensors->pdata[i], complaints);
        complain_of_silence(sensors->pdata[i], complaints);
    }
    round->note = complaints->len > 0 ? g_strdup(complaints->str) : NULL;
    return read;
}

static char *check(LsRemote *remote, GError **error)
{
    if (!recorded)
        recorded = json_object();
    g_autoptr(GString) complaints = g_string_new(NULL);
    g_autoptr(GPtrArray) sensors = get_sensors(remote, complaints, error);
    if (!sensors)
        return NULL;
    guint thermometers = 0;
    for (guint i = 0; i < sensors->len; i++) {
        const LsSensor *sensor = sensors->pdata[i];
        thermometers += sensor->is_thermometer;
        if ((i == 0 || sensor->is_named) && sensor->changed_at != LS_TIME_NONE &&
            !look_into(remote, sensor, error)) {
            g_prefix_error(error, "reading the history, which needs that integration: ");
            return NULL;
        }
        if (sensor->is_named)
            complain_of_history(sensor, complaints);
    }
    if (complaints->len > 0 || sensors->len == 0) {
        ls_fail(error, LS_ERROR_NOT_FOUND, "%s", ls_text_or(complaints->str, "it has no temperature sensor"));
        return NULL;
    }
    GString *found = g_string_new(NULL);
    g_string_printf(found, "%u temperature sensor%s", thermometers, thermometers == 1 ? "" : "s");
    if (sensors->len > thermometers)
        g_string_append_printf(found, " and %u more", sensors->len - thermometers);
    for (guint i = 0; i < sensors->len; i++)
        complain_of_silence(sensors->pdata[i], found);
    return g_string_free(found, FALSE);
}

const LsSource ls_home_assistant = {
    LS_HOME_ASSISTANT,
    { "LIFESTREAM_HA_URL", "LIFESTREAM_HA_TOKEN", "LIFESTREAM_HA_CA_FILE" },
    poll_sensors,
    check,
};
