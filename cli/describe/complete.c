#include "cli/describe/describe.h"

#include <stdbool.h>
#include <stdio.h>
#include <string.h>

static char **typed; /* the verb first */
static const char *current;

static void offer(const char *word, const char *meaning)
{
    if (g_str_has_prefix(word, current))
        printf("%s%s%s\n", word, *meaning ? "\t" : "", meaning);
}

char **ls_usage_choices(const char *syntax)
{
    syntax += *syntax == '[';
    g_autofree char *first = g_strndup(syntax, strcspn(syntax, " ]"));
    g_auto(GStrv) words = g_strsplit(first, "|", -1);
    g_autoptr(GStrvBuilder) choices = g_strv_builder_new();
    for (char **word = words; *word; word++)
        if (g_ascii_islower(**word))
            g_strv_builder_add(choices, *word);
    return g_strv_builder_end(choices);
}

static void offer_choices(const char *prefix, const char *syntax)
{
    g_auto(GStrv) choices = ls_usage_choices(syntax);
    for (char **choice = choices; *choice; choice++) {
        g_autofree char *word = g_strconcat(prefix, *choice, NULL);
        offer(word, "");
    }
}

/* The option that @word is, if the next word is its value. */
static const GOptionEntry *awaits_value(const GOptionEntry *option, const char *word)
{
    for (; option->long_name; option++) {
        bool named = (g_str_has_prefix(word, "--") && g_str_equal(word + 2, option->long_name)) ||
                     (word[0] == '-' && word[1] && word[1] == option->short_name && !word[2]);
        if (named && option->arg_description)
            return option;
    }
    return NULL;
}

static void offer_options(const GOptionEntry *option)
{
    for (; option->long_name; option++) {
        g_autofree char *word = g_strconcat("--", option->long_name, NULL);
        g_autofree char *with_value = g_strconcat(word, "=", NULL);
        if (option->arg_description && g_str_has_prefix(current, with_value))
            offer_choices(with_value, option->arg_description);
        else if (!(option->flags & G_OPTION_FLAG_HIDDEN))
            offer(word, option->description);
    }
    offer("--help", "Show the options");
}

static void complete_verb(const LsVerb *verb, const GOptionEntry *options)
{
    const GOptionEntry *open = NULL;
    bool has_words = false;
    for (char **word = typed + 1; word[1]; word++) {
        has_words = has_words || (!open && **word != '-');
        open = open ? NULL : awaits_value(options, *word);
    }
    if (open)
        offer_choices("", open->arg_description);
    else if (*current == '-')
        offer_options(options);
    else if (!has_words)
        offer_choices("", verb->usage);
}

void ls_complete(const LsVerb *verbs, size_t count, char **words)
{
    guint length = g_strv_length(words);
    typed = words;
    current = length > 0 ? words[length - 1] : "";
    for (const LsVerb *verb = verbs; verb < verbs + count; verb++) {
        if (verb->name && (length <= 1 || (length == 2 && g_str_equal(words[0], "help"))))
            offer(verb->name, verb->summary);
        else if (verb->name && g_str_equal(verb->name, words[0]))
            ls_describe_verb(verb, complete_verb);
    }
}
