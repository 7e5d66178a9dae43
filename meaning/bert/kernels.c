/* Plain loops, shaped so that the compiler vectorises them for any processor. */
#include "meaning/bert/kernels.h"

#include "extract/clones.h"
#include "meaning/bert/product.h"
#include "meaning/wordpiece.h"

#include <math.h>
#include <string.h>

#define KERNEL LS_CLONED_FOR("arch=x86-64-v4", "arch=x86-64-v3")
#define INLINE static inline __attribute__((always_inline))

#define NORM_EPSILON 1e-12F
#define LEAST_SPREAD 1e-20F /* so that a constant row divides by something */

/* Attention takes LANES queries side by side, so that its softmax needs no sum across a vector. */
enum {
    LANES = 32,
    TILE_ROWS = LS_KERNEL_SPARE_ROWS + 1
};
typedef float Lanes[LANES];

/* Within 1 part in 10,000. expf() would be a call for each number. */
INLINE float quick_exp(float x)
{
    float power = fminf(fmaxf(x * (float)M_LOG2E, -60), 60) + 127; /* with a float's bias */
    gint32 whole = (gint32)power;
    float rest = power - (float)whole;
    union {
        gint32 bits;
        float value;
    } scale = { whole << 23 };
    return scale.value * (1 + rest * (0.6951168F + rest * (0.2276450F + rest * 0.0770670F)));
}

KERNEL void ls_kernel_set_weights(LsDense *dense, size_t output, const float *restrict values)
{
    size_t depth = dense->depth;
    gint8 *restrict bytes = dense->weights + output * depth;
    float largest = LEAST_SPREAD;
    for (size_t i = 0; i < depth; i++)
        largest = fmaxf(largest, fabsf(values[i]));
    float scale = LS_PRODUCT_LARGEST_WEIGHT / largest;
    float total = 0;
    for (size_t i = 0; i < depth; i++) {
        bytes[i] = (gint8)(values[i] * scale + copysignf(0.5F, values[i]));
        total += (float)bytes[i];
    }
    dense->steps[output] = 1 / scale;
    dense->totals[output] = total / scale;
}

KERNEL LsRange ls_kernel_quantize(const float *restrict values, size_t count, guint8 *restrict bytes)
{
    float low = 0;
    float high = LEAST_SPREAD;
    for (size_t i = 0; i < count; i++) {
        low = fminf(low, values[i]);
        high = fmaxf(high, values[i]);
    }
    /* Zero gets a byte of its own: most values are near it, and their errors would otherwise add up. */
    float scale = (G_MAXUINT8 - 1) / (high - low);
    float zero = ceilf(-low * scale);
    for (size_t i = 0; i < count; i++)
        bytes[i] = (guint8)(gint32)(values[i] * scale + (zero + 0.5F));
    return (LsRange){ -zero / scale, 1 / scale };
}

KERNEL void ls_kernel_restore(const LsDense *dense, const gint32 *sums, LsRange range, float *restrict values)
{
    for (size_t i = 0; i < dense->outputs; i++)
        values[i] =
            (float)sums[i] * range.step * dense->steps[i] + range.low * dense->totals[i] + dense->biases[i];
}

/* The usual approximation by tanh, written as a sigmoid. */
KERNEL void ls_kernel_gelu(float values[LS_BERT_INNER])
{
    for (size_t i = 0; i < LS_BERT_INNER; i++) {
        float x = values[i];
        values[i] = x / (1 + quick_exp(x * (-1.5957691F - 0.0713548F * x * x)));
    }
}

KERNEL void ls_kernel_add_and_norm(float *restrict state, const float *change, const LsNorm *norm)
{
    float sum = 0;
    for (size_t i = 0; i < LS_BERT_WIDTH; i++) {
        state[i] += change[i];
        sum += state[i];
    }
    float mean = sum / LS_BERT_WIDTH;
    float squares = 0;
    for (size_t i = 0; i < LS_BERT_WIDTH; i++)
        squares += (state[i] - mean) * (state[i] - mean);
    float scale = 1 / sqrtf(squares / LS_BERT_WIDTH + NORM_EPSILON);
    for (size_t i = 0; i < LS_BERT_WIDTH; i++)
        state[i] = (state[i] - mean) * scale * norm->gains[i] + norm->biases[i];
}

