/* One state of an entity, as /api/states and the history give it. */
#pragma once

#include "common/json.h"

/* "" if it has none. */
const char *ls_state_attribute(const json_t *state, const char *name);

/* A state is text: "unavailable", "unknown", "" and "nan" are no numbers, and neither is "0x10". */
bool ls_state_number(const json_t *state, double *number);

/* Whether it is in °C, °F or K, and of no other device class than temperature. The unit is the user's choice,
 * which may change from one state to the next. */
bool ls_state_is_temperature(const json_t *state);

/* @number, which such a state has, in °C. */
double ls_state_celsius(const json_t *state, double number);
