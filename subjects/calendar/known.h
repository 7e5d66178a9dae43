/* The appointments that the ledger has, as far as comparing them with a calendar needs. */
#pragma once

#include "common/db.h"
#include "subjects/calendar/listing.h"

typedef struct {
    const char *subject_id;
    const char *calendar, *calendar_id, *uid, *occurrence, *title, *starts, *ends, *status, *digest;
    gint64 starts_at;
    gint64 received_at;
    bool repeated;
} LsKnownAppointment;

typedef struct {
    GArray *appointments;  /* LsKnownAppointment, the removed ones too */
    GHashTable *forgotten; /* subject ids, which it owns */
    PGresult *rows;        /* what the strings are in */
} LsKnownAppointments;

LsKnownAppointments ls_known_appointments_new(void);
void ls_known_appointments_clear(LsKnownAppointments *known);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LsKnownAppointments, ls_known_appointments_clear)

bool ls_known_appointments_load(LsKnownAppointments *known, LsDb *db, GError **error);
bool ls_known_appointments_load_forgotten(LsKnownAppointments *known, LsDb *db, GError **error);
