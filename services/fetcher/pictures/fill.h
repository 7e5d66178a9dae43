/* Filling an album: each open slot's picture is downloaded, made fit to keep and stored, and then the
 * thumbnail. */
#pragma once

#include "services/fetcher/pictures/album.h"

/* @asked is the longest pause that a host asked for, or 0. */
typedef void (*LsAlbumFilled)(LsAlbum *album, GTimeSpan asked, void *data);

/* Calls @done later, from the main loop. */
void ls_album_fill(LsAlbum *album, LsLane lane, LsAlbumFilled done, void *data);
