#include "common/loop.h"

typedef struct {
    void (*function)(void *data);
    void *data;
} Call;

static gboolean dispatch(void *data)
{
    const Call *call = data;
    call->function(call->data);
    return G_SOURCE_REMOVE;
}

void ls_loop_later(guint delay_ms, void (*function)(void *data), void *data)
{
    Call *call = g_new(Call, 1);
    *call = (Call){ function, data };
    g_timeout_add_full(G_PRIORITY_DEFAULT, delay_ms, dispatch, call, g_free);
}
