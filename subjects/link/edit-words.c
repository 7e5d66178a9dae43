#include "subjects/link/edit-words.h"

#define MAX_TAGS 8

typedef struct {
    const char *key;
    const char *value; /* "true", "false" or the text itself; NULL for any other */
    const char *verb;
    const char *words;
    const char *order; /* NULL if no rule can make it */
} Change;

/* The first that fits a key counts. No text is quoted, because a later edit may have taken it out. */
static const Change changes[] = {
    { "read", "true", "Marked as read", "marked as read", "mark as read" },
    { "read", "false", "Marked as unread", "marked as unread", "mark as unread" },
    { "archived", "true", "Archived", "archived", "archive" },
    { "archived", "false", "Unarchived", "unarchived", "unarchive" },
    { "pinned", "true", "Pinned", "pinned", "pin" },
    { "pinned", "false", "Unpinned", "unpinned", "unpin" },
    { "visibility", "public", "Published", "made public" },
    { "visibility", "unlisted", "Shared", "made unlisted" },
    { "visibility", "private", "Stopped sharing", "made private", "make private" },
    { "title", NULL, "Retitled", "changed the title", "give a title" },
    { "text", NULL, "Rewrote", "changed the text" },
    { "note", "", "Removed the note on", "removed the note" },
    { "note", NULL, "Wrote a note on", "changed the note", "give a note" },
    { "description", "", "Removed the description of", "removed the description" },
    { "description", NULL, "Described", "changed the description", "give a description" },
    { "approved", "true", "Approved the summary of", "approved the summary" },
    { "approved", "false", "Withheld the summary of", "withheld the summary" },
    { "add_tags", NULL, "Tagged", "added", "add" },
    { "remove_tags", NULL, "Untagged", "removed", "remove" },
};

static bool fits(const Change *change, const json_t *value)
{
    if (json_is_array(value))
        return !change->value && json_array_size(value) > 0;
    const char *text =
        json_is_boolean(value) ? (json_is_true(value) ? "true" : "false") : json_string_value(value);
    return text && (!change->value || g_str_equal(change->value, text));
}

/* The next change in @edit after @last, which is NULL to begin with. */
static const Change *next_change(const json_t *edit, const Change *last)
{
    for (const Change *change = last ? last + 1 : changes; change < changes + G_N_ELEMENTS(changes); change++)
        if (!(last && g_str_equal(last->key, change->key)) &&
            fits(change, json_object_get(edit, change->key)))
            return change;
    return NULL;
}

static char *put_in_words(const json_t *edit, bool as_orders)
{
    GString *words = g_string_new(NULL);
    for (const Change *change = NULL; (change = next_change(edit, change));) {
        g_string_append_printf(words, "%s%s", words->len > 0 ? ", " : "",
                               as_orders && change->order ? change->order : change->words);
        const json_t *tags = json_object_get(edit, change->key);
        for (size_t i = 0; i < MIN(json_array_size(tags), MAX_TAGS); i++)
            if (json_is_string(json_array_get(tags, i)))
                g_string_append_printf(words, " #%s", json_string_value(json_array_get(tags, i)));
        if (json_array_size(tags) > MAX_TAGS)
            g_string_append_printf(words, " and %zu more", json_array_size(tags) - MAX_TAGS);
    }
    return g_string_free(words, FALSE);
}

char *ls_edit_words(const json_t *edit)
{
    return put_in_words(edit, false);
}

char *ls_edit_orders(const json_t *edit)
{
    return put_in_words(edit, true);
}

static const Change *only_change(const json_t *edit)
{
    const Change *first = next_change(edit, NULL);
    return first && !next_change(edit, first) ? first : NULL;
}

const char *ls_edit_verb(const json_t *edit)
{
    const Change *change = only_change(edit);
    return change ? change->verb : "Edited";
}

bool ls_edit_is_plain(const json_t *edit)
{
    const Change *change = only_change(edit);
    return change && !json_is_array(json_object_get(edit, change->key));
}

/* Sets @key in @sum, or takes it out if it had the opposite value. */
static void toggle(json_t *sum, const char *key, bool value)
{
    const json_t *before = json_object_get(sum, key);
    if (json_is_boolean(before) && json_is_true(before) != value)
        json_object_del(sum, key);
    else
        json_object_set_new(sum, key, json_boolean(value));
}

static void toggle_tags(json_t *sum, const json_t *tags, bool added)
{
    for (size_t i = 0; i < json_array_size(tags); i++)
        if (json_is_string(json_array_get(tags, i)))
            toggle(sum, json_string_value(json_array_get(tags, i)), added);
}

json_t *ls_edits_sum(const json_t *edits)
{
    json_t *sum = json_object();
    g_autoptr(json_t) tags = json_object();
    const char *key;
    json_t *value;
    for (size_t i = 0; i < json_array_size(edits); i++) {
        json_t *edit = json_array_get(edits, i);
        toggle_tags(tags, json_object_get(edit, "remove_tags"), false);
        toggle_tags(tags, json_object_get(edit, "add_tags"), true);
        json_object_foreach (edit, key, value) {
            if (json_is_boolean(value))
                toggle(sum, key, json_is_true(value));
            else
                json_object_set(sum, key, value);
        }
    }
    json_object_update_new(sum, json_pack("{s:[], s:[]}", "add_tags", "remove_tags"));
    json_object_foreach (tags, key, value)
        json_array_append_new(json_object_get(sum, json_is_true(value) ? "add_tags" : "remove_tags"),
                              json_string(key));
    return sum;
}
