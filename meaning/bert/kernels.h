/* The arithmetic between the matrix products. Each call works on one token's row, unless it says otherwise.
 */
#pragma once

#include "meaning/bert/shape.h"

#include <glib.h>

/* A row of bytes stands for low + step * byte. */
typedef struct {
    float low, step;
} LsRange;

/* A dense layer. Each output's weights stand for step * byte, and add up to its total. */
typedef struct {
    size_t depth, outputs;
    gint8 *weights;
    _Alignas(64) float steps[LS_BERT_INNER], totals[LS_BERT_INNER], biases[LS_BERT_INNER];
} LsDense;

typedef struct {
    _Alignas(64) float gains[LS_BERT_WIDTH], biases[LS_BERT_WIDTH];
} LsNorm;

/* Stores the weights of one output. */
void ls_kernel_set_weights(LsDense *dense, size_t output, const float *values);

LsRange ls_kernel_quantize(const float *values, size_t count, guint8 *bytes);

/* The layer's outputs, from the product of its weights with inputs in @range. */
void ls_kernel_restore(const LsDense *dense, const gint32 *sums, LsRange range, float *values);

void ls_kernel_gelu(float values[LS_BERT_INNER]);

/* Adds @change to @state, and normalises that. */
void ls_kernel_add_and_norm(float *state, const float *change, const LsNorm *norm);

/* Padded, or all rows would compete for a few sets of the cache. */
#define LS_KERNEL_QKV_ROW (LS_BERT_QKV + 16)

/* Self-attention among the @count tokens of a text. A row of @qkv has a token's query, key and value. It
 * reads up to LS_KERNEL_SPARE_ROWS rows past them, to no effect. */
#define LS_KERNEL_SPARE_ROWS 3
void ls_kernel_attend(const float *qkv, size_t count, float *contexts);
