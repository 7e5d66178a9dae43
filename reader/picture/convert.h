/* A stranger's picture in, one that is fit to keep out. No network, stream or database. */
#pragma once

#include "reader/picture/rendition.h"

/* @picture is a file's bytes, or a data: address. The result has no bytes if there is an error. */
LsRendition ls_picture_convert(GBytes *picture, LsPictureUse use, GError **error);
