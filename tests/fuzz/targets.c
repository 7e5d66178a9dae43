/* libFuzzer's entry point for everything that we parse. FUZZ_TARGET names the parser; tests/fuzz/run sets it.
 */
#include "tests/fuzz/targets.h"

static const struct {
    const char *name;
    FuzzTarget *run;
} targets[] = {
    { "answer", fuzz_answer },     { "backup", fuzz_backup },   { "calendar", fuzz_calendar },
    { "event", fuzz_event },       { "feed", fuzz_feed },       { "html", fuzz_html },
    { "import", fuzz_import },     { "json", fuzz_json },       { "life", fuzz_life },
    { "markdown", fuzz_markdown }, { "opml", fuzz_opml },       { "pdf", fuzz_pdf },
    { "picture", fuzz_picture },   { "request", fuzz_request }, { "search", fuzz_search },
    { "url", fuzz_url },
};

int LLVMFuzzerTestOneInput(const guint8 *data, size_t length);

int LLVMFuzzerTestOneInput(const guint8 *data, size_t length)
{
    static FuzzTarget *run;
    for (size_t i = 0; !run && i < G_N_ELEMENTS(targets); i++)
        if (g_strcmp0(targets[i].name, g_getenv("FUZZ_TARGET")) == 0)
            run = targets[i].run;
    if (!run)
        g_error("FUZZ_TARGET names no target");
    g_autofree char *terminated = g_malloc0(length + 1);
    run(memcpy(terminated, data, length), length);
    return 0;
}
