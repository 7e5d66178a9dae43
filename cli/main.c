/* lifestream: one table of verbs drives dispatch, the number of arguments, the help, completion and the
 * manual page. */
#include "cli/command.h"
#include "cli/describe/describe.h"
#include "cli/misuse.h"
#include "cli/up/data-dir.h"
#include "common/text.h"

#include <errno.h>
#include <locale.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#define ANY G_MAXINT

/* clang-format off */
static const LsVerb verbs[] = {
    { .summary = "The library" },
    { "add",      "[URL|FILE...]",              0, ANY, ls_verb_add,      "Save links and upload files, or a list of them on input" },
    { "note",     "[TEXT...]",                  0, ANY, ls_verb_note,     "Write a note in Markdown, or take it from input" },
    { "list",     "",                           0, 0,   ls_verb_list,     "List links, the last saved first" },
    { "show",     "LINK",                       1, 1,   ls_verb_show,     "Show a link, named by its URL or its id" },
    { "tags",     "[doubles|rename|merge|delete|undo NAME...]", 0, ANY, ls_verb_tags, "List or tidy tags, or undo that" },
    { "search",   "QUERY...",                   1, ANY, ls_verb_list,     "Find links, annotations, todos and events" },
    { "edit",     "[LINK...]",                  0, ANY, ls_verb_edit,     "Change links, or all that a search finds" },
    { "rm",       "[LINK...]",                  0, ANY, ls_verb_rm,       "Move links to the trash" },
    { "restore",  "[LINK...]",                  0, ANY, ls_verb_restore,  "Bring links back from the trash" },
    { "undo",     "CHANGE",                     1, 1,   ls_verb_undo,     "Take back a change, by the id that it printed" },
    { "annotate", "LINK [TEXT...]",             1, ANY, ls_verb_annotate, "Add a highlight or a remark to a link" },
    { "split",    "LINK",                       1, 1,   ls_verb_split,    "Show the links of a merged entry apart" },
    { "versions", "LINK [NUMBER]",              1, 2,   ls_verb_versions, "List a link's texts, or print or restore one" },
    { "check",    "[LINK...]",                  0, ANY, ls_verb_check,    "Find the links that have died" },
    { "import",   "[FILE...]",                  0, ANY, ls_verb_import,   "Import another tool's export" },
    { "export",   "[LINK]",                     0, 1,   ls_verb_export,   "Write the library to a file, a book or a folder" },

    { .summary = "Your days" },
    { "day",      "[WHEN...]",                  0, ANY, ls_verb_day,      "Show a day, a week or a month of your life" },
    { "todo",     "add|done|reopen TEXT...",    2, ANY, ls_verb_todo,     "Add a todo, complete one or reopen it" },
    { "todos",    "",                           0, 0,   ls_verb_todos,    "List todos" },
    { "readings", "[SENSOR]",                   0, 1,   ls_verb_readings, "List the thermometers, or one's readings" },
    { "measurements", "[SENSOR [QUANTITY]]",    0, 2,   ls_verb_measurements, "List all that is measured, or one sensor's values" },
    { "listens",  "[import FILE...]",           0, ANY, ls_verb_listens,  "List what you listened to, or import it" },
    { "places",   "[stays|name|rename|unname|import ...]", 0, ANY, ls_verb_places,   "List or name your places, or import GPX" },
    { "calendar", "[import FILE...]",           0, ANY, ls_verb_calendar, "List appointments, or import an iCalendar file" },

    { .summary = "Working for you" },
    { "feeds",    "[add|show|edit|poll|rm|import|export ...]", 0, ANY, ls_verb_feeds, "List feeds, subscribe, or move them as OPML" },
    { "inbox",    "[save|dismiss|restore ITEM...]", 0, ANY, ls_verb_inbox,    "List your feeds' new items, or save or dismiss them" },
    { "searches", "[add|edit|rm ...]",          0, ANY, ls_verb_searches, "List or change your saved searches" },
    { "rules",    "[add|edit|pause|resume|preview|apply|rm ...]", 0, ANY, ls_verb_rules, "List or change the rules that file new links" },
    { "webhooks", "[list|add|test|edit|pause|resume|rotate|rm ...]", 0, ANY, ls_verb_webhooks, "List or change where events are announced" },
    { "mcp",      "",                           0, 0,   ls_verb_mcp,      "Serve an assistant over standard input and output" },

    { .summary = "The log" },
    { "emit",     "[FILE]",                     0, 1,   ls_verb_emit,     "Add events, given as JSON" },
    { "timeline", "[SUBJECT]",                  0, 1,   ls_verb_timeline, "List events, the last to occur first" },
    { "tail",     "",                           0, 0,   ls_verb_tail,     "Show events as they arrive" },
    { "trace",    "LINK|EVENT|CORRELATION",     1, 1,   ls_verb_trace,    "Draw what led to what" },
    { "forget",   "[SUBJECT]",                  0, 1,   ls_verb_forget,   "Erase a subject, a span of time or the trash for good" },
    { "rebuild",  "",                           0, 0,   ls_verb_rebuild,  "Recompute all state from the ledger" },
    { "backup",   "FILE|FOLDER",                1, 1,   ls_verb_backup,   "Copy the whole log and its files" },
    { "recover",  "FILE",                       1, 1,   ls_verb_recover,  "Load a backup" },
    { "nats",     "-- [ARGUMENT...]",           0, ANY, ls_verb_nats,     "Run the NATS CLI on our stream" },
    { "redo",     "fetch|extract|enrich|pictures [LINK...]", 1, ANY, ls_verb_redo,     "Do a task for some links again" },
    { "pictures", "",                           0, 0,   ls_verb_pictures, "Estimate, then keep, the pictures of older links" },

    { .summary = "Running it" },
    { "up",       "",                           0, 0,   ls_verb_up,       "Run everything on this machine" },
    { "status",   "",                           0, 0,   ls_verb_status,   "Show the services, the counts and the backlog" },
    { "pause",    "fetch|extract|check|enrich|model|pictures", 1, 1,   ls_verb_pause,    "Hold a task's bulk work; live saves go on" },
    { "resume",   "fetch|extract|check|enrich|model|pictures", 1, 1,   ls_verb_pause,    "Let it go on" },
    { "model",    "get",                        1, 1,   ls_verb_model,    "Download the model for searching by meaning" },
    { "doctor",   "",                           0, 0,   ls_verb_doctor,   "Try every dependency, and say what to fix" },
    { "open",     "",                           0, 0,   ls_verb_open,     "Print a link that signs a browser in, once" },
    { "probe",    "[ready|alive]",              0, 1,   ls_verb_probe,    "Ask the service in this container how it is" },
    { "config",   "",                           0, 0,   ls_verb_config,   "Show the settings and where each came from" },
    { "login",    "[URL]",                      0, 1,   ls_verb_login,    "Point this command at a server" },
    { "token",    "create|list|revoke|rotate [NAME]", 1, 2,   ls_verb_token,    "Manage the tokens of your devices" },

    { .summary = "Tools that need no server" },
    { "id",       "[URL...]",                   0, ANY, ls_verb_id,       "Print the identity of URLs, or of each line of input" },
    { "extract",  "FILE...",                    1, ANY, ls_verb_extract,  "Print the article in saved pages" },
    { "decode",   "",                           0, 0,   ls_verb_decode,   "Turn one event from protobuf into JSON" },
    { "encode",   "",                           0, 0,   ls_verb_encode,   "Turn one event from JSON into protobuf" },
};
/* clang-format on */

