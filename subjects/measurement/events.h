/* The type of any sensor's events. */
#pragma once

#include "common/event.h"

extern const LsEventType ls_measurement_recorded;