/* TILE_ROWS rows of a times b, few enough to stay in registers. a[row][k] is at row * @down + k * @across. */
INLINE void multiply_tile(const float *a, size_t down, size_t across, Lanes *b, size_t depth, Lanes *out)
{
#pragma omp simd
    for (size_t left = 0; left < LANES / 2; left++) {
        size_t right = left + LANES / 2;
        /* In an array, they would be kept in memory. */
        float left0 = 0, left1 = 0, left2 = 0, left3 = 0, right0 = 0, right1 = 0, right2 = 0, right3 = 0;
        for (size_t k = 0; k < depth; k++) {
            const float *column = a + k * across;
            left0 += column[0] * b[k][left], right0 += column[0] * b[k][right];
            left1 += column[down] * b[k][left], right1 += column[down] * b[k][right];
            left2 += column[2 * down] * b[k][left], right2 += column[2 * down] * b[k][right];
            left3 += column[3 * down] * b[k][left], right3 += column[3 * down] * b[k][right];
        }
        out[0][left] = left0, out[1][left] = left1, out[2][left] = left2, out[3][left] = left3;
        out[0][right] = right0, out[1][right] = right1, out[2][right] = right2, out[3][right] = right3;
    }
}

/* Leaves the division by @totals to the caller, who has fewer numbers to divide. */
INLINE void softmax(Lanes *scores, size_t count, Lanes totals)
{
    Lanes highest;
    memcpy(highest, scores[0], sizeof highest);
    for (size_t key = 1; key < count; key++)
#pragma omp simd
        for (size_t lane = 0; lane < LANES; lane++)
            highest[lane] = fmaxf(highest[lane], scores[key][lane]);
    for (size_t key = 0; key < count; key++)
#pragma omp simd
        for (size_t lane = 0; lane < LANES; lane++) {
            scores[key][lane] = quick_exp((scores[key][lane] - highest[lane]) / sqrtf(LS_BERT_HEAD));
            totals[lane] += scores[key][lane];
        }
}

/* One head, for the queries from @first on. @qkv and @contexts begin at the head's column. */
INLINE void attend_lanes(const float *qkv, size_t count, size_t first, float *contexts)
{
    const float *keys = qkv + LS_BERT_WIDTH;
    const float *values = keys + LS_BERT_WIDTH;
    size_t lanes = MIN(LANES, count - first);
    _Alignas(64) Lanes head[LS_BERT_HEAD] = { 0 };
    _Alignas(64) Lanes scores[LS_WORDPIECE_LIMIT];
    _Alignas(64) Lanes totals = { 0 };

    for (size_t lane = 0; lane < lanes; lane++)
        for (size_t i = 0; i < LS_BERT_HEAD; i++)
            head[i][lane] = qkv[(first + lane) * LS_KERNEL_QKV_ROW + i];
    for (size_t key = 0; key < count; key += TILE_ROWS)
        multiply_tile(keys + key * LS_KERNEL_QKV_ROW, LS_KERNEL_QKV_ROW, 1, head, LS_BERT_HEAD, scores + key);
    softmax(scores, count, totals);
    for (size_t i = 0; i < LS_BERT_HEAD; i += TILE_ROWS)
        multiply_tile(values + i, 1, LS_KERNEL_QKV_ROW, scores, count, head + i);
    for (size_t lane = 0; lane < lanes; lane++)
        for (size_t i = 0; i < LS_BERT_HEAD; i++)
            contexts[(first + lane) * LS_BERT_WIDTH + i] = head[i][lane] / totals[lane];
}

KERNEL void ls_kernel_attend(const float *qkv, size_t count, float *contexts)
{
    for (size_t column = 0; column < LS_BERT_WIDTH; column += LS_BERT_HEAD)
        for (size_t first = 0; first < count; first += LANES)
            attend_lanes(qkv + column, count, first, contexts + column);
}