static const LsVerb *verb;
static LsDescriber describer;
static const char *explanation;

void ls_command_explain(const char *text)
{
    explanation = text;
}

void ls_describe_verb(const LsVerb *described, LsDescriber describe)
{
    fflush(stdout);
    pid_t child = fork();
    if (child == 0) {
        verb = described;
        describer = describe;
        _exit(verb->run(1, (char *[]){ (char *)verb->name, NULL }));
    }
    if (child < 0 || waitpid(child, NULL, 0) < 0)
        g_error("describing %s: %s", described->name, g_strerror(errno));
}

static void add_options(GArray *all, const GOptionEntry *option)
{
    for (; option && option->long_name; option++)
        g_array_append_vals(all, option, 1);
}

const LsArguments *ls_command_parse(int argc, char **argv, const GOptionEntry *options)
{
    return ls_command_parse_with(argc, argv, options, NULL);
}

const LsArguments *ls_command_parse_with(int argc, char **argv, const GOptionEntry *options,
                                         const GOptionEntry *more)
{
    static LsArguments parsed;
    gboolean json = FALSE;
    char *data_dir = NULL;
    const GOptionEntry shared[] = {
        { "json", 0, 0, G_OPTION_ARG_NONE, &json, "Print JSON Lines", NULL },
        { "data", 0, 0, G_OPTION_ARG_FILENAME, &data_dir, "The data directory of `lifestream up`", "DIR" },
        G_OPTION_ENTRY_NULL,
    };
    g_autoptr(GArray) all = g_array_new(TRUE, TRUE, sizeof(GOptionEntry));
    add_options(all, options);
    add_options(all, more);
    add_options(all, shared);
    const GOptionEntry *entries = &g_array_index(all, GOptionEntry, 0);
    if (describer) {
        describer(verb, entries);
        _exit(fflush(stdout) == 0 ? LS_EXIT_OK : LS_EXIT_FAILED);
    }
    g_autoptr(GOptionContext) context = g_option_context_new(verb->usage);
    g_option_context_set_summary(context, verb->summary);
    g_option_context_set_description(context, explanation);
    g_option_context_add_main_entries(context, entries, NULL);

    g_autoptr(GError) error = NULL;
    if (!g_option_context_parse(context, &argc, &argv, &error))
        exit(error->code == G_OPTION_ERROR_UNKNOWN_OPTION ? ls_misuse_option(argv, entries, error->message)
                                                          : ls_command_misuse("%s", error->message));
    int skipped = argc > 1 && g_str_equal(argv[1], "--") ? 2 : 1;
    parsed = (LsArguments){ json, data_dir ? data_dir : ls_data_dir_default(), argc - skipped, argv + skipped,
                            data_dir || !ls_is_empty(g_getenv("LIFESTREAM_DATA")) };
    ls_misuse_watch(verb, parsed.words[0]);
    if (parsed.count < verb->min_words || parsed.count > verb->max_words || ls_misuse_is_slip())
        exit(ls_command_misuse("%s takes %s", verb->name, ls_text_or(verb->usage, "no arguments")));
    return &parsed;
}

