/* The calendars in LIFESTREAM_CALENDARS. Each is a source, named by its place in that list. */
#pragma once

#include "services/connector/source.h"

/* Adds an LsSource for each. They are never freed. */
void ls_calendar_sources_add(GPtrArray *sources);
