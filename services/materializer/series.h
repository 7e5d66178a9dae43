/* The tables that have a row for each instant. */
#pragma once

#include "common/db.h"

/* Gives each of @events that belongs to a series its row, unless a later event has that instant. */
bool ls_series_store(LsDb *db, const GPtrArray *events, GError **error);
