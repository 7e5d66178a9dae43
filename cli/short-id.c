#include "cli/short-id.h"

#include "common/id.h"
#include "common/text.h"

#include <string.h>

#define HEX "0123456789abcdef"
#define FEWEST_DIGITS 4
#define SHOWN_DIGITS 8
#define HASH_DIGITS 16
#define UUID_LENGTH 36
#define UUID_VERSION_AT 14
/* A UUIDv7 begins with the time, so it takes all of that to tell two apart. */
#define UUID_TIME_LENGTH 18

static const char *after_kind(const char *id)
{
    const char *colon = strchr(id, ':');
    return colon ? colon + 1 : id;
}

static size_t shown_length(const char *digits)
{
    size_t length = strlen(digits);
    if (length >= HASH_DIGITS && strspn(digits, HEX) == length)
        return SHOWN_DIGITS;
    if (strspn(digits, HEX "-") != length || !ls_uuid_parse(digits, NULL))
        return length;
    return digits[UUID_VERSION_AT] == '7' ? UUID_TIME_LENGTH : SHOWN_DIGITS;
}

LsShortId ls_short_id(const char *id)
{
    id = ls_text_or(id, "");
    const char *digits = after_kind(id);
    LsShortId shown;
    g_strlcpy(shown.text, id, MIN((size_t)(digits - id) + shown_length(digits) + 1, sizeof shown.text));
    return shown;
}

bool ls_is_short_id(const char *text)
{
    const char *digits = after_kind(text);
    size_t length = strlen(digits);
    return strspn(digits, HEX) >= FEWEST_DIGITS && strspn(digits, HEX "-") == length && length < UUID_LENGTH;
}
