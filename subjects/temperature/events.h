/* The type of a thermometer's events. */
#pragma once

#include "common/event.h"

extern const LsEventType ls_reading_recorded;
