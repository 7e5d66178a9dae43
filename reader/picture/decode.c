/* A picture is known by its bytes: sites give pictures wrong types and names, and pages a picture's. */
#include "reader/picture/formats.h"

#define SVG_ROOT_WITHIN 4096

static bool is_svg(GBytes *file)
{
    size_t length = 0;
    const char *bytes = g_bytes_get_data(file, &length);
    g_autofree char *start = length > 0 ? g_ascii_strdown(bytes, (gssize)MIN(length, SVG_ROOT_WITHIN)) : NULL;
    return start && strstr(start, "<svg") && !strstr(start, "<html") && !strstr(start, "<!doctype html");
}

bool ls_decode(GBytes *file, LsDecoded *decoded, GError **error)
{
    const char *type = ls_rendition_media_type(file);
    if (g_strcmp0(type, "image/jpeg") == 0)
        return ls_decode_jpeg(file, decoded, error);
    if (g_strcmp0(type, "image/png") == 0)
        return ls_decode_png(file, decoded, error);
    if (g_strcmp0(type, "image/gif") == 0)
        return ls_decode_gif(file, decoded, error);
    if (LS_BYTES_HAVE(file, 0, "RIFF") && LS_BYTES_HAVE(file, 8, "WEBP"))
        return ls_decode_webp(file, decoded, error);
    if (LS_BYTES_HAVE(file, 4, "ftypavif") || LS_BYTES_HAVE(file, 4, "ftypavis"))
        return ls_decode_avif(file, decoded, error);
    if (LS_BYTES_HAVE(file, 0, "\0\0\1\0"))
        return ls_decode_ico(file, decoded, error);
    if (is_svg(file))
        return ls_decode_svg(file, decoded, error);
    return ls_picture_fail(error, "it is not a JPEG, PNG, GIF, WebP, AVIF, ICO or SVG picture");
}
