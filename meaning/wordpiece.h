/* The tokenizer of uncased BERT. Unlike the reference, it takes "[SEP]" in a text for plain characters. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define LS_WORDPIECE_LIMIT 128

typedef struct {
    size_t count;
    guint16 ids[LS_WORDPIECE_LIMIT];
} LsPieces;

typedef struct LsWordpiece LsWordpiece;

/* Takes @vocabulary, which has a piece on each line. A piece's id is its line's number, from 0. */
LsWordpiece *ls_wordpiece_new(char *vocabulary);
void ls_wordpiece_free(LsWordpiece *wordpiece);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LsWordpiece, ls_wordpiece_free)

/* [CLS], as much of @text as fits, and [SEP]. Bytes that are not UTF-8 are skipped. */
void ls_wordpiece_split(const LsWordpiece *wordpiece, const char *text, LsPieces *pieces);

/* Whether @word is a single piece, once its case and accents are gone. */
bool ls_wordpiece_knows(const LsWordpiece *wordpiece, const char *word);
