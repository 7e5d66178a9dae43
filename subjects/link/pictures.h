/* What a link's events say of its pictures. */
#pragma once

#include "subjects/link/link.h"

#define LS_PAGE_MAX_PICTURES 200

#define LS_ROLE_PICTURE "picture"
#define LS_ROLE_ICON "icon"
#define LS_ROLE_THUMBNAIL "thumbnail"

extern const LsEventType ls_pictures_requested;
extern const LsEventType ls_pictures_kept;

/* The last pictures.kept about the page that shows, else the last about any; NULL if there is none. */
const LsEvent *ls_link_pictures(const LsLink *link);

/* These are NULL without such an event. The first two are a file's SHA-256, the third "whole" or "partial".
 */
const char *ls_link_icon(const LsLink *link);
const char *ls_link_thumbnail(const LsLink *link);
const char *ls_link_pictures_outcome(const LsLink *link);

/* [{"url", "reason"}] */
json_t *ls_link_missed_pictures(const LsLink *link);

/* For the row in subjects/tasks.c. */
LsWork ls_link_pictures_work(const void *state);
