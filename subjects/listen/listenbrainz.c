#include "subjects/listen/listenbrainz.h"

#include "common/error.h"
#include "common/id.h"
#include "common/json.h"
#include "common/text.h"

/* A device's clock may be set for another zone. A time beyond that is in the wrong unit. */
#define MAX_SECONDS_AHEAD (24 * 3600)

/* The first exports had the track's keys beside the time, and called that "timestamp". */
static const json_t *track_of(const json_t *record)
{
    const json_t *track = json_object_get(record, "track_metadata");
    return track ? track : record;
}

static const json_t *time_of(const json_t *record)
{
    const json_t *time = json_object_get(record, "listened_at");
    return time ? time : json_object_get(record, "timestamp");
}

bool ls_listenbrainz_is_listen(const json_t *record)
{
    return time_of(record) && json_object_get(track_of(record), "artist_name") &&
           json_object_get(track_of(record), "track_name");
}

/* ListenBrainz takes numbers in quotes too. 0 if it is neither. */
static double number_of(const json_t *value)
{
    if (!json_is_string(value))
        return json_number_value(value);
    char *end;
    double number = g_ascii_strtod(json_string_value(value), &end);
    return *end ? 0 : number;
}

static bool read_seconds(const json_t *record, gint64 *seconds, GError **error)
{
    double given = number_of(time_of(record));
    if (!time_of(record))
        return ls_fail(error, LS_ERROR_INVALID, "listened_at: missing");
    if (!(given >= 1))
        return ls_fail(error, LS_ERROR_INVALID, "listened_at: must be the seconds since 1970");
    if (given > (double)g_get_real_time() / G_USEC_PER_SEC + MAX_SECONDS_AHEAD)
        return ls_fail(error, LS_ERROR_INVALID, "listened_at: lies in the future");
    *seconds = (gint64)given;
    return true;
}

/* Never NULL. */
static char *read_name(const json_t *object, const char *key)
{
    const char *name = ls_text_or(ls_json_text(object, key), "");
    while (g_ascii_isspace(*name))
        name++;
    return g_strchomp(ls_text_start(name, LS_LISTEN_MAX_NAME_BYTES));
}

static guint32 read_duration(const json_t *info)
{
    double milliseconds = number_of(json_object_get(info, "duration_ms"));
    if (!(milliseconds > 0))
        milliseconds = 1000 * number_of(json_object_get(info, "duration"));
    return milliseconds > 0 && milliseconds <= G_MAXINT32 ? (guint32)milliseconds : 0;
}

/* An export also has the recording that ListenBrainz matched the names to. */
static const char *read_recording(const json_t *track)
{
    static const char *const parts[] = { "additional_info", "mbid_mapping" };
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        const char *id = ls_json_text(json_object_get(track, parts[i]), "recording_mbid");
        if (id && ls_uuid_parse(id, NULL))
            return id;
    }
    return "";
}

/* Where the music came from says more than which program reported it. */
static char *read_client(const json_t *info)
{
    static const char *const keys[] = { "music_service_name", "media_player", "listening_from",
                                        "submission_client" };
    size_t i = 0;
    while (i + 1 < G_N_ELEMENTS(keys) && ls_is_empty(ls_json_text(info, keys[i])))
        i++;
    return read_name(info, keys[i]);
}

LsEvent *ls_listenbrainz_event(const json_t *record, LsDraft draft, const char *import_id, GError **error)
{
    const json_t *metadata = track_of(record);
    const json_t *info = json_object_get(metadata, "additional_info");
    g_autofree char *artist = read_name(metadata, "artist_name");
    g_autofree char *track = read_name(metadata, "track_name");
    g_autofree char *release = read_name(metadata, "release_name");
    g_autofree char *client = read_client(info);
    gint64 seconds = 0;
    if (!read_seconds(record, &seconds, error))
        return NULL;
    if (!*artist || !*track) {
        ls_fail(error, LS_ERROR_INVALID, "track_metadata.%s_name: missing", *artist ? "track" : "artist");
        return NULL;
    }

    Ls__ListenRecorded listen = LS__LISTEN_RECORDED__INIT;
    listen.artist = artist;
    listen.track = track;
    listen.release = release;
    listen.client = client;
    listen.duration_ms = read_duration(info);
    listen.recording_mbid = (char *)read_recording(metadata);

    gint64 time = seconds * G_USEC_PER_SEC;
    g_autofree char *track_id = ls_track_id(artist, track);
    LsUuid id = ls_uuid_derive("listen", track_id, ls_time_format(time).text, import_id, NULL);
    draft.type = &ls_listen_recorded;
    draft.id = id.text;
    draft.subject_id = track_id;
    draft.occurred_at = &time;
    return ls_event_new(&draft, &listen.base, error);
}
