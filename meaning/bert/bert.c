#include "meaning/bert/bert.h"

#include "common/error.h"
#include "meaning/bert/product.h"
#include "meaning/bert/weights.h"
#include "meaning/files.h"
#include "meaning/vector.h"

#include <errno.h>
#include <sys/mman.h>
#include <unistd.h>

/* Tokens that go through together, and those of them in one product. More would spread the cost of reading
 * the weights, but leave the cache. */
#define BATCH_ROWS 256
#define PRODUCT_ROWS ((size_t)11 * LS_PRODUCT_ROWS)

typedef struct {
    float states[BATCH_ROWS][LS_BERT_WIDTH];
    float qkv[LS_WORDPIECE_LIMIT + LS_KERNEL_SPARE_ROWS][LS_KERNEL_QKV_ROW];
    float contexts[LS_WORDPIECE_LIMIT][LS_BERT_WIDTH];
    float row[LS_BERT_INNER];
    /* The next product's inputs, and the last one's result. */
    guint8 inputs[BATCH_ROWS + LS_PRODUCT_ROWS][LS_BERT_WIDTH];
    guint8 wide_inputs[PRODUCT_ROWS][LS_BERT_INNER];
    gint32 sums[PRODUCT_ROWS * LS_BERT_INNER];
    LsRange ranges[BATCH_ROWS];

    const LsPieces *texts;
    size_t count, rows;
} Batch;

struct LsBert {
    LsBertWeights *weights;
    GAsyncQueue *spare_batches;
};

/* Zeroed. malloc() might keep it when it is freed. */
static void *map_memory(size_t size, GError **error)
{
    void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory != MAP_FAILED)
        return memory;
    ls_fail(error, LS_ERROR_TRANSIENT, "no memory for the model: %s", g_strerror(errno));
    return NULL;
}

static void free_batch(void *batch)
{
    munmap(batch, sizeof(Batch));
}

LsBert *ls_bert_new(int fd, GError **error)
{
    LsBertWeights *weights = map_memory(sizeof *weights, error);
    if (!weights) {
        close(fd);
        return NULL;
    }
    madvise(weights, sizeof *weights, MADV_HUGEPAGE);
    LsBert *bert = g_new(LsBert, 1);
    *bert = (LsBert){ weights, g_async_queue_new_full(free_batch) };
    if (ls_bert_weights_load(weights, fd, error))
        return bert;
    ls_bert_free(bert);
    return NULL;
}

void ls_bert_free(LsBert *bert)
{
    if (!bert)
        return;
    close(bert->weights->fd);
    g_async_queue_unref(bert->spare_batches);
    munmap(bert->weights, sizeof *bert->weights);
    g_free(bert);
}

/* Some of the batch's rows, at most PRODUCT_ROWS. */
typedef struct {
    size_t first, count;
} Rows;

static Rows rows_from(size_t first, size_t end)
{
    return (Rows){ first, MIN(end - first, PRODUCT_ROWS) };
}

static void set_input(Batch *batch, size_t row, const float *values)
{
    batch->ranges[row] = ls_kernel_quantize(values, LS_BERT_WIDTH, batch->inputs[row]);
}

static void multiply(Batch *batch, const LsDense *dense, Rows rows)
{
    ls_product(dense->depth == LS_BERT_INNER ? batch->wide_inputs[0] : batch->inputs[rows.first],
               dense->weights, batch->sums, rows.count, dense->outputs, dense->depth);
}

static void get_output(const Batch *batch, const LsDense *dense, Rows rows, size_t i, float *values)
{
    ls_kernel_restore(dense, batch->sums + i * dense->outputs, batch->ranges[rows.first + i], values);
}

static void update_state(Batch *batch, size_t row, const float *change, const LsNorm *norm)
{
    ls_kernel_add_and_norm(batch->states[row], change, norm);
    set_input(batch, row, batch->states[row]);
}

