/* A decoded picture, and what can be done to one. */
#pragma once

#include "reader/picture/rendition.h"

typedef struct {
    guint8 red, green, blue, alpha;
} LsPixel;

typedef struct {
    guint width, height;
    LsPixel *at; /* row after row; NULL if there is no picture */
} LsPixels;

typedef struct {
    guint left, top, width, height;
} LsArea;

/* Returns false, having set @error to say what is wrong with the picture. */
bool ls_picture_fail(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Decoders ask this before they or their libraries take any memory for pixels. */
bool ls_pixels_check_size(guint64 width, guint64 height, GError **error);

/* All clear. The size must have passed the check. */
LsPixels ls_pixels_new(guint width, guint height);
void ls_pixels_clear(LsPixels *pixels);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LsPixels, ls_pixels_clear)

static inline size_t ls_pixels_count(const LsPixels *pixels)
{
    return (size_t)pixels->width * pixels->height;
}

/* Makes @area the whole picture, at a size that is no larger than the area's. */
void ls_pixels_shrink(LsPixels *pixels, LsArea area, guint width, guint height);

/* Sets upright what is stored in one of EXIF's eight orientations. */
void ls_pixels_orient(LsPixels *pixels, guint orientation);

/* Puts it on a ground against which it shows, whatever colour the reader's page has. False if it was opaque.
 */
bool ls_pixels_flatten(LsPixels *pixels);
