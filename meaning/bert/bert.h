/* Runs all-MiniLM-L6-v2. Each token is quantized by itself, so a text's vector does not depend on which texts
 * come with it. */
#pragma once

#include "meaning/wordpiece.h"

typedef struct LsBert LsBert;

/* Takes @fd, which holds the safetensors. */
LsBert *ls_bert_new(int fd, GError **error);
void ls_bert_free(LsBert *bert);

/* Appends to @vectors the mean of each text's tokens, packed. Threads may call it at once. */
bool ls_bert_embed(LsBert *bert, const LsPieces *texts, size_t count, GPtrArray *vectors, GError **error);
