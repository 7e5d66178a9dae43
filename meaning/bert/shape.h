/* The sizes of all-MiniLM-L6-v2. As constants, they let the compiler unroll and vectorise. */
#pragma once

enum {
    LS_BERT_PIECES = 30522,
    LS_BERT_LAYERS = 6,
    LS_BERT_WIDTH = 384,
    LS_BERT_HEAD = 32,    /* the width of each of the attention's heads */
    LS_BERT_INNER = 1536, /* of the feed-forward step */
    LS_BERT_QKV = 3 * LS_BERT_WIDTH,
};
