/* The pictures that one page needs, and what has become of each. No network. */
#pragma once

#include "common/db.h"
#include "common/event-files.h"
#include "subjects/link/pictures.h"

enum {
    LS_ALBUM_MAX_BYTES = 20 << 20, /* as they are kept */
};

/* It is settled once it has a file or a problem. */
typedef struct {
    LsFile file; /* always has its role and its url, and is kept if it has a sha256 */
    const char *problem;
    bool passing;
    bool is_fallback; /* wanted only if the one before it cannot be had */
    GBytes *embedded; /* its data: address, if the page holds it */
} LsSlot;

typedef struct {
    const LsLink *link;
    GPtrArray *slots; /* the icons, the lead picture, and then those of the text */
    GStringChunk *texts;
} LsAlbum;

/* Settles the slots that the link's own events have an answer for: with any file that it ever kept from that
 * address, or a lasting problem that an earlier attempt at the work of @cause met. */
LsAlbum *ls_album_new(const LsLink *link, const LsEvent *cause);
void ls_album_free(LsAlbum *album);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LsAlbum, ls_album_free)

/* Settles those that other links have fetched lately, and with @trust_failures the icons that they could not.
 */
void ls_album_borrow(LsAlbum *album, LsDb *db, bool trust_failures);

/* Holds the files that it has so far, unsettles those that have gone, and finds the embedded pictures.
 * Blocks.
 */
void ls_album_open_files(LsAlbum *album);

LsSlot *ls_album_add(LsAlbum *album, const char *role, const char *url);

/* Both copy what they are given. */
void ls_album_keep(LsAlbum *album, LsSlot *slot, const LsFile *file);
void ls_album_miss(LsAlbum *album, LsSlot *slot, const char *problem, bool passing);

static inline bool ls_slot_is_kept(const LsSlot *slot)
{
    return *slot->file.sha256;
}

static inline bool ls_slot_is_settled(const LsSlot *slot)
{
    return ls_slot_is_kept(slot) || slot->problem;
}

static inline bool ls_slot_is(const LsSlot *slot, const char *role)
{
    return g_str_equal(slot->file.role, role);
}

guint64 ls_album_size(const LsAlbum *album);

/* The file that the thumbnail is to be made from, or NULL. */
const LsFile *ls_album_cover(const LsAlbum *album);

/* Why a picture is worth another try, or NULL. An icon never is: the site's next page will ask for it. */
const char *ls_album_passing_problem(const LsAlbum *album);

/* It points into @album, and its two arrays are the caller's to free. */
Ls__PicturesKept ls_album_report(const LsAlbum *album, bool unfinished);
