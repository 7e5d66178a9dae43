/* A table or a list that lacks some rows still looks whole, so it is judged as one thing. */
#pragma once

#include "extract/content/body.h"

/* Keeps the code of @body, and completes its lists and tables. */
void ls_keep_units(const LsBody *body);
