/* Work that blocks, taken off the main loop. */
#pragma once

#include <glib.h>

/* @work runs on one of the pool's threads, and then @done on the main loop. */
typedef struct {
    void (*work)(void *data);
    void (*done)(void *data);
    void *data;
} LsErrand;

/* One that is static needs only its number of @threads, which start when they are needed. */
typedef struct {
    int threads;
    GThreadPool *started;
} LsErrandPool;

/* Any thread may ask. */
void ls_errand_run(LsErrandPool *pool, LsErrand errand);
