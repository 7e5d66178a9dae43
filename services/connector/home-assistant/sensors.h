/* Which of Home Assistant's entities are read, and under what names. */
#pragma once

#include "common/json.h"

typedef struct {
    char *entity;
    char *location;
    char *humidity; /* entities, or NULL */
    char *battery;
    char *quantity;    /* if the settings give one, and otherwise NULL */
    gint64 changed_at; /* by Home Assistant's clock; LS_TIME_NONE if there is nothing to read */
    bool is_named;     /* by the settings, and not just taken in by * */
    bool is_thermometer;
    bool is_silent; /* it is unavailable or unknown just now */
} LsSensor;

/* The LsSensors that @choice, a valid LIFESTREAM_HA_SENSORS, picks from @states, the answer of /api/states.
 * A sentence is added to @complaints for each named entity that cannot be used. */
GPtrArray *ls_sensors_choose(const char *choice, const json_t *states, GString *complaints);

/* What @state is a measurement of; NULL if it is a thermometer's reading. */
const char *ls_sensor_quantity(const LsSensor *sensor, const json_t *state);

/* Adds a sentence. */
void ls_complain(GString *complaints, const char *format, ...) G_GNUC_PRINTF(2, 3);
