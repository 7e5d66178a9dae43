#pragma once

#include <glib.h>

/* The direction of @values as signed bytes, of which the largest is 127 or -127. NULL if they have none: all
 * are zero, or one is not finite. */
GBytes *ls_vector_pack(const float *values, size_t count);
