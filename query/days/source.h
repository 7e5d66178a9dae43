/* How a source of the user's life takes part in a day, a week, a month and a year. It says everything in
 * words, so the app and the command show it with no code of their own. A new source is a row in
 * query/day-sources.c. */
#pragma once

#include "common/db.h"
#include "common/json.h"
#include "query/days/period.h"

/* One line of a diary, read as "09:30  Saved  Ten uses for moss". Texts are copied, and may be NULL. */
typedef struct {
    const char *kind; /* for programs: "save", "listens", "stay" */
    const char *subject_id;
    gint64 occurred_at; /* before the day, if it began on an earlier one */
    gint64 ended_at;    /* 0 for what takes no time */
    bool all_day;

    const char *icon;   /* one of web/core/icons.js */
    const char *verb;   /* "Saved", "Listened to", "At" */
    const char *title;  /* the thing's own name, or "14 tracks" */
    const char *detail; /* a quiet second line */
    const char *quote;  /* someone else's words */
    const char *note;   /* the user's words */
    const char *path;   /* where the title leads in the app */

    /* If it is a run: how many things it stands for, and those of them that show when it is unfolded, as an
     * array of ls_day_item(). The array is taken. */
    guint count;
    json_t *parts;
} LsDayItem;

json_t *ls_day_item(const LsDayItem *item);

/* A part of a digest, such as "312 tracks" above the five artists that were heard most. */
typedef struct {
    const char *kind;
    const char *icon;
    const char *title;
    const char *path; /* may be NULL */
} LsDaySection;

/* Adds a section to @page, and lends its list of entries. */
json_t *ls_day_add_section(json_t *page, const LsDaySection *section);

/* @detail and @path may be NULL. */
void ls_day_add_entry(json_t *entries, const char *title, const char *detail, const char *path);

/* Adds to a day, in any order. */
void ls_day_add_item(json_t *page, const LsDayItem *item);

/* What lasts all day first, and the rest by time. */
void ls_day_sort_items(json_t *items);

/* "1 track", "1,204 tracks" */
char *ls_day_amount(gint64 count, const char *one, const char *many);

/* Each function is optional, and has about 5 ms. @page is the answer, an object. Beside items and sections, a
 * source may add to its array "series", or set a key of its own for web/timeline/drawings.js to draw. */
typedef struct {
    /* One day. */
    bool (*tell)(LsDb *db, const LsPeriod *day, json_t *page, GError **error);
    /* A week or a month. */
    bool (*digest)(LsDb *db, const LsPeriod *period, json_t *page, GError **error);

    /* For the calendar of activity: the name of a statement that is given LsPeriod.bounds_text, for up to 366
     * days, and returns rows of a day's number from 1 and of how many things it had. Days without any may be
     * left out. */
    const char *count;
    const char *one, *many; /* what is counted: "track", "tracks" */
    guint per_deed;         /* how many of them make a day as busy as one save does; 0 for 1 */
    /* In place of .count, if its statement needs more parameters. */
    PGresult *(*count_by)(LsDb *db, const LsPeriod *period, GError **error);
    guint most; /* if the counting of a day stops at some number */
} LsDaySource;

/* Ended by NULL. Sections show in this order. */
extern const LsDaySource *const ls_day_sources[];
