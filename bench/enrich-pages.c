/* enrich-pages: the built-in enricher alone. It reads the lines of `lifestream extract --json`, and adds
 * to each its result and the processor time that took. Each page's tags join the library for the next. */
#include "common/text.h"
#include "services/enricher/builtin/builtin.h"
#include "subjects/tags/slug.h"

#include <jansson.h>
#include <time.h>

static double cpu_milliseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static const char *field(const json_t *line, const char *name)
{
    return ls_text_or(json_string_value(json_object_get(line, name)), "");
}

static json_t *enrich(const json_t *line, LsVocabulary *library)
{
    LsPageFacts page = { .url = field(line, "url"),
                         .title = field(line, "title"),
                         .description = field(line, "description"),
                         .text = field(line, "text"),
                         .author = field(line, "author"),
                         .site_name = field(line, "site_name"),
                         .language = field(line, "language"),
                         .media_type = "text/html" };
    double started = cpu_milliseconds();
    g_autoptr(LsAnalysis) analysis = ls_analyse(&page);
    g_autoptr(GPtrArray) tags = ls_analysis_tags(analysis, library);
    double milliseconds = cpu_milliseconds() - started;

    json_t *names = json_array();
    for (guint i = 0; i < tags->len; i++) {
        g_autofree char *key = ls_tag_key(tags->pdata[i]);
        ls_vocabulary_add(library, key, tags->pdata[i], LS_TAG_BUILTIN);
        json_array_append_new(names, json_string(tags->pdata[i]));
    }
    return json_pack("{s:o, s:s, s:s, s:s, s:f}", "tags", names, "summary_short", analysis->summaries.brief,
                     "summary_long", analysis->summaries.full, "detected_language", analysis->language.code,
                     "milliseconds", milliseconds);
}

int main(void)
{
    g_autoptr(LsVocabulary) library = ls_vocabulary_new();
    for (json_t *line; (line = json_loadf(stdin, JSON_DISABLE_EOF_CHECK, NULL)); json_decref(line)) {
        json_object_update_new(line, enrich(line, library));
        json_dumpf(line, stdout, JSON_COMPACT);
        putchar('\n');
    }
    return 0;
}
