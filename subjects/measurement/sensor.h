/* What thermometers and all other sensors have in common. */
#pragma once

#include "common/event.h"

/* The series that a reading.recorded belongs to. */
#define LS_TEMPERATURE "temperature"
#define LS_CELSIUS "°C"

char *ls_sensor_id(const char *name);

/* What people call the sensor: @name, or if that is empty, the name in @subject_id. */
char *ls_sensor_name(const char *name, const char *subject_id);

/* "Kitchen power", also for the power of a sensor that is called kitchen_power. */
char *ls_series_name(const char *sensor, const char *quantity);

/* "21.0 °C", "412.5 W", "48%" */
char *ls_format_measured(double value, const char *unit);

/* "Kitchen power: 412.5 W" */
char *ls_describe_measured(const LsEvent *event, const char *sensor, const char *quantity, double value,
                           const char *unit);
