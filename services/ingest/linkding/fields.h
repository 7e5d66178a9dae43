/* The body of a write, whether it came as JSON, as a form or in parts. */
#pragma once

#include "services/ingest/request.h"

/* An object. From a form, every value is a string but that of tag_names, which is an array of them. */
json_t *ls_linkding_body(const LsRequest *request, GError **error);

/* Those of a bookmark's writable fields that the body has, checked, and each with its JSON type. */
json_t *ls_linkding_fields(const LsRequest *request, GError **error);

/* @name with each run of spaces inside it as a dash, since clients keep tags in one box of words. */
char *ls_linkding_tag_name(const char *name);
