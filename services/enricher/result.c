#include "services/enricher/result.h"

#include "common/config.h"
#include "common/metrics.h"
#include "common/text.h"
#include "services/enricher/builtin/builtin.h"
#include "services/enricher/library.h"
#include "subjects/link/events.h"
#include "subjects/tags/slug.h"

LsPageFacts ls_page_facts(const LsLink *link)
{
    static const Ls__ContentFetched nothing = LS__CONTENT_FETCHED__INIT;
    const Ls__ContentFetched *content = link->content ? link->content : &nothing;
    return (LsPageFacts){
        .url = ls_text_or(link->url, ""),
        .title = ls_link_title(link),
        .description = content->description,
        .text = content->text_content,
        .author = content->author,
        .site_name = content->site_name,
        .language = content->language,
        .media_type = content->media_type,
    };
}

void ls_postpone(LsJob *job, const GError *error)
{
    g_warning("postponing %s: %s", ls_job_work(job)->cause->subject_id, error->message);
    ls_job_rest_queue(job, G_TIME_SPAN_SECOND);
    ls_job_release(job);
}

static void finish(LsJob *job, const char *outcome, Ls__EnrichmentCompleted *result, const GPtrArray *tags)
{
    result->n_tags = tags->len;
    result->tags = (char **)tags->pdata;
    ls_measure(LS_METRIC_LLM_TOKENS, result->prompt_tokens, "prompt", NULL);
    ls_measure(LS_METRIC_LLM_TOKENS, result->completion_tokens, "completion", NULL);
    ls_job_finish(job, outcome, &result->base);
}

void ls_finish_builtin(LsJob *job, bool stand_in)
{
    LsPageFacts page = ls_page_facts(ls_job_state(job));
    g_autoptr(LsAnalysis) analysis = ls_analyse(&page);
    g_autoptr(GError) error = NULL;
    g_autoptr(LsVocabulary) vocabulary =
        ls_library_vocabulary(ls_job_db(job), ls_job_state(job), analysis->keys, &error);
    if (!vocabulary) {
        ls_postpone(job, error);
        return;
    }
    Ls__EnrichmentCompleted result = LS__ENRICHMENT_COMPLETED__INIT;
    result.summary_short = analysis->summaries.brief;
    result.summary_long = analysis->summaries.full;
    result.language = analysis->language.code;
    result.model_version = LS_BUILTIN_VERSION;
    result.stand_in = stand_in;
    g_autoptr(GPtrArray) tags = ls_analysis_tags(analysis, vocabulary);
    finish(job, stand_in ? "stand-in" : "builtin", &result, tags);
}

void ls_finish_with_answer(LsJob *job, const LsAnswer *answer, const char *input_hash)
{
    g_autoptr(GPtrArray) keys = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < answer->tags->len; i++)
        g_ptr_array_add(keys, ls_tag_key(answer->tags->pdata[i]));
    g_autoptr(GError) error = NULL;
    g_autoptr(LsVocabulary) vocabulary =
        ls_library_vocabulary(ls_job_db(job), ls_job_state(job), keys, &error);
    if (!vocabulary) {
        ls_postpone(job, error);
        return;
    }
    LsPageFacts page = ls_page_facts(ls_job_state(job));
    g_autoptr(LsAnalysis) builtin = ls_analyse(&page);
    Ls__EnrichmentCompleted result = LS__ENRICHMENT_COMPLETED__INIT;
    result.summary_short = (char *)ls_text_or(answer->summary_short, builtin->summaries.brief);
    result.summary_long = (char *)ls_text_or(answer->summary_long, builtin->summaries.full);
    result.language = (char *)ls_text_or(answer->language.code, builtin->language.code);
    result.model_version = (char *)ls_setting("LIFESTREAM_LLM_MODEL");
    result.input_hash = (char *)input_hash;
    result.prompt_tokens = answer->prompt_tokens;
    result.completion_tokens = answer->completion_tokens;
    g_autoptr(GPtrArray) tags = ls_vocabulary_fold(vocabulary, answer->tags);
    finish(job, "model", &result, tags);
}
