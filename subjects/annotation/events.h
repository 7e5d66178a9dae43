/* The types of an annotation's events. */
#pragma once

#include "common/event.h"

extern const LsEventType ls_annotation_added;
extern const LsEventType ls_annotation_removed;
