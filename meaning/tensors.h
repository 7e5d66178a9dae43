/* A safetensors file: the length of a header, the header in JSON, and the numbers. */
#pragma once

#include "common/json.h"

typedef struct {
    int fd;
    json_t *header;
    gint64 data_offset;
} LsTensors;

/* @fd stays the caller's. */
bool ls_tensors_init(LsTensors *tensors, int fd, GError **error);
void ls_tensors_clear(LsTensors *tensors);

/* Where in the file the tensor @name begins, which must have at least @count floats. */
bool ls_tensors_find(const LsTensors *tensors, const char *name, size_t count, gint64 *offset,
                     GError **error);

/* Its first @count floats. */
bool ls_tensors_read(const LsTensors *tensors, const char *name, float *values, size_t count, GError **error);
