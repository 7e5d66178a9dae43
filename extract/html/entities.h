/* HTML5's character references. libxml2 before 2.14 knows only the 253 names of HTML 4. */
#pragma once

#include "extract/html/scan.h"

typedef struct {
    size_t length; /* of the reference as written; 0 if there is none */
    char text[8];  /* what it stands for, in UTF-8 */
} LsEntity;

/* Reads the reference whose "&" starts @source. In an attribute, "&copy=1" is a query, not a sign. */
LsEntity ls_entity_read(LsSpan source, bool in_attribute);

/* @source with every reference replaced, as in an attribute. */
void ls_entities_append(GString *out, LsSpan source);
char *ls_entities_decode(LsSpan source);

/* Appends @text so that it is text in markup, and within a quoted attribute. */
void ls_entities_escape(GString *out, const char *text);
