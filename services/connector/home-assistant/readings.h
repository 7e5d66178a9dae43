/* Rows of Home Assistant's history to readings and measurements. */
#pragma once

#include "common/event.h"
#include "services/connector/home-assistant/sensors.h"

#define LS_HOME_ASSISTANT "home-assistant"

/* Each is an array of states, oldest first. The last two may be NULL. */
typedef struct {
    const json_t *own;
    const json_t *humidity;
    const json_t *battery;
} LsHistory;

/* Adds an event for each number later than @after and no later than @until. Returns the time of the last
 * such change, be it a reading or not, or @after if there is none. */
gint64 ls_readings_add(GPtrArray *events, const LsSensor *sensor, const LsHistory *history, gint64 after,
                       gint64 until);
