#include "common/errand.h"

#include "common/loop.h"

static void run(void *item, void *unused)
{
    g_autofree LsErrand *errand = item;
    errand->work(errand->data);
    ls_loop_later(0, errand->done, errand->data);
}

void ls_errand_run(LsErrandPool *pool, LsErrand errand)
{
    G_LOCK_DEFINE_STATIC(starting);
    G_LOCK(starting);
    if (!pool->started)
        pool->started = g_thread_pool_new(run, NULL, pool->threads, FALSE, NULL);
    G_UNLOCK(starting);
    g_thread_pool_push(pool->started, g_memdup2(&errand, sizeof errand), NULL);
}
