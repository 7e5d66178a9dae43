/* A listen: one track, played from one instant. Its subject is the track, so a repeat falls on the same row
 * of the series, and two tracks in one second do not. */
#pragma once

#include "common/event.h"

#define LS_LISTEN_MAX_NAME_BYTES 1000

extern const LsEventType ls_listen_recorded;
extern const LsEventType ls_listen_withdrawn;

/* These ignore letter case, the amount of white space, and how Unicode spells a letter. Ids are stored, so
 * that may never change. */
char *ls_artist_id(const char *artist);
char *ls_track_id(const char *artist, const char *track);
