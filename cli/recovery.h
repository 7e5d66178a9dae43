#pragma once

#include <jansson.h>

/* The lines of `lifestream status` on what has been forgotten but is not yet gone; none if all is. */
void ls_print_forgetting(const json_t *status);
