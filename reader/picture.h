/* Has strangers' pictures made fit to keep by lifestream-picture-reader, the only program that decodes them.
 * It has a pool of its own, so no page waits for a picture. Use it from the main thread only. */
#pragma once

#include "common/event.h"
#include "reader/picture/rendition.h"

/* @rendition lasts for the call. Without one, @error is LS_ERROR_TRANSIENT if the picture is not to blame. */
typedef void (*LsPictureDone)(const LsRendition *rendition, const GError *error, void *data);

/* Calls @done later. @picture is a file's bytes, or a data: address. */
void ls_picture_read(GBytes *picture, LsPictureUse use, LsLane lane, LsPictureDone done, void *data);

/* Trusts nothing in the child's @answer: whatever it holds, the result is within the limits or an error. */
bool ls_picture_unpack(GBytes *answer, LsRendition *rendition, GError **error);
