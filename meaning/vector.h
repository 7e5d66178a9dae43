#pragma once

#include <glib.h>

/* The direction of @values as signed bytes, of which the largest is 127 or -127. NULL if they have none: all
 * are zero, or one is not finite. */
GBytes *ls_vector_pack(const float *values, size_t count);

/* The weighted sum of the directions of @parts, of which the first outweighs the others. */
GBytes *ls_vector_blend(GBytes *const *parts, const float *weights, size_t count);
