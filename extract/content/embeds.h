/* Videos and other players in a page. The copy cannot hold them, so it links to them. */
#pragma once

#include "extract/html/tree.h"

/* Whether @node is a player, as opposed to the frame of an advertisement or a counter. */
bool ls_embed_is_at(const LsTree *tree, guint node);

/* The absolute address at which a person can open the player at @node, or NULL. */
char *ls_embed_address(const LsTree *tree, guint node, GUri *base);

/* Such as "Video: Laying a frame". @address is that of ls_embed_address(). */
char *ls_embed_label(const LsTree *tree, guint node, const char *address);
