#include "cli/changes.h"

#include "subjects/link/fields.h"

/* These take @text and @tags. */
static void change_text(json_t *changes, const char *key, char *text)
{
    if (text)
        json_object_set_new(changes, key, json_string(text));
    g_free(text);
}

static void change_tags(json_t *changes, const char *key, char **tags)
{
    if (tags)
        json_object_set_new(changes, key, ls_json_from_strv(tags));
    g_strfreev(tags);
}

static void add_switch(GArray *options, LsSwitch given, GOptionFlags flags, int *value)
{
    GOptionEntry option = { given.name, 0, flags, G_OPTION_ARG_NONE, value, given.help, NULL };
    if (given.name)
        g_array_append_val(options, option);
}

/* Returns a value for each of ls_link_fields, which is -1 until one of its switches is given. */
static int *add_switches(GArray *options, LsChangesOf whose)
{
    size_t count = 0;
    while (ls_link_fields[count].key)
        count++;
    int *values = g_new(int, count);
    for (size_t i = 0; i < count; i++) {
        values[i] = -1;
        if (whose == LS_CHANGES_OF_RULE && !ls_link_fields[i].is_mark)
            continue;
        add_switch(options, ls_link_fields[i].on, G_OPTION_FLAG_NONE, &values[i]);
        add_switch(options, ls_link_fields[i].off, G_OPTION_FLAG_REVERSE, &values[i]);
    }
    return values;
}

static void change_flags(json_t *changes, const int *values)
{
    for (size_t i = 0; ls_link_fields[i].key; i++)
        if (values[i] >= 0)
            json_object_set_new(changes, ls_link_fields[i].edit_key, json_boolean(values[i]));
}

const LsArguments *ls_parse_with_changes(int argc, char **argv, const GOptionEntry *more, LsChangesOf whose,
                                         json_t **changes)
{
    bool of_rule = whose == LS_CHANGES_OF_RULE;
    char *title = NULL, *note = NULL, *description = NULL, *visibility = NULL;
    char **added = NULL, **removed = NULL;
    const GOptionEntry with_values[] = {
        { "title", 0, 0, G_OPTION_ARG_STRING, &title,
          of_rule ? "A title, where you gave none" : "Your title; an empty one brings the page's back",
          "TEXT" },
        { "note", 0, 0, G_OPTION_ARG_STRING, &note,
          of_rule ? "A note, where there is none" : "Replace the note", "TEXT" },
        { "description", 0, 0, G_OPTION_ARG_STRING, &description,
          of_rule ? "A description, where there is none" : "Replace the description", "TEXT" },
        { "tag", 't', 0, G_OPTION_ARG_STRING_ARRAY, &added, "Add a tag", "TAG" },
        { "untag", 0, 0, G_OPTION_ARG_STRING_ARRAY, &removed, "Take a tag off", "TAG" },
        { "visibility", 0, 0, G_OPTION_ARG_STRING, &visibility,
          of_rule ? "Only private" : "private, unlisted or public", "WHO" },
    };
    g_autoptr(GArray) options = g_array_new(TRUE, FALSE, sizeof(GOptionEntry));
    g_array_append_vals(options, with_values, G_N_ELEMENTS(with_values));
    g_autofree int *flags = add_switches(options, whose);
    const LsArguments *arguments =
        ls_command_parse_with(argc, argv, &g_array_index(options, GOptionEntry, 0), more);

    *changes = json_object();
    change_text(*changes, "title", title);
    change_text(*changes, "note", note);
    change_text(*changes, "description", description);
    change_text(*changes, "visibility", visibility);
    change_tags(*changes, "add_tags", added);
    change_tags(*changes, "remove_tags", removed);
    change_flags(*changes, flags);
    return arguments;
}
