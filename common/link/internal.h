/* What the files behind common/link.h share. */
#pragma once

#include "common/link.h"

/* Takes @text, which then lasts as long as @link. */
static inline const char *ls_link_keep(LsLink *link, char *text)
{
    g_ptr_array_add(link->texts, text);
    return text;
}

/* tags.c */
void ls_link_add_tag(LsLink *link, const char *name, LsTagOrigin origin, bool overrides_removal);
void ls_link_remove_tag(LsLink *link, const char *name);
void ls_link_add_machine_tags(LsLink *link);

/* imports.c */
void ls_link_cancel_import(LsLink *link, const LsEvent *event);
GHashTable *ls_link_find_undone(const GPtrArray *events);
bool ls_link_take_back(GHashTable *undone, const LsEvent *event);
void ls_link_keep_if_marked(LsLink *link, GHashTable *undone);
