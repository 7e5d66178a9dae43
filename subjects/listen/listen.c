#include "subjects/listen/listen.h"

#include "common/event-checks.h"
#include "common/id.h"
#include "common/text.h"

#define ID_DIGITS 16

static void append_key(GString *key, const char *name)
{
    g_autofree char *folded = g_utf8_casefold(name, -1);
    g_autofree char *plain = g_utf8_normalize(folded, -1, G_NORMALIZE_NFKC);
    size_t start = key->len;
    bool after_space = false;
    for (const char *at = plain; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        bool is_space = g_unichar_isspace(c);
        if (!is_space && after_space && key->len > start)
            g_string_append_c(key, ' ');
        if (!is_space)
            g_string_append_unichar(key, c);
        after_space = is_space;
    }
}

static char *id_of(const char *prefix, const GString *key)
{
    return g_strdup_printf("%s%.*s", prefix, ID_DIGITS, ls_digest(key->str, key->len).text);
}

char *ls_artist_id(const char *artist)
{
    g_autoptr(GString) key = g_string_new(NULL);
    append_key(key, artist);
    return id_of("artist:", key);
}

char *ls_track_id(const char *artist, const char *track)
{
    g_autoptr(GString) key = g_string_new(NULL);
    append_key(key, artist);
    append_key(g_string_append_c(key, '\n'), track);
    return id_of("track:", key);
}

static bool check_optional(const char *field, const char *text, GError **error)
{
    return ls_is_empty(text) || ls_check_text(field, text, LS_LISTEN_MAX_NAME_BYTES, error);
}

static bool check_listen(const LsEvent *event, char **subject_id, GError **error)
{
    const Ls__ListenRecorded *listen = LS_PAYLOAD(ListenRecorded, event);
    if (!ls_check_text("artist", listen->artist, LS_LISTEN_MAX_NAME_BYTES, error) ||
        !ls_check_text("track", listen->track, LS_LISTEN_MAX_NAME_BYTES, error) ||
        !check_optional("release", listen->release, error) ||
        !check_optional("client", listen->client, error) ||
        (*listen->recording_mbid && !ls_check_uuid("recording_mbid", listen->recording_mbid, error)))
        return false;
    *subject_id = ls_track_id(listen->artist, listen->track);
    return true;
}

static char *describe_listen(const LsEvent *event)
{
    const Ls__ListenRecorded *listen = LS_PAYLOAD(ListenRecorded, event);
    return g_strdup_printf("%s, by %s", listen->track, listen->artist);
}

const LsEventType ls_listen_recorded = {
    LS_EVENT_TYPE("listen.recorded", "music", listen_recorded, SAVE),
    .check = check_listen,
    .describe = describe_listen,
};

const LsEventType ls_listen_withdrawn = {
    LS_EVENT_TYPE("listen.withdrawn", "music", listen_recorded, FULL),
    .check = check_listen,
    .describe = describe_listen,
};
