/* A recurrence rule, followed within limits. */
#pragma once

#include "reader/calendar/times.h"

#define LS_ICAL_MAX_OCCURRENCES 10000

/* Appends to @walls (gint64) what the clocks of @start's zone show at each occurrence from @since until
 * before @until. @start is the first, whatever the rule says, unless @property is an EXRULE. Takes the work
 * that it did from @budget. Returns NULL, or why it will not. */
const char *ls_ical_rule_expand(struct icalrecurrencetype rule, LsIcalTime start, gint64 since, gint64 until,
                                LsIcalZones *zones, icalproperty *property, GArray *walls, gint64 *budget);
