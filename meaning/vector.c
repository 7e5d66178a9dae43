#include "meaning/vector.h"

#include <math.h>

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
