#pragma once

#include "cli/command.h"

/* The words after the first, as one text of valid UTF-8 without white space around it. */
static inline char *ls_further_words(const LsArguments *arguments)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (int i = 1; i < arguments->count; i++)
        g_string_append_printf(text, "%s ", arguments->words[i]);
    return g_strstrip(g_utf8_make_valid(text->str, -1));
}
