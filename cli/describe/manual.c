#include "cli/describe/describe.h"

#include "common/config.h"

#include <stdio.h>

/* Prints @text so that roff takes none of it for a request or an escape. */
static void put(const char *text)
{
    fputs("\\&", stdout);
    for (const char *c = text; *c; c = g_utf8_next_char(c)) {
        gunichar letter = g_utf8_get_char(c);
        if (letter == '-')
            fputs("\\-", stdout);
        else if (letter == '\\' || letter == '`' || letter == '\'' || letter > '~')
            printf("\\[u%04X]", letter);
        else
            putchar(*c);
    }
}

/* A paragraph under the tag @prefix@name @value. */
static void put_item(const char *prefix, const char *name, const char *value, const char *meaning)
{
    fputs(".TP\n\\fB", stdout);
    put(prefix);
    put(name);
    fputs("\\fR", stdout);
    if (value && *value) {
        putchar(' ');
        put(value);
    }
    putchar('\n');
    put(meaning);
    putchar('\n');
}

static void put_verb(const LsVerb *verb, const GOptionEntry *option)
{
    put_item("lifestream ", verb->name, verb->usage, verb->summary);
    /* The options that every verb takes come last, and the page names them once. */
    for (; !g_str_equal(option->long_name, "json"); option++) {
        if (option->flags & G_OPTION_FLAG_HIDDEN)
            continue;
        g_autofree char *prefix =
            option->short_name ? g_strdup_printf("-%c, --", option->short_name) : g_strdup("--");
        puts(".RS");
        put_item(prefix, option->long_name, option->arg_description, option->description);
        puts(".RE");
    }
}

static void put_settings(void)
{
    puts(".SH ENVIRONMENT\nEach of these but the first may also be a line of the file \\fIsettings\\fR.");
    put_item("", "LIFESTREAM_DATA", NULL, "The data directory, in place of ~/.local/share/lifestream.");
    for (const LsSetting *setting = ls_settings; setting->name; setting++) {
        g_autofree char *fallback = setting->fallback ? g_strdup_printf("(%s)", setting->fallback) : NULL;
        put_item("", setting->name, fallback, setting->help);
    }
}

void ls_manual(const LsVerb *verbs, size_t count)
{
    puts(".TH LIFESTREAM 1 \"\" \"lifestream " LS_VERSION "\"\n"
         ".SH NAME\nlifestream \\- a self-hosted, append-only log of your digital life\n"
         ".SH SYNOPSIS\n\\fBlifestream\\fR \\fICOMMAND\\fR [\\fIOPTION\\fR...] [\\fIARGUMENT\\fR...]\n"
         ".SH DESCRIPTION\n"
         "\\fBlifestream up\\fR runs the whole system on this machine.\n"
         "The other commands find it by themselves, or use the server given to \\fBlifestream login\\fR.\n"
         ".SH OPTIONS\nEvery command takes these:");
    put_item("--", "json", NULL, "Print JSON Lines.");
    put_item("--", "data", "DIR", "The data directory.");
    put_item("--", "help", NULL, "Show the command's options.");
    puts(".SH COMMANDS");
    for (const LsVerb *verb = verbs; verb < verbs + count; verb++) {
        if (verb->name)
            ls_describe_verb(verb, put_verb);
        else
            printf(".SS %s\n", verb->summary);
    }
    put_settings();
    puts(".SH FILES");
    put_item("", "~/.local/share/lifestream/settings", NULL, "The settings.");
    put_item("", "~/.local/share/lifestream/env", NULL, "The URLs and the owner's token, while up runs.");
    put_item("", "~/.config/lifestream/login.json", NULL, "The server and the token that login keeps.");
    puts(".SH EXIT STATUS\n0 for success, 1 for failure and 2 for misuse.");
}
