/* A response's bytes in memory, within a limit for each and a budget for all together. */
#pragma once

#include "common/event.h"

enum {
    LS_BODY_MAX_BYTES = 32 << 20,
    LS_BODY_SMALL_BYTES = 256 << 10, /* what a body may hold however many others there are */
    LS_BODY_LANE_BUDGET = 96 << 20,  /* what the bodies of one lane may hold beyond that */
    /* A few large documents that are slow to read hold the whole budget. Saved pages then draw on a reserve.
     */
    LS_BODY_PAGE_BYTES = 4 << 20,
    LS_BODY_RESERVE = 16 << 20,
};

typedef struct {
    LsLane lane;
    GString *bytes;
} LsBody;

LsBody ls_body_new(LsLane lane);

/* False if the lane's budget is spent. The body is then emptied, so that the others can finish. Pausing the
 * transfer would not do: libcurl goes on inflating into a buffer of its own. */
bool ls_body_append(LsBody *body, const char *bytes, size_t length);

/* Gives the memory back. The body can be used again. */
void ls_body_empty(LsBody *body);

void ls_body_clear(LsBody *body);
