/* Saving and dismissing the items of feeds, and putting them back. */
#pragma once

#include "commands/write.h"

/* @verdict is feed_item.saved, .dismissed or .restored. @asked names "items", or has "all" for those that
 * wait, perhaps of one "feed" and "as_of" a time. A save takes "tags" too. It is one change, which can be
 * undone. */
bool ls_command_sort_items(LsWrite *write, LsDb *db, const LsEventType *verdict, json_t *asked,
                           GError **error);
