/* A library's product would rearrange the weights at each call, which for a few sentences takes as long as
 * multiplying. Here that is done once.
 *
 * x86 multiplies four neighbouring bytes by four others and adds them into a 32-bit lane. So the weights are
 * kept in panels of LS_PRODUCT_OUTPUTS outputs, as panel[depth / 4][output][4]: a vector of those, times four
 * inputs that are copied to all its lanes, adds to as many sums as it has lanes. */
#include "meaning/bert/product.h"

#include <immintrin.h>
#include <string.h>
#include <sys/platform/x86.h>

#define INLINE static inline __attribute__((always_inline))
#define FOR(instructions) __attribute__((target(instructions)))
#define UNROLLED _Pragma("GCC unroll 8")

enum {
    QUAD = 4,
    LINE = 64, /* of the cache */
    TILE_VECTORS = 4,
};

void ls_product_arrange(gint8 *weights, size_t outputs, size_t depth)
{
    size_t size = LS_PRODUCT_OUTPUTS * depth;
    g_autofree gint8 *rows = g_malloc(size);
    for (gint8 *to = weights; to < weights + outputs * depth;) {
        memcpy(rows, to, size);
        for (size_t k = 0; k < depth; k += QUAD)
            for (size_t output = 0; output < LS_PRODUCT_OUTPUTS; output++, to += QUAD)
                memcpy(to, rows + output * depth + k, QUAD);
    }
}

/* Defines product_NAME(), from add_NAME() on vectors of so many @lanes. A tile is @tile_rows rows of
 * TILE_VECTORS vectors of sums, as many as stay in registers. */
/* clang-format off */
#define DEFINE_PRODUCT(name, instructions, lanes, tile_rows)                                                \
    INLINE FOR(instructions) void tile_##name(const guint8 *inputs, const gint8 *weights, gint32 *sums,     \
                                              size_t outputs, size_t depth, const gint8 *ahead)             \
    {                                                                                                       \
        Lanes##lanes tile[tile_rows][TILE_VECTORS] = { 0 };                                                 \
        for (size_t k = 0; k < depth; k += QUAD) {                                                          \
            __builtin_prefetch(ahead + k * LINE / QUAD, 0, 2);                                              \
            const Lanes##lanes *quads = (const void *)(weights + k * LS_PRODUCT_OUTPUTS);                   \
            UNROLLED for (size_t row = 0; row < (tile_rows); row++) {                                       \
                Lanes##lanes input = (Lanes##lanes){ 0 } + quad_at(inputs + row * depth + k);               \
                UNROLLED for (size_t i = 0; i < TILE_VECTORS; i++)                                          \
                    tile[row][i] = add_##name(tile[row][i], input, quads[i]);                               \
            }                                                                                               \
        }                                                                                                   \
        UNROLLED for (size_t row = 0; row < (tile_rows); row++)                                             \
            UNROLLED for (size_t i = 0; i < TILE_VECTORS; i++)                                              \
                ((Lanes##lanes *)(sums + row * outputs))[i] = tile[row][i];                                 \
    }                                                                                                       \
    static FOR(instructions) void product_##name(const guint8 *inputs, const gint8 *weights, gint32 *sums,  \
                                                 size_t rows, size_t outputs, size_t depth)                 \
    {                                                                                                       \
        for (size_t output = 0; output < outputs; output += (size_t)TILE_VECTORS * (lanes))                 \
            for (size_t row = 0; row < rows; row += (tile_rows))                                            \
                tile_##name(inputs + row * depth, first_quad(weights, output, depth),                       \
                            sums + row * outputs + output, outputs, depth,                                  \
                            part_of_next_panel(weights, output, depth, row / (tile_rows)));                 \
    }
/* clang-format on */

typedef gint32 Lanes4 __attribute__((vector_size(16), aligned(1), may_alias));
typedef gint32 Lanes8 __attribute__((vector_size(32), aligned(1), may_alias));
typedef gint32 Lanes16 __attribute__((vector_size(64), aligned(1), may_alias));

INLINE gint32 quad_at(const guint8 *bytes)
{
    gint32 quad;
    memcpy(&quad, bytes, sizeof quad);
    return quad;
}

