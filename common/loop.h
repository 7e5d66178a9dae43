/* Getting onto the main loop. */
#pragma once

#include <glib.h>

/* Calls @function once from the main loop, after @delay_ms, and never before returning. Any thread may ask.
 */
void ls_loop_later(guint delay_ms, void (*function)(void *data), void *data);
