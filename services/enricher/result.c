#include "services/enricher/result.h"

#include "common/config.h"
#include "common/metrics.h"
#include "common/text.h"
#include "services/enricher/tags/choice.h"
#include "subjects/link/events.h"

LsPageFacts ls_page_facts(const LsLink *link)
{
    static const Ls__ContentFetched nothing = LS__CONTENT_FETCHED__INIT;
    const Ls__ContentFetched *content = link->content ? link->content : &nothing;
    return (LsPageFacts){
        .url = link->kind == LS_ENTRY_LINK ? ls_text_or(link->url, "") : "",
        .title = ls_link_title(link),
        .description = content->description,
        .text = content->text_content,
        .author = content->author,
        .site_name = content->site_name,
        .language = content->language,
        .media_type = content->media_type,
        .keywords = content->keywords,
        .section = content->section,
    };
}

void ls_postpone(LsJob *job, const GError *error)
{
    g_warning("postponing %s: %s", ls_job_work(job)->cause->subject_id, error->message);
    ls_job_rest_queue(job, G_TIME_SPAN_SECOND);
    ls_job_release(job);
}

static void finish(LsJob *job, const char *outcome, Ls__EnrichmentCompleted *result, const LsChoice *choice)
{
    result->n_tags = choice->tags->len;
    result->tags = (char **)choice->tags->pdata;
    result->n_personal_tags = choice->personal->len;
    result->personal_tags = (char **)choice->personal->pdata;
    ls_measure(LS_METRIC_LLM_TOKENS, result->prompt_tokens, "prompt", NULL);
    ls_measure(LS_METRIC_LLM_TOKENS, result->completion_tokens, "completion", NULL);
    ls_job_finish(job, outcome, &result->base);
}

void ls_finish_builtin(const LsStudy *study, bool stand_in)
{
    Ls__EnrichmentCompleted result = LS__ENRICHMENT_COMPLETED__INIT;
    result.summary_short = study->analysis->summaries.brief;
    result.summary_long = study->analysis->summaries.full;
    result.language = study->analysis->language.code;
    result.model_version = LS_BUILTIN_VERSION;
    result.stand_in = stand_in;
    finish(study->job, stand_in ? "stand-in" : "builtin", &result,
           &(LsChoice){ study->tags, study->personal });
}

void ls_finish_with_answer(const LsStudy *study, const LsAnswer *answer, const char *input_hash)
{
    LsJob *job = study->job;
    g_autoptr(GError) error = NULL;
    g_auto(LsChoice) choice = { 0 };
    if (!ls_choose_from(ls_job_db(job), ls_job_state(job), study, answer->tags, &choice, &error)) {
        ls_postpone(job, error);
        return;
    }
    const LsAnalysis *builtin = study->analysis;
    Ls__EnrichmentCompleted result = LS__ENRICHMENT_COMPLETED__INIT;
    result.summary_short = (char *)ls_text_or(answer->summary_short, builtin->summaries.brief);
    result.summary_long = (char *)ls_text_or(answer->summary_long, builtin->summaries.full);
    result.language = (char *)ls_text_or(answer->language.code, builtin->language.code);
    result.model_version = (char *)ls_setting("LIFESTREAM_LLM_MODEL");
    result.input_hash = (char *)input_hash;
    result.prompt_tokens = answer->prompt_tokens;
    result.completion_tokens = answer->completion_tokens;
    finish(job, "model", &result, &choice);
}
