/* Appointments, as the API shows them. */
#pragma once

#include "query/page.h"

/* Texts may be NULL, and times LS_TIME_NONE. */
typedef struct {
    gint64 since;       /* they last until after this, */
    gint64 until;       /* and start before this */
    const char *zone;   /* for those that have none; UTC by default */
    const char *words;  /* in the title, location or description */
    const char *series; /* the subject id of another occurrence of the same event */
} LsAppointmentFilter;

/* The earliest first; with .until and without .since, the latest first. */
json_t *ls_appointments_list(LsDb *db, const LsAppointmentFilter *filter, const LsPaging *paging,
                             GError **error);

json_t *ls_appointments_get(LsDb *db, const char *subject_id, GError **error);
