#include "meaning/vector.h"

#include "extract/clones.h"

#include <math.h>

#define BLOCK 64

GBytes *ls_vector_pack(const float *values, size_t count)
{
    float largest = 0;
    for (size_t i = 0; i < count; i++) {
        if (!isfinite(values[i]))
            return NULL;
        largest = MAX(largest, fabsf(values[i]));
    }
    if (largest == 0)
        return NULL;
    gint8 *bytes = g_new(gint8, count);
    for (size_t i = 0; i < count; i++)
        bytes[i] = (gint8)lrintf(values[i] / largest * G_MAXINT8);
    return g_bytes_new_take(bytes, count);
}

/* A loop of a fixed length is one that every compiler turns into vector instructions. */
LS_CLONED_FOR("avx2")
gint32 ls_vector_dot(const gint8 *left, const gint8 *right, size_t length)
{
    gint32 sum = 0;
    size_t done = 0;
    for (; done + BLOCK <= length; done += BLOCK)
        for (size_t i = 0; i < BLOCK; i++)
            sum += (gint16)left[done + i] * (gint16)right[done + i];
    for (; done < length; done++)
        sum += left[done] * right[done];
    return sum;
}

float ls_vector_scale(const gint8 *values, size_t length)
{
    return 1 / sqrtf((float)MAX(ls_vector_dot(values, values, length), 1));
}

float ls_vector_cosine(GBytes *left, GBytes *right)
{
    size_t length;
    const gint8 *one = g_bytes_get_data(left, &length);
    const gint8 *other = g_bytes_get_data(right, NULL);
    if (length != g_bytes_get_size(right))
        return 0;
    return (float)ls_vector_dot(one, other, length) * ls_vector_scale(one, length) *
           ls_vector_scale(other, length);
}
