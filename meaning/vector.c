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

GBytes *ls_vector_blend(GBytes *const *parts, const float *weights, size_t count)
{
    size_t length = g_bytes_get_size(parts[0]);
    g_autofree float *sum = g_new0(float, length);
    for (size_t part = 0; part < count; part++) {
        const gint8 *values = g_bytes_get_data(parts[part], NULL);
        float squares = 0;
        for (size_t i = 0; i < length; i++)
            squares += (float)(values[i] * values[i]);
        float scale = weights[part] / sqrtf(squares);
        for (size_t i = 0; i < length; i++)
            sum[i] += scale * (float)values[i];
    }
    return ls_vector_pack(sum, length);
}
