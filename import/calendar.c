#include "import/calendar.h"

#include "common/json.h"
#include "common/text.h"
#include "reader/calendar.h"
#include "subjects/calendar/changes.h"

static bool send_all(LsOutbox *outbox, const GPtrArray *events, GError **error)
{
    for (guint i = 0; i < events->len; i++) {
        ls_outbox_add(outbox, ls_event_ref(events->pdata[i]));
        if ((i + 1) % LS_OUTBOX_BATCH == 0 && !ls_outbox_send(outbox, error))
            return false;
    }
    return ls_outbox_send(outbox, error);
}

json_t *ls_import_calendar(LsOutbox *outbox, LsDb *db, GBytes *file, const char *name, GError **error)
{
    gint64 now = g_get_real_time();
    g_autoptr(LsListing) listing = ls_calendar_read(file, ls_calendar_window(now), NULL, error);
    g_auto(LsKnownAppointments) known = ls_known_appointments_new();
    if (!listing || !ls_known_appointments_load(&known, db, error))
        return NULL;
    g_autofree char *file_name = ls_text_start(name, LS_CALENDAR_MAX_LINE);
    if (!*listing->name && file_name)
        listing->name = file_name;

    g_autoptr(GTimeZone) zone = g_time_zone_new_local();
    const LsCalendarNews news = { listing, &known, .draft = ls_outbox_draft(outbox, NULL, NULL), now, zone };
    g_autoptr(GPtrArray) events = ls_events_new();
    LsCalendarTally tally;
    if (!ls_calendar_changes_add(events, &news, &tally, error) || !send_all(outbox, events, error))
        return NULL;
    return json_pack(
        "{s:s?, s:i, s:i, s:i, s:i, s:i, s:o, s:s?}", /* clang-format off */
        "calendar", ls_text_or(listing->name, NULL),
        "new", tally.added,
        "changed", tally.changed,
        "removed", tally.removed,
        "unchanged", tally.unchanged,
        "skipped", listing->unread,
        "warnings", ls_json_from_strings((const char *const *)listing->warnings->pdata, listing->warnings->len),
        "correlation_id", events->len > 0 ? news.draft.correlation_id : NULL); /* clang-format on */
}
