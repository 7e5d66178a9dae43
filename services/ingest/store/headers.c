#include "services/ingest/store/headers.h"

#include <string.h>

/* In a sandbox a document has no scripts, and an origin of its own. */
#define NOTHING_ELSE "default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'self'"
#define POLICY "sandbox; " NOTHING_ELSE
/* The browser's player asks for the file again, and needs the session for that. */
#define PLAYER_POLICY "sandbox allow-same-origin; media-src 'self'; " NOTHING_ELSE

static const char *const viewed[] = { "image/avif",      "image/bmp",
                                      "image/gif",       "image/jpeg",
                                      "image/png",       "image/webp",
                                      "image/x-icon",    "image/vnd.microsoft.icon",
                                      "application/pdf", NULL };
static const char *const played[] = { "audio/flac", "audio/mp4", "audio/mpeg", "audio/ogg", "audio/wav",
                                      "video/mp4",  "video/ogg", "video/webm", NULL };
static const char *const texts[] = { "text/plain", "text/markdown", NULL };
/* An <img> shows SVG without its scripts. */
static const char *const saved[] = { "image/svg+xml",   "application/epub+zip", "application/gzip",
                                     "application/zip", "application/zstd",     NULL };

static const char *find(const char *const *types, const char *media_type)
{
    size_t length = strcspn(media_type, "; ");
    while (*types && (strlen(*types) != length || g_ascii_strncasecmp(*types, media_type, length) != 0))
        types++;
    return *types;
}

LsPresentation ls_file_presentation(const char *media_type)
{
    if (find(viewed, media_type))
        return (LsPresentation){ find(viewed, media_type), POLICY, true };
    if (find(played, media_type))
        return (LsPresentation){ find(played, media_type), PLAYER_POLICY, true };
    if (find(texts, media_type))
        return (LsPresentation){ "text/plain; charset=utf-8", POLICY, true };
    const char *known = find(saved, media_type);
    return (LsPresentation){ known ? known : "application/octet-stream", POLICY, false };
}

/* The plain name is for clients that do not read the other, such as `curl -J`. */
char *ls_file_disposition(bool shown, const char *name)
{
    const char *how = shown ? "inline" : "attachment";
    if (!name)
        return g_strdup(how);
    g_autofree char *short_name = g_utf8_substring(name, 0, MIN(g_utf8_strlen(name, -1), 255));
    g_autofree char *escaped = g_uri_escape_string(short_name, NULL, FALSE);
    g_autofree char *plain = g_str_to_ascii(short_name, "C");
    g_strcanon(plain, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS " ()+,-._", '_');
    return g_strdup_printf("%s; filename=\"%s\"; filename*=UTF-8''%s", how, plain, escaped);
}

/* A number too large to hold is as good as the largest. */
static bool read_number(const char **at, guint64 *number)
{
    if (!g_ascii_isdigit(**at))
        return false;
    *number = g_ascii_strtoull(*at, (char **)at, 10);
    return true;
}

LsRangeKind ls_range_read(const char *header, guint64 size, guint64 *start, guint64 *end)
{
    *start = 0;
    *end = size;
    if (!header || g_ascii_strncasecmp(header, "bytes=", strlen("bytes=")) != 0)
        return LS_RANGE_WHOLE;
    const char *at = header + strlen("bytes=");
    guint64 first = 0, last = G_MAXUINT64;
    bool has_first = read_number(&at, &first);
    if (*at++ != '-')
        return LS_RANGE_WHOLE;
    bool has_last = read_number(&at, &last);
    if (*at || (!has_first && !has_last) || last < first)
        return LS_RANGE_WHOLE;
    *start = has_first ? first : size - MIN(last, size);
    *end = has_first && last < size ? last + 1 : size;
    return *start < size ? LS_RANGE_PART : LS_RANGE_OUTSIDE;
}
