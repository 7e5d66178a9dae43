/* What jansson lacks: cleanup, our errors and our limits. */
#pragma once

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>

/* Not for what json_object_get() and its kind only lend. */
G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

#define LS_JSON_MAX_DEPTH 32
#define LS_JSON_MAX_VALUES 1000000

/* Reads one value from a stranger. A NUL in a string becomes U+FFFD. With @used, more may follow the
 * value, and @used says where; the caller then checks the size of the whole. */
json_t *ls_json_parse(const char *text, size_t length, size_t *used, GError **error);

/* Reads the object or array that @text begins with, from a service whose answer we need only parts of, so
 * that the others must not spoil it. A number that jansson cannot hold, NaN and Infinity become null; an
 * escape for NUL or for half a character becomes U+FFFD. @used is as above. NULL if it is not JSON. */
json_t *ls_json_parse_answer(const char *text, size_t *used);

/* Two bytes of text can take a hundred times that in memory, so the values are counted before any is made. */
bool ls_json_check_size(const char *text, size_t length, GError **error);

/* One line; g_free() it. */
char *ls_json_dump(const json_t *value);
void ls_json_append(GString *out, const json_t *value);
/* For a list that is too long to make values of. @text must be UTF-8. */
void ls_json_append_text(GString *out, const char *text);
void ls_json_append_count(GString *out, guint64 count);

/* The string under @key, or NULL if there is none. */
const char *ls_json_text(const json_t *object, const char *key);

/* 0 and false if there is no such member. */
gint64 ls_json_int(const json_t *object, const char *key);
bool ls_json_flag(const json_t *object, const char *key);

/* An integer or a real; 0 if it is neither. */
double ls_json_number(const json_t *object, const char *key);

/* LS_TIME_NONE unless it is a time that ls_time_parse() reads. */
gint64 ls_json_time(const json_t *object, const char *key);

/* The first object in @array whose @key is @text, or NULL. It is lent, and @text may be NULL. */
json_t *ls_json_find(const json_t *array, const char *key, const char *text);

/* These give null for NULL and for LS_TIME_NONE. */
json_t *ls_json_from_text(const char *text);
json_t *ls_json_from_time(gint64 time);
json_t *ls_json_from_strings(const char *const *strings, size_t count);

/* Of strings that NULL ends. NULL itself gives an empty array. */
json_t *ls_json_from_strv(char **strings);
