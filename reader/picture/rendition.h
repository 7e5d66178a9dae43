/* A picture as it is kept. Plain data, so that a process can hold one without linking a decoder. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <string.h>

enum {
    LS_PICTURE_MAX_INPUT = 20 << 20,
    LS_PICTURE_MAX_PIXELS = 50 * 1000 * 1000,
    LS_PICTURE_MAX_SIDE = 30000,
    LS_PICTURE_MAX_OUTPUT = 2 << 20,
};

typedef enum {
    LS_PICTURE_FOR_READING,
    LS_PICTURE_FOR_GALLERY, /* the same, but a photograph is smaller */
    LS_PICTURE_FOR_THUMBNAIL,
    LS_PICTURE_FOR_ICON,
} LsPictureUse;

typedef struct {
    GBytes *bytes; /* JPEG, PNG or GIF, which every e-reader shows */
    guint width;   /* at which to show it; the file may have more pixels */
    guint height;
} LsRendition;

static inline void ls_rendition_clear(LsRendition *rendition)
{
    g_clear_pointer(&rendition->bytes, g_bytes_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LsRendition, ls_rendition_clear)

/* The child is sent one byte, an LsPictureUse, and answers with a problem, or a width, a height and bytes. */
#define LS_RENDITION_ANSWER "(msuuay)"

static inline bool ls_bytes_have(GBytes *bytes, size_t offset, const char *mark, size_t length)
{
    const void *there = g_bytes_get_region(bytes, 1, offset, length);
    return there && memcmp(there, mark, length) == 0;
}

/* @mark is a string literal. */
#define LS_BYTES_HAVE(bytes, offset, mark) ls_bytes_have(bytes, offset, mark, sizeof(mark) - 1)

/* NULL unless @bytes begin as one of the formats that are kept. */
static inline const char *ls_rendition_media_type(GBytes *bytes)
{
    if (LS_BYTES_HAVE(bytes, 0, "\xff\xd8\xff"))
        return "image/jpeg";
    if (LS_BYTES_HAVE(bytes, 0, "\x89PNG\r\n\x1a\n"))
        return "image/png";
    return LS_BYTES_HAVE(bytes, 0, "GIF87a") || LS_BYTES_HAVE(bytes, 0, "GIF89a") ? "image/gif" : NULL;
}
