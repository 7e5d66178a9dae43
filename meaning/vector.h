#pragma once

#include <glib.h>

/* The direction of @values as signed bytes, of which the largest is 127 or -127. NULL if they have none: all
 * are zero, or one is not finite. */
GBytes *ls_vector_pack(const float *values, size_t count);

gint32 ls_vector_dot(const gint8 *left, const gint8 *right, size_t length);

/* 1 over the norm. A dot product times the scales of both vectors is their cosine. */
float ls_vector_scale(const gint8 *values, size_t length);

/* 0 if their lengths differ. */
float ls_vector_cosine(GBytes *left, GBytes *right);
