#include "services/searcher/vectors.h"

#include "meaning/vector.h"

#include <math.h>
#include <string.h>

struct LsVectors {
    size_t length;  /* of each; that of the first to be set */
    GArray *places; /* guint32: for each item, one more than its place in the next two, or 0 */
    GArray *scales; /* float: 1 over the norm */
    GByteArray *values;
};

static void put(LsVectors *vectors, guint32 item, const gint8 *values, size_t length)
{
    if (vectors->length == 0)
        vectors->length = length;
    if (item >= vectors->places->len)
        g_array_set_size(vectors->places, item + 1);
    guint32 *place = &g_array_index(vectors->places, guint32, item);
    if (length == 0 || length != vectors->length) {
        *place = 0;
        return;
    }
    if (*place == 0) {
        *place = g_array_set_size(vectors->scales, vectors->scales->len + 1)->len;
        g_byte_array_set_size(vectors->values, (guint)(*place * length));
    }
    memcpy(vectors->values->data + (*place - 1) * length, values, length);
    g_array_index(vectors->scales, float, *place - 1) = ls_vector_scale(values, length);
}

LsVectors *ls_vectors_load(LsStore *store)
{
    LsVectors *vectors = g_new(LsVectors, 1);
    *vectors = (LsVectors){ 0, g_array_new(FALSE, TRUE, sizeof(guint32)),
                            g_array_new(FALSE, TRUE, sizeof(float)), g_byte_array_new() };
    sqlite3_stmt *select = ls_store_prepare(store, "select item, vector from vectors");
    while (ls_store_step(store, select)) {
        const gint8 *values = sqlite3_column_blob(select, 1);
        put(vectors, (guint32)sqlite3_column_int64(select, 0), values,
            (size_t)sqlite3_column_bytes(select, 1));
    }
    return vectors;
}

void ls_vectors_free(LsVectors *vectors)
{
    g_array_unref(vectors->places);
    g_array_unref(vectors->scales);
    g_byte_array_unref(vectors->values);
    g_free(vectors);
}

void ls_vectors_set(LsVectors *loaded, LsStore *store, guint32 item, GBytes *vector)
{
    size_t length = 0;
    const gint8 *values = vector ? g_bytes_get_data(vector, &length) : NULL;
    sqlite3_stmt *write = vector ? ls_store_prepare(store, "replace into vectors values (?, ?)")
                                 : ls_store_prepare(store, "delete from vectors where item = ?");
    sqlite3_bind_int64(write, 1, item);
    if (vector)
        sqlite3_bind_blob64(write, 2, values, length, SQLITE_STATIC);
    ls_store_step(store, write);
    if (loaded)
        put(loaded, item, values, length);
}

static const gint8 *values_of(const LsVectors *vectors, guint32 item, float *scale)
{
    guint32 place = item < vectors->places->len ? g_array_index(vectors->places, guint32, item) : 0;
    if (place == 0)
        return NULL;
    *scale = g_array_index(vectors->scales, float, place - 1);
    return (const gint8 *)vectors->values->data + (place - 1) * vectors->length;
}

GBytes *ls_vectors_get(const LsVectors *vectors, guint32 item)
{
    float scale;
    const gint8 *values = values_of(vectors, item, &scale);
    return values ? g_bytes_new(values, vectors->length) : NULL;
}

float *ls_vectors_compare(const LsVectors *vectors, GBytes *query, guint32 count)
{
    size_t length;
    const gint8 *sought = g_bytes_get_data(query, &length);
    float sought_scale = ls_vector_scale(sought, length);
    float *cosines = g_new(float, count);
    for (guint32 item = 0; item < count; item++) {
        float scale = 0;
        const gint8 *values = length == vectors->length ? values_of(vectors, item, &scale) : NULL;
        cosines[item] = values ? (float)ls_vector_dot(values, sought, length) * scale * sought_scale : NAN;
    }
    return cosines;
}
