#include "meaning/bert/weights.h"

#include "meaning/bert/product.h"
#include "meaning/files.h"
#include "meaning/tensors.h"

#define ROWS_AT_ONCE 16

typedef struct {
    LsTensors tensors;
    char prefix[32];
    gint8 *unused_bytes;
    GError **error;
} Loader;

static bool load_floats(Loader *loader, const char *part, const char *kind, float *values, size_t count)
{
    g_autofree char *name = g_strjoin(".", loader->prefix, part, kind, NULL);
    return ls_tensors_read(&loader->tensors, name, values, count, loader->error);
}

static bool find_weights(Loader *loader, const char *part, size_t count, gint64 *offset)
{
    g_autofree char *name = g_strjoin(".", loader->prefix, part, "weight", NULL);
    return ls_tensors_find(&loader->tensors, name, count, offset, loader->error);
}

static bool load_norm(Loader *loader, const char *part, LsNorm *norm)
{
    return load_floats(loader, part, "weight", norm->gains, LS_BERT_WIDTH) &&
           load_floats(loader, part, "bias", norm->biases, LS_BERT_WIDTH);
}

/* Adds @outputs to those that @dense has, so that layers with the same input can be one product. */
static bool load_dense(Loader *loader, const char *part, size_t depth, size_t outputs, LsDense *dense)
{
    gint64 offset = 0;
    if (!find_weights(loader, part, depth * outputs, &offset) ||
        !load_floats(loader, part, "bias", dense->biases + dense->outputs, outputs))
        return false;
    dense->depth = depth;
    if (!dense->weights)
        dense->weights = loader->unused_bytes;

    size_t size = ROWS_AT_ONCE * depth * sizeof(float);
    g_autofree float *rows = g_malloc(size);
    for (size_t done = 0; done < outputs; done += ROWS_AT_ONCE, offset += (gint64)size) {
        if (!ls_model_file_read(loader->tensors.fd, offset, rows, size, loader->error))
            return false;
        for (size_t row = 0; row < ROWS_AT_ONCE; row++)
            ls_kernel_set_weights(dense, dense->outputs++, rows + row * depth);
    }
    ls_product_arrange(loader->unused_bytes, outputs, depth);
    loader->unused_bytes += depth * outputs;
    return true;
}

static bool load_layer(Loader *loader, int number, LsBertLayer *layer)
{
    g_snprintf(loader->prefix, sizeof loader->prefix, "encoder.layer.%d", number);
    loader->unused_bytes = layer->bytes;
    return load_dense(loader, "attention.self.query", LS_BERT_WIDTH, LS_BERT_WIDTH, &layer->qkv) &&
           load_dense(loader, "attention.self.key", LS_BERT_WIDTH, LS_BERT_WIDTH, &layer->qkv) &&
           load_dense(loader, "attention.self.value", LS_BERT_WIDTH, LS_BERT_WIDTH, &layer->qkv) &&
           load_dense(loader, "attention.output.dense", LS_BERT_WIDTH, LS_BERT_WIDTH, &layer->attended) &&
           load_norm(loader, "attention.output.LayerNorm", &layer->attended_norm) &&
           load_dense(loader, "intermediate.dense", LS_BERT_WIDTH, LS_BERT_INNER, &layer->widen) &&
           load_dense(loader, "output.dense", LS_BERT_INNER, LS_BERT_WIDTH, &layer->narrow) &&
           load_norm(loader, "output.LayerNorm", &layer->output_norm);
}

static bool load_embeddings(Loader *loader, LsBertWeights *weights)
{
    float type[LS_BERT_WIDTH];
    if (!find_weights(loader, "word_embeddings", (size_t)LS_BERT_PIECES * LS_BERT_WIDTH,
                      &weights->pieces_offset) ||
        !load_floats(loader, "position_embeddings", "weight", (float *)weights->positions,
                     sizeof weights->positions / sizeof(float)) ||
        !load_floats(loader, "token_type_embeddings", "weight", type, LS_BERT_WIDTH))
        return false;
    for (size_t position = 0; position < LS_WORDPIECE_LIMIT; position++)
        for (size_t i = 0; i < LS_BERT_WIDTH; i++)
            weights->positions[position][i] += type[i];
    return load_norm(loader, "LayerNorm", &weights->input_norm);
}

bool ls_bert_weights_load(LsBertWeights *weights, int fd, GError **error)
{
    Loader loader = { .prefix = "embeddings", .error = error };
    weights->fd = fd;
    bool loaded = ls_tensors_init(&loader.tensors, fd, error) && load_embeddings(&loader, weights);
    for (int i = 0; loaded && i < LS_BERT_LAYERS; i++)
        loaded = load_layer(&loader, i, &weights->layers[i]);
    ls_tensors_clear(&loader.tensors);
    return loaded;
}