static bool look_up(Batch *batch, const LsBertWeights *weights, GError **error)
{
    size_t row = 0;
    for (const LsPieces *text = batch->texts; text < batch->texts + batch->count; text++) {
        for (size_t i = 0; i < text->count; i++, row++) {
            gint64 offset = weights->pieces_offset + (gint64)(text->ids[i] * sizeof batch->states[row]);
            if (!ls_model_file_read(weights->fd, offset, batch->states[row], sizeof batch->states[row],
                                    error))
                return false;
            update_state(batch, row, weights->positions[i], &weights->input_norm);
        }
    }
    return true;
}

/* For the text whose @count tokens begin at the row @first. */
static void attend(Batch *batch, const LsDense *qkv, size_t first, size_t count)
{
    for (size_t done = 0; done < count; done += PRODUCT_ROWS) {
        Rows rows = rows_from(first + done, first + count);
        multiply(batch, qkv, rows);
        for (size_t i = 0; i < rows.count; i++)
            get_output(batch, qkv, rows, i, batch->qkv[done + i]);
    }
    ls_kernel_attend((float *)batch->qkv, count, (float *)batch->contexts);
    for (size_t i = 0; i < count; i++)
        set_input(batch, first + i, batch->contexts[i]);
}

static void widen(Batch *batch, const LsDense *dense, Rows rows)
{
    multiply(batch, dense, rows);
    for (size_t i = 0; i < rows.count; i++) {
        get_output(batch, dense, rows, i, batch->row);
        ls_kernel_gelu(batch->row);
        batch->ranges[rows.first + i] = ls_kernel_quantize(batch->row, LS_BERT_INNER, batch->wide_inputs[i]);
    }
}

static void add_to_states(Batch *batch, const LsDense *dense, const LsNorm *norm, Rows rows)
{
    multiply(batch, dense, rows);
    for (size_t i = 0; i < rows.count; i++) {
        get_output(batch, dense, rows, i, batch->row);
        update_state(batch, rows.first + i, batch->row, norm);
    }
}

static void pass_through(Batch *batch, const LsBertLayer *layer)
{
    for (size_t i = 0, first = 0; i < batch->count; first += batch->texts[i++].count)
        attend(batch, &layer->qkv, first, batch->texts[i].count);
    for (size_t first = 0; first < batch->rows; first += PRODUCT_ROWS) {
        Rows rows = rows_from(first, batch->rows);
        add_to_states(batch, &layer->attended, &layer->attended_norm, rows);
        widen(batch, &layer->widen, rows);
        add_to_states(batch, &layer->narrow, &layer->output_norm, rows);
    }
}

/* A sum points the same way as the mean. */
static bool pool(const Batch *batch, GPtrArray *vectors, GError **error)
{
    size_t row = 0;
    for (const LsPieces *text = batch->texts; text < batch->texts + batch->count; text++) {
        float sum[LS_BERT_WIDTH] = { 0 };
        for (size_t end = row + text->count; row < end; row++)
            for (size_t i = 0; i < LS_BERT_WIDTH; i++)
                sum[i] += batch->states[row][i];
        GBytes *vector = ls_vector_pack(sum, LS_BERT_WIDTH);
        if (!vector)
            return ls_fail(error, LS_ERROR_FAILED, "the model's file changed while it was in use");
        g_ptr_array_add(vectors, vector);
    }
    return true;
}

static bool run(Batch *batch, const LsBertWeights *weights, GPtrArray *vectors, GError **error)
{
    if (!look_up(batch, weights, error))
        return false;
    for (const LsBertLayer *layer = weights->layers; layer < weights->layers + LS_BERT_LAYERS; layer++)
        pass_through(batch, layer);
    return pool(batch, vectors, error);
}

bool ls_bert_embed(LsBert *bert, const LsPieces *texts, size_t count, GPtrArray *vectors, GError **error)
{
    Batch *batch = g_async_queue_try_pop(bert->spare_batches);
    if (!batch)
        batch = map_memory(sizeof *batch, error);
    if (!batch)
        return false;
    bool ran = true;
    for (size_t next = 0; ran && next < count;) {
        batch->texts = texts + next;
        batch->count = batch->rows = 0;
        for (; next < count && batch->rows + texts[next].count <= BATCH_ROWS; next++, batch->count++)
            batch->rows += texts[next].count;
        ran = run(batch, bert->weights, vectors, error);
    }
    g_async_queue_push(bert->spare_batches, batch);
    return ran;
}