static void print_help(FILE *out)
{
    fputs("Usage: lifestream COMMAND [OPTION...]\n\nA self-hosted, append-only log of your digital life.\n",
          out);
    for (const LsVerb *row = verbs; row < verbs + G_N_ELEMENTS(verbs); row++) {
        if (row->name)
            fprintf(out, "  %-13s %s\n", row->name, row->summary);
        else
            fprintf(out, "\n%s:\n", row->summary);
    }
    fputs("\n`lifestream help COMMAND` lists a command's options. An id may be cut short.\n"
          "The exit status is 0 for success, 1 for failure and 2 for misuse.\n",
          out);
}

static int run_verb(int argc, char **argv)
{
    for (verb = verbs; verb < verbs + G_N_ELEMENTS(verbs); verb++) {
        if (g_strcmp0(verb->name, argv[0]) == 0) {
            g_autofree char *name = g_strconcat("lifestream ", verb->name, NULL);
            g_set_prgname(name);
            return verb->run(argc, argv);
        }
    }
    g_set_prgname("lifestream");
    return ls_misuse_verb(argv[0], verbs, G_N_ELEMENTS(verbs));
}

static bool asks_for_help(const char *word)
{
    return g_strv_contains((const char *const[]){ "--help", "-h", "help", NULL }, word);
}

static int dispatch(int argc, char **argv)
{
    if (argc < 2) {
        print_help(stderr);
        return LS_EXIT_USAGE;
    }
    if (asks_for_help(argv[1]) && argc > 2 && !asks_for_help(argv[2]))
        return run_verb(2, (char *[]){ argv[2], "--help", NULL });
    if (asks_for_help(argv[1])) {
        print_help(stdout);
        return LS_EXIT_OK;
    }
    if (g_str_equal(argv[1], "--version")) {
        puts("lifestream " LS_VERSION);
        return LS_EXIT_OK;
    }
    if (g_str_equal(argv[1], "--complete")) {
        ls_complete(verbs, G_N_ELEMENTS(verbs), argv + 2);
        return LS_EXIT_OK;
    }
    if (g_str_equal(argv[1], "--manual")) {
        ls_manual(verbs, G_N_ELEMENTS(verbs));
        return LS_EXIT_OK;
    }
    return run_verb(argc - 1, argv + 1);
}

int main(int argc, char **argv)
{
    setlocale(LC_CTYPE, "C.UTF-8");
    int status = dispatch(argc, argv);
    if (fflush(stdout) == 0 && !ferror(stdout))
        return status;
    fprintf(stderr, "lifestream: writing the output: %s\n", g_strerror(errno));
    return LS_EXIT_FAILED;
}
