/* Where a searcher keeps its index. Several may share LIFESTREAM_INDEX_DIR, so each locks a numbered folder
 * in it. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    char *index;     /* the path of the one that answers */
    char *successor; /* of the one that is being made to replace it */
    char *lock_path;
    int lock;
} LsFolder;

LsFolder *ls_folder_claim(GError **error);
void ls_folder_release(LsFolder *folder);

/* False once it has been deleted. */
bool ls_folder_is_intact(const LsFolder *folder);

/* Removes the indexes that no searcher holds, since nothing would ever be forgotten from them. */
void ls_folder_sweep(void);
