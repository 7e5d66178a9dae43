/* The posts of a thread: whose each one is, and how it is set in the copy. */
#pragma once

#include "extract/content/outline.h"
#include "extract/threads/excerpt.h"

typedef struct {
    guint body;            /* the element that holds what was written */
    guint frame;           /* the largest one around it that holds no other post */
    char *author, *date;   /* may be NULL */
    const char *addressee; /* the author of the post that it is nested under, or NULL */
    bool author_is_guess;
} LsPost;

/* An LsPost for each of @bodies, which are nodes in document order, none inside another. NULL as soon as
 * more than @most_unnamed have no author. */
GArray *ls_posts_read(const LsTree *tree, const GArray *bodies, guint most_unnamed);

/* Finds the author and date of @post, whose body and frame are set. */
void ls_post_sign(LsPost *post, const LsTree *tree);
void ls_post_clear(LsPost *post);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LsPost, ls_post_clear)

void ls_post_write_heading(const LsPost *post, LsExcerpt *excerpt);

/* The heading, and the body without its buttons and signature. */
void ls_post_write(const LsPost *post, LsExcerpt *excerpt);

/* Clears @kept for quotations of earlier posts. Plain text cannot set them off, so they would read as the
 * words of whoever quotes them. */
void ls_posts_drop_repeats(const LsOutline *outline, bool *kept);
