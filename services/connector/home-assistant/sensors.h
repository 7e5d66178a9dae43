/* Which of Home Assistant's entities are read, and under what names. */
#pragma once

#include "common/json.h"

typedef struct {
    char *entity;
    char *location;
    char *humidity; /* entities, or NULL */
    char *battery;
    gint64 changed_at; /* by Home Assistant's clock; LS_TIME_NONE if it has no such entity */
} LsSensor;

/* The LsSensors that @choice, a valid LIFESTREAM_HA_SENSORS, picks from @states, the answer of /api/states.
 * If it names entities that are not there, @complaint says which; otherwise that is NULL. */
GPtrArray *ls_sensors_choose(const char *choice, const json_t *states, char **complaint);
