/* Confines the calling process, and all that it starts, before it touches a stranger's bytes. */
#pragma once

#include <glib.h>

#define LS_SANDBOX_MAX_MEMORY ((size_t)1 << 30)

/* From here on the process can compute, use the descriptors that it holds, and read and run the system's
 * programs and libraries. Call it before any thread starts. It does what the kernel allows, and returns a
 * sentence about what it could not do, or "". */
const char *ls_sandbox_enter(void);
