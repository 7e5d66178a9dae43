/* The parts of a day that come from the library, from todos and from the log itself. */
#pragma once

#include "query/days/source.h"

extern const LsDaySource ls_reading_days;
extern const LsDaySource ls_highlight_days;
extern const LsDaySource ls_library_days;
extern const LsDaySource ls_todo_days;
extern const LsDaySource ls_import_days;
extern const LsDaySource ls_other_days;
