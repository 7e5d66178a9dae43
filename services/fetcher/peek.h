/* Looks at a page for someone who has not saved it yet, under the same guard and manners as any fetch. */
#pragma once

#include "common/stream.h"

void ls_peek_serve(LsStream *stream);
