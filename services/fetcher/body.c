#include "services/fetcher/body.h"

static size_t spent[LS_LANES];

static size_t cost(size_t length)
{
    return length > LS_BODY_SMALL_BYTES ? length - LS_BODY_SMALL_BYTES : 0;
}

LsBody ls_body_new(LsLane lane)
{
    return (LsBody){ lane, g_string_new(NULL) };
}

bool ls_body_append(LsBody *body, const char *bytes, size_t length)
{
    size_t extra = cost(body->bytes->len + length) - cost(body->bytes->len);
    bool saved_page = body->lane == LS_LANE_LIVE && body->bytes->len + length <= LS_BODY_PAGE_BYTES;
    if (extra > 0 && spent[body->lane] + extra > LS_BODY_LANE_BUDGET + (saved_page ? LS_BODY_RESERVE : 0U)) {
        ls_body_empty(body);
        return false;
    }
    spent[body->lane] += extra;
    g_string_append_len(body->bytes, bytes, (gssize)length);
    return true;
}

void ls_body_empty(LsBody *body)
{
    ls_body_clear(body);
    *body = ls_body_new(body->lane);
}

void ls_body_clear(LsBody *body)
{
    spent[body->lane] -= cost(body->bytes->len);
    g_string_free(g_steal_pointer(&body->bytes), true);
}
