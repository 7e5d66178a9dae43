#include "meaning/tensors.h"

#include "common/error.h"
#include "meaning/files.h"

#define MOST_HEADER_BYTES (1 << 20)

bool ls_tensors_init(LsTensors *tensors, int fd, GError **error)
{
    guint64 length = 0;
    if (!ls_model_file_read(fd, 0, &length, sizeof length, error))
        return false;
    /* So it seems on a big-endian processor, which would misread the floats too. */
    if (length > MOST_HEADER_BYTES)
        return ls_fail(error, LS_ERROR_FAILED, "the model's header is too long");
    g_autofree char *text = g_malloc(length);
    if (!ls_model_file_read(fd, sizeof length, text, length, error))
        return false;
    *tensors = (LsTensors){ fd, json_loadb(text, length, 0, NULL), (gint64)(sizeof length + length) };
    return tensors->header || ls_fail(error, LS_ERROR_FAILED, "the model's header is not JSON");
}

void ls_tensors_clear(LsTensors *tensors)
{
    json_decref(g_steal_pointer(&tensors->header));
}

bool ls_tensors_find(const LsTensors *tensors, const char *name, size_t count, gint64 *offset, GError **error)
{
    const char *type = NULL;
    json_int_t begin = 0;
    json_int_t end = 0;
    if (json_unpack(tensors->header, "{s:{s:s, s:[II]}}", name, "dtype", &type, "data_offsets", &begin,
                    &end) ||
        !g_str_equal(type, "F32") || (size_t)(end - begin) / sizeof(float) < count)
        return ls_fail(error, LS_ERROR_FAILED, "the model has no %s of %zu floats", name, count);
    *offset = tensors->data_offset + begin;
    return true;
}

bool ls_tensors_read(const LsTensors *tensors, const char *name, float *values, size_t count, GError **error)
{
    gint64 offset = 0;
    return ls_tensors_find(tensors, name, count, &offset, error) &&
           ls_model_file_read(tensors->fd, offset, values, count * sizeof *values, error);
}
