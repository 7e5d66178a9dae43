/* The XML in which S3 answers. */
#pragma once

#include "files/place.h"

typedef struct {
    char *code; /* these two of an error */
    char *message;
    bool is_listing;
    char *next;      /* the token for the rest of a listing */
    GArray *objects; /* of LsObject, with their whole keys */
} LsS3Answer;

/* False unless it is well-formed and each object has a key and a time. Clear @answer either way. */
bool ls_s3_answer_read(LsS3Answer *answer, const GString *xml);
void ls_s3_answer_clear(LsS3Answer *answer);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LsS3Answer, ls_s3_answer_clear)
