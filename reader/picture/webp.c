#include "reader/picture/formats.h"

#include <webp/demux.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(WebPAnimDecoder, WebPAnimDecoderDelete)

#define LOSSLESS_FORMAT 2

/* The decoder of animations reads a still as one with a single frame. */
bool ls_decode_webp(GBytes *file, LsDecoded *decoded, GError **error)
{
    const WebPData data = { g_bytes_get_data(file, NULL), g_bytes_get_size(file) };
    WebPBitstreamFeatures features;
    if (WebPGetFeatures(data.bytes, data.size, &features) != VP8_STATUS_OK)
        return ls_picture_fail(error, "the WebP is damaged");
    if (!ls_pixels_check_size(features.width, features.height, error))
        return false;
    g_autoptr(WebPAnimDecoder) decoder = WebPAnimDecoderNew(&data, NULL);
    WebPAnimInfo info;
    guint8 *frame = NULL;
    int shown_until = 0;
    if (!decoder || !WebPAnimDecoderGetInfo(decoder, &info) ||
        !WebPAnimDecoderGetNext(decoder, &frame, &shown_until))
        return ls_picture_fail(error, "the WebP is damaged");
    decoded->pixels = ls_pixels_new(info.canvas_width, info.canvas_height);
    memcpy(decoded->pixels.at, frame, ls_pixels_count(&decoded->pixels) * sizeof(LsPixel));
    decoded->lossy = features.format != LOSSLESS_FORMAT;
    return true;
}
