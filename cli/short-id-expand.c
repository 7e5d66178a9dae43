#include "cli/client.h"
#include "cli/short-id.h"
#include "common/error.h"
#include "common/text.h"

#include <stdio.h>
#include <string.h>

#define CANDIDATES_SHOWN 10

/* Adds to @found, which maps ids to their names. */
static bool look_up(const char *of, const char *prefix, json_t *found, GError **error)
{
    g_autoptr(GString) path = g_string_new("/v1/ids");
    ls_path_add(path, "of", of);
    ls_path_add(path, "prefix", prefix);
    g_autoptr(json_t) answer = ls_client_call("GET", path->str, NULL, error);
    size_t i;
    const json_t *item;
    json_array_foreach (json_object_get(answer, "items"), i, item)
        json_object_set(found, ls_json_text(item, "id"), json_object_get(item, "name"));
    return answer != NULL;
}

static bool gather(const char *const *places, const char *text, json_t *found, GError **error)
{
    if (strchr(text, ':'))
        return look_up("subject", text, found, error);
    for (; *places; places++) {
        bool is_kind = !**places || g_str_has_suffix(*places, ":");
        g_autofree char *prefix = g_strconcat(is_kind ? *places : "", text, NULL);
        if (!look_up(is_kind ? "subject" : *places, prefix, found, error))
            return false;
    }
    return true;
}

void ls_list_candidates(json_t *found)
{
    const char *id;
    const json_t *name;
    int shown = 0;
    fflush(stdout);
    json_object_foreach (found, id, name) {
        g_autofree char *line = g_strjoin("  ", id, json_string_value(name), NULL);
        g_autofree char *printable = ls_text_printable(line);
        if (shown <= CANDIDATES_SHOWN)
            fprintf(stderr, "  %s\n", shown++ < CANDIDATES_SHOWN ? printable : "and more");
    }
}

/* Sets @id to NULL if none fits. */
static bool complete(const char *const *places, const char *text, char **id, GError **error)
{
    g_autoptr(json_t) found = json_object();
    if (ls_is_short_id(text) && !gather(places, text, found, error))
        return false;
    bool is_whole = json_object_get(found, text) != NULL;
    if (json_object_size(found) > 1 && !is_whole) {
        ls_list_candidates(found);
        return ls_fail(error, LS_ERROR_INVALID, "several ids begin with %s; give more of one", text);
    }
    *id = g_strdup(is_whole ? text : json_object_iter_key(json_object_iter(found)));
    return true;
}

char *ls_id_expand_among(const char *const *places, const char *text, GError **error)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    char *id = NULL;
    if (!complete(places, valid, &id, error))
        return NULL;
    return id ? id : g_steal_pointer(&valid);
}

static bool is_of_another_kind(const char *text, const char *place)
{
    return strchr(text, ':') && !(g_str_has_suffix(place, ":") && g_str_has_prefix(text, place));
}

char *ls_id_find(const char *kind, const char *text, GError **error)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    char *id = NULL;
    if (!is_of_another_kind(valid, kind) && !complete((const char *const[]){ kind, NULL }, valid, &id, error))
        return NULL;
    if (!id && ls_is_short_id(valid))
        ls_fail(error, LS_ERROR_NOT_FOUND, "no %.*s has an id that begins with %s", (int)strlen(kind) - 1,
                kind, valid);
    else if (!id)
        ls_fail(error, LS_ERROR_INVALID,
                "\"%s\" is no id; give one such as %s3641c5f2, or its first four digits", valid, kind);
    return id;
}

char *ls_id_expand(const char *place, const char *text, GError **error)
{
    return is_of_another_kind(text, place)
               ? g_utf8_make_valid(text, -1)
               : ls_id_expand_among((const char *const[]){ place, NULL }, text, error);
}
