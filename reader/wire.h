/* What the pool and its children say to each other over a socket: frames, each a guint64 length and then
 * that many bytes.
 *
 * The child greets with a frame of text that names the confinement it lacks, empty if none. After that the
 * pool sends two frames for each document, its description and its bytes, and the child sends one answer. */
#pragma once

#include "extract/article.h"

/* The pool takes a longer frame for a crash. */
#define LS_WIRE_MAX_ANSWER ((size_t)16 << 20)

/* A child's @answer, or NULL if it is not in normal form, in which finding one item of an array could cost as
 * much as all before it. */
GVariant *ls_wire_open(const char *type, GBytes *answer);

GBytes *ls_wire_pack_description(const LsDocument *document);

/* Points the strings of @document into the result. */
GVariant *ls_wire_unpack_description(GBytes *frame, LsDocument *document);

/* An article, or with none the reason. */
GBytes *ls_wire_pack_answer(const LsArticle *article, const char *problem);

/* Trusts nothing in @frame: whatever it holds, the result is a valid article or an error. */
LsArticle *ls_wire_unpack_answer(GBytes *frame, GError **error);
