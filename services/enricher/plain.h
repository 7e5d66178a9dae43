/* Strangers' and models' words, made into one bounded line. */
#pragma once

#include <glib.h>

#define LS_SUMMARY_SHORT_CHARACTERS 420
#define LS_SUMMARY_LONG_CHARACTERS 1500

/* Printable, with single spaces. Past @limit characters it is cut after a sentence, or else after a word
 * and with an ellipsis. */
char *ls_plain_text(const char *text, glong limit);
