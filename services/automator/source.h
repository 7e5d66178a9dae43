/* The source of every event that the automator makes. */
#pragma once

#include "subjects/task/events.h"

#define LS_AUTOMATOR_SOURCE LS_AGENT_PREFIX "automator"
