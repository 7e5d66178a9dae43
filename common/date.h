/* Dates as programs, spreadsheets and people write them. */
#pragma once

#include "common/clock.h"

/* Of 15/01/2024 and 1/15/2024. They are bits, so that a column's dates can be added up. */
typedef enum {
    LS_ORDER_UNKNOWN = 0,
    LS_DAY_FIRST = 1,
    LS_MONTH_FIRST = 2,
} LsDateOrder;

typedef enum {
    LS_DATE_READ,
    LS_DATE_UNSET, /* a program's way to say that it has none */
    LS_DATE_AMBIGUOUS,
    LS_DATE_ROUNDED,
    LS_DATE_UNREADABLE,
} LsDateOutcome;

typedef struct {
    LsDateOutcome outcome;
    gint64 time;
    LsDateOrder proves; /* set if it can be read in that order alone */
} LsDate;

/* @order is heeded only where both would do. A time with no zone is UTC. */
LsDate ls_date_read(const char *text, LsDateOrder order);

/* The number, from 1 for January or Monday, of the English name in lower case that @word is, or abbreviates
 * to three letters or more; or 0. */
int ls_month_named(const char *word);
int ls_weekday_named(const char *word);
