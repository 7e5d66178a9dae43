#include "subjects/kind.h"
#include "common/text.h"
#include "subjects/listen/listen.h"
#include "subjects/words/searchable.h"

static void measure(const LsEvent *event, LsRow row)
{
    const Ls__ListenRecorded *listen = LS_PAYLOAD(ListenRecorded, event);
    g_autofree char *artist_id = ls_artist_id(listen->artist);
    ls_row_bool(row, "withdrawn", event->type == &ls_listen_withdrawn);
    ls_row_text(row, "artist_id", artist_id);
    ls_row_text(row, "artist", listen->artist);
    ls_row_text(row, "track", listen->track);
    ls_row_text(row, "release", ls_text_or(listen->release, NULL));
    if (listen->duration_ms > 0)
        ls_row_bigint(row, "duration_ms", listen->duration_ms);
    else
        ls_row_bytes(row, "duration_ms", NULL, 0);
    ls_row_text(row, "recording_mbid", ls_text_or(listen->recording_mbid, NULL));
    ls_row_text(row, "client", ls_text_or(listen->client, NULL));
}

/* A track is found once, as it was last heard. */
static LsSearchable *make_searchable(const void *state)
{
    const LsEvent *event = ((const GPtrArray *)state)->pdata[0];
    const Ls__ListenRecorded *listen = LS_PAYLOAD(ListenRecorded, event);
    LsSearchable *searchable = ls_searchable_new(NULL, event->occurred_at, event->received_at);
    char *credit = g_strconcat(listen->artist, *listen->release ? " · " : "", listen->release, NULL);
    g_ptr_array_add(searchable->owned, credit);
    ls_searchable_add(searchable, LS_FIELD_TITLE, listen->track);
    ls_searchable_add(searchable, LS_FIELD_NOTES, credit);
    return searchable;
}

const LsKind ls_listen_kind = {
    .subject = "music",
    .event_types = LS_EVENT_TYPES(&ls_listen_recorded, &ls_listen_withdrawn),
    .found_as = "track",
    .searchable = make_searchable,
    .found_by = "subjects/listen/sql/last-heard",
    .series = "listen_instants",
    .measure = measure,
};