INLINE const gint8 *first_quad(const gint8 *weights, size_t output, size_t depth)
{
    size_t in_panel = output % LS_PRODUCT_OUTPUTS;
    return weights + (output - in_panel) * depth + in_panel * QUAD;
}

/* The weights come from far away, so each of a panel's first tiles fetches a quarter of the next panel. */
INLINE const gint8 *part_of_next_panel(const gint8 *weights, size_t output, size_t depth, size_t tile)
{
    return weights + (output / LS_PRODUCT_OUTPUTS + 1) * LS_PRODUCT_OUTPUTS * depth +
           tile % 4 * depth * LINE / QUAD;
}

/* Given the intrinsics for VNNI, GCC 12 copies each sum to another register and back. */
INLINE FOR("avx512vnni") Lanes16 add_avx512_vnni(Lanes16 sums, Lanes16 inputs, Lanes16 weights)
{
    __asm__("vpdpbusd %2, %1, %0" : "+v"(sums) : "v"(inputs), "v"(weights));
    return sums;
}

INLINE FOR("avx2") Lanes8 add_avx_vnni(Lanes8 sums, Lanes8 inputs, Lanes8 weights)
{
    __asm__("%{vex%} vpdpbusd %2, %1, %0" : "+x"(sums) : "x"(inputs), "xm"(weights));
    return sums;
}

INLINE FOR("avx2") Lanes8 add_avx2(Lanes8 sums, Lanes8 inputs, Lanes8 weights)
{
    __m256i pairs = _mm256_maddubs_epi16((__m256i)inputs, (__m256i)weights);
    return sums + (Lanes8)_mm256_madd_epi16(pairs, _mm256_set1_epi16(1));
}

INLINE FOR("ssse3") Lanes4 add_ssse3(Lanes4 sums, Lanes4 inputs, Lanes4 weights)
{
    __m128i pairs = _mm_maddubs_epi16((__m128i)inputs, (__m128i)weights);
    return sums + (Lanes4)_mm_madd_epi16(pairs, _mm_set1_epi16(1));
}

/* All that a virtual machine may admit to. It multiplies only 16-bit numbers. */
INLINE Lanes4 add_sse2(Lanes4 sums, Lanes4 inputs, Lanes4 weights)
{
    __m128i even = _mm_madd_epi16((__m128i)(inputs & 0x00FF00FF),
                                  _mm_srai_epi16(_mm_slli_epi16((__m128i)weights, 8), 8));
    __m128i odd = _mm_madd_epi16(_mm_srli_epi16((__m128i)inputs, 8), _mm_srai_epi16((__m128i)weights, 8));
    return sums + (Lanes4)even + (Lanes4)odd;
}

DEFINE_PRODUCT(avx512_vnni, "avx512vnni", 16, 6)
DEFINE_PRODUCT(avx_vnni, "avx2", 8, 3)
DEFINE_PRODUCT(avx2, "avx2", 8, 2)
DEFINE_PRODUCT(ssse3, "ssse3", 4, 2)
DEFINE_PRODUCT(sse2, "sse2", 4, 2)

/* The best first. */
static const struct Method {
    const char *name;
    unsigned feature;
    __typeof__(ls_product) *multiply;
} methods[] = {
    { "avx512-vnni", x86_cpu_AVX512_VNNI, product_avx512_vnni },
    { "avx-vnni", x86_cpu_AVX_VNNI, product_avx_vnni },
    { "avx2", x86_cpu_AVX2, product_avx2 },
    { "ssse3", x86_cpu_SSSE3, product_ssse3 },
    { "sse2", x86_cpu_SSE2, product_sse2 },
};

static const struct Method *best_allowed = methods;

void ls_product(const guint8 *inputs, const gint8 *weights, gint32 *sums, size_t rows, size_t outputs,
                size_t depth)
{
    const struct Method *method = best_allowed;
    while (!x86_cpu_active(method->feature))
        method++;
    method->multiply(inputs, weights, sums, rows, outputs, depth);
}

bool ls_product_keep_to(const char *name)
{
    for (const struct Method *method = methods; method < methods + G_N_ELEMENTS(methods); method++) {
        if (g_str_equal(method->name, name) && x86_cpu_active(method->feature)) {
            best_allowed = method;
            return true;
        }
    }
    return false;
}
