/* The types of a todo's events. All their payloads can be read as an ItemChanged. */
#pragma once

#include "common/event.h"

extern const LsEventType ls_item_created;
extern const LsEventType ls_item_completed;
extern const LsEventType ls_item_reopened;
extern const LsEventType ls_item_updated;
extern const LsEventType ls_item_deleted;
