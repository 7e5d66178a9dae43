/* Small jobs on UTF-8 text. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <string.h>

/* The most kept of a title, a description or an address. */
#define LS_TEXT_LINE_BYTES 2000

/* How many bytes at the start of @text need no attention, in text or in markup: ASCII words with single
 * spaces between them. The last byte is never counted. */
size_t ls_text_plain_length(const char *text, size_t length);

/* Appends valid @text without its control and invisible characters. Unless @keep_layout, each run of
 * white space becomes one space, or none if @out is empty or ends in white space already. */
void ls_text_append(GString *out, const char *text, size_t length, bool keep_layout);

/* Removes white space from the end of @text, but nothing before the offset @floor. */
void ls_text_chomp(GString *text, size_t floor);

/* Cuts @text to @limit bytes at most, between characters. Returns whether anything was cut. */
bool ls_text_cut(GString *text, size_t limit);

/* Any bytes as one valid, tidy line of @limit bytes at most. NULL if @text is NULL or blank. */
char *ls_text_line(const char *text, size_t limit);

/* Thai, Lao, kana and Han. */
static inline bool ls_text_is_unspaced(gunichar c)
{
    return (c >= 0xe00 && c < 0xf00) || (c >= 0x3040 && c < 0xa000);
}

/* Scripts written without spaces count a word for every two characters. */
guint ls_text_count_words(const char *text, size_t length);

/* The lower-cased words of @text with a space before and after each, so that strstr() finds phrases. */
char *ls_text_fold(const char *text);

/* Whether @text, which may be NULL, contains one of the NULL-terminated @parts. */
static inline bool ls_text_has_any(const char *text, const char *const *parts)
{
    for (; text && *parts; parts++)
        if (strstr(text, *parts))
            return true;
    return false;
}
