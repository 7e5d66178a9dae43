/* Asks for a check when one is due. The request's id follows from the last check's, so that several copies of
 * the fetcher make one between them. */
#include "common/config.h"
#include "common/db.h"
#include "common/id.h"
#include "common/loop.h"
#include "services/fetcher/check.h"
#include "subjects/check/check.h"
#include "subjects/task/events.h"

enum {
    LOOK_EVERY_MS = 60 * 60 * 1000,
    LOOK_AGAIN_MS = 1000, /* while the database is away or behind */
};

static void on_published(const GError *error, void *request)
{
    ls_event_unref(request);
}

static void request_check(LsService *service, const char *last, gint64 links)
{
    /* With the day in it, a check that was forgotten does not stand in the way for good. */
    LsUuid id = ls_uuid_derive("check", last, ls_db_number(g_get_real_time() / G_TIME_SPAN_DAY).text, NULL);
    g_autofree char *subject_id = g_strconcat(LS_CHECK_PREFIX, id.text, NULL);
    g_autofree char *source = g_strconcat(LS_AGENT_PREFIX, ls_service_name(service), NULL);
    Ls__CheckRequested requested = LS__CHECK_REQUESTED__INIT;
    requested.all = requested.scheduled = true;
    requested.links = (guint32)links;
    const LsDraft draft = { &ls_check_requested, .id = id.text, .subject_id = subject_id, .source = source,
                            .lane = LS_LANE_BULK };
    LsEvent *request = ls_event_new(&draft, &requested.base, NULL);
    ls_stream_publish(ls_service_stream(service), request, on_published, request);
}

static void look(void *service)
{
    g_autoptr(LsDb) db = ls_db_new(LS_DB_READ_ONLY);
    g_autoptr(PGresult) due = ls_service_check_ready(service, NULL)
                                  ? ls_db_run(db, "services/fetcher/sql/check-is-due",
                                              LS_PARAMS(ls_setting("LIFESTREAM_CHECK_DAYS")), NULL)
                                  : NULL;
    bool known = PQntuples(due) > 0;
    if (known && ls_db_bool(due, 0, 0))
        request_check(service, ls_db_text(due, 0, 1), ls_db_int(due, 0, 2));
    ls_loop_later(known ? LOOK_EVERY_MS : LOOK_AGAIN_MS, look, service);
}

void ls_check_schedule_start(LsService *service)
{
    if (ls_setting_number("LIFESTREAM_CHECK_DAYS") > 0)
        ls_loop_later(0, look, service);
}
