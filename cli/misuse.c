#include "cli/misuse.h"

#include "cli/command.h"
#include "cli/suggest.h"
#include "common/text.h"

#include <stdio.h>
#include <string.h>

/* What other programs call our verbs. */
static const struct {
    const char *theirs;
    const char *ours;
} synonyms[] = {
    { "delete", "rm" },
    { "find", "search" },
    { "log", "timeline" },
    { "ls", "list" },
    { "remove", "rm" },
    { "rss", "feeds" },
    { "save", "add" },
    { "serve", "up" },
    { "start", "up" },
    { "trash", "rm" },
    { "subscribe", "feeds add" },
    { "unsubscribe", "feeds rm" },
};

static char *meant_first;
static bool first_is_required;

static void complain(const char *message)
{
    g_autofree char *printable = ls_text_printable(message);
    fflush(stdout);
    fprintf(stderr, "lifestream: %s\n", printable);
}

int ls_command_fail(const GError *error)
{
    complain(error->message);
    return LS_EXIT_FAILED;
}

static int refuse(const char *message, const char *meant)
{
    complain(message);
    if (meant)
        fprintf(stderr, "Did you mean %s?\n", meant);
    fprintf(stderr, "Try: %s --help\n", g_get_prgname());
    return LS_EXIT_USAGE;
}

int ls_command_misuse(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return refuse(message, meant_first);
}

int ls_command_mistyped(const char *typed, const char *const *words, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *meant = ls_suggest(typed, words);
    return refuse(message, meant);
}

int ls_misuse_verb(const char *typed, const LsVerb *verbs, size_t count)
{
    g_autofree char *message = g_strdup_printf("there is no command \"%s\"", typed);
    for (size_t i = 0; i < G_N_ELEMENTS(synonyms); i++) {
        g_autofree char *meant = g_strdup_printf("\"%s\"", synonyms[i].ours);
        if (g_str_equal(typed, synonyms[i].theirs))
            return refuse(message, meant);
    }
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, "help", "--version", NULL);
    for (const LsVerb *verb = verbs; verb < verbs + count; verb++)
        if (verb->name)
            g_strv_builder_add(builder, verb->name);
    g_auto(GStrv) names = g_strv_builder_end(builder);
    return ls_command_mistyped(typed, (const char *const *)names, "%s", message);
}

int ls_misuse_option(char *const *words, const GOptionEntry *options, const char *message)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(0, g_free, TRUE);
    g_ptr_array_add(names, g_strdup("--help"));
    for (; options->long_name; options++)
        if (!(options->flags & G_OPTION_FLAG_HIDDEN))
            g_ptr_array_add(names, g_strconcat("--", options->long_name, NULL));

    /* GLib names the option only at the end of its message. */
    for (; *words; words++) {
        g_autofree char *name = g_strndup(*words, strcspn(*words, "="));
        if (**words == '-' && g_str_has_suffix(message, *words))
            return ls_command_mistyped(name, (const char *const *)names->pdata, "there is no option %s",
                                       name);
    }
    return refuse(message, NULL);
}

void ls_misuse_watch(const LsVerb *verb, const char *first)
{
    g_auto(GStrv) choices = ls_usage_choices(verb->usage);
    meant_first = first ? ls_suggest(first, (const char *const *)choices) : NULL;
    first_is_required = g_ascii_islower(*verb->usage);
}

bool ls_misuse_is_slip(void)
{
    return meant_first && first_is_required;
}
