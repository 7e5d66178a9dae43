#include "services/fetcher/feeds/saving.h"

#include "common/id.h"
#include "services/fetcher/feeds/send.h"
#include "subjects/feed/events.h"

enum {
    SUBJECT_ID,
    FOUND_ID,
    LATEST_STAMP,
    FEED_ID,
    URL,
    TITLE,
    TAGS,
    TRASHED
};

static bool at_work;

static void on_sent(bool in_ledger, void *unused)
{
    at_work = false;
}

static void add_events(const PGresult *rows, int row, GPtrArray *links, GPtrArray *verdicts)
{
    const char *found_id = ls_db_text(rows, row, FOUND_ID);
    LsUuid link_id = ls_uuid_derive(found_id, "link", NULL);
    LsUuid verdict_id = ls_uuid_derive(found_id, "verdict", NULL);
    gint64 now = ls_time_stamp();
    LsDraft draft = { .id = link_id.text,
                      .source = LS_FEEDS_SOURCE,
                      .correlation_id = found_id,
                      .causation_id = found_id,
                      .received_at = MAX(now, ls_db_time(rows, row, LATEST_STAMP) + 1) };
    g_auto(GStrv) tags = ls_db_strings(rows, row, TAGS);
    /* A save would take the link out of the trash, where the user has put it. */
    LsEvent *link =
        ls_db_bool(rows, row, TRASHED)
            ? NULL
            : ls_feed_item_link(draft, found_id, ls_db_text(rows, row, FEED_ID), ls_db_text(rows, row, URL),
                                ls_db_text(rows, row, TITLE), tags, NULL);
    if (link)
        g_ptr_array_add(links, link);
    draft.type = link ? &ls_feed_item_saved : &ls_feed_item_dismissed;
    draft.id = verdict_id.text;
    draft.subject_id = ls_db_text(rows, row, SUBJECT_ID);
    g_ptr_array_add(verdicts, ls_event_new(&draft, NULL, NULL));
}

void ls_feeds_save_due(LsService *service, LsDb *db)
{
    g_autoptr(PGresult) rows =
        at_work ? NULL : ls_db_run(db, "services/fetcher/feeds/sql/list-to-save", LS_NO_PARAMS, NULL);
    if (PQntuples(rows) == 0)
        return;
    GPtrArray *links = ls_events_new(), *verdicts = ls_events_new();
    for (int row = 0; row < PQntuples(rows); row++)
        add_events(rows, row, links, verdicts);
    at_work = true;
    ls_feeds_send(service, links, verdicts, on_sent, NULL);
}
