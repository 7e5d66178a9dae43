/* The model's numbers, with those of the dense layers in 8 bits. */
#pragma once

#include "meaning/bert/kernels.h"
#include "meaning/wordpiece.h"

typedef struct {
    LsDense qkv, attended, widen, narrow;
    LsNorm attended_norm, output_norm;
    _Alignas(64) gint8 bytes[LS_BERT_WIDTH * (LS_BERT_QKV + LS_BERT_WIDTH + 2 * LS_BERT_INNER)];
} LsBertLayer;

typedef struct {
    /* The pieces' embeddings are half the model, and a text needs few, so they stay in the file. */
    int fd;
    gint64 pieces_offset;
    float positions[LS_WORDPIECE_LIMIT][LS_BERT_WIDTH]; /* with the first token type's embedding added */
    LsNorm input_norm;
    LsBertLayer layers[LS_BERT_LAYERS];
} LsBertWeights;

/* Fills zeroed @weights from the safetensors in @fd, which must stay open. */
bool ls_bert_weights_load(LsBertWeights *weights, int fd, GError **error);
