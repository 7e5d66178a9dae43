/* enrich-pages: the built-in enricher alone. It reads the lines of `lifestream extract --json`, and adds
 * to each its result and the processor time that took. Each page's tags join the library for the next.
 * It uses the embedding model that the settings name, if any; the time leaves out the page's own vector. */
#include "common/config.h"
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

/* From the text that ls_meaning_text() gives for a link with this page. */
static GBytes *embed_page(LsEmbedder *embedder, const LsPageFacts *page)
{
    g_autofree char *text =
        g_strdup_printf("%.*s%s%.*s. %.*s", (int)ls_text_fit(page->title, 250), page->title,
                        *page->description ? ". " : "", (int)ls_text_fit(page->description, 250),
                        page->description, (int)ls_text_fit(page->text, 1400), page->text);
    g_autoptr(GPtrArray) vectors =
        ls_embedder_embed(embedder, (const char *[]){ text }, 1, LS_LANE_BULK, NULL);
    return vectors ? g_bytes_ref(vectors->pdata[0]) : NULL;
}

static json_t *enrich(const json_t *line, LsEmbedder *embedder, LsVocabulary *library)
{
    LsPageFacts page = { .url = field(line, "url"),
                         .title = field(line, "title"),
                         .description = field(line, "description"),
                         .text = field(line, "text"),
                         .author = field(line, "author"),
                         .site_name = field(line, "site_name"),
                         .language = field(line, "language"),
                         .media_type = "text/html",
                         .keywords = field(line, "keywords"),
                         .section = field(line, "section") };
    g_autoptr(GBytes) vector = embedder ? embed_page(embedder, &page) : NULL;
    double started = cpu_milliseconds();
    g_autoptr(LsAnalysis) analysis = ls_analyse_meaning(&page, embedder, vector);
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
    if (!ls_settings_load(NULL))
        return 1;
    g_autoptr(LsEmbedder) embedder = ls_embedder_open(NULL);
    if (embedder)
        ls_builtin_prepare(embedder);
    g_autoptr(LsVocabulary) library = ls_vocabulary_new();
    for (json_t *line; (line = json_loadf(stdin, JSON_DISABLE_EOF_CHECK, NULL)); json_decref(line)) {
        json_object_update_new(line, enrich(line, embedder, library));
        json_dumpf(line, stdout, JSON_COMPACT);
        putchar('\n');
    }
    return 0;
}
