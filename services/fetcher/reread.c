/* A reading that is the same as the one that shows adds no second copy of the page to the log. */
#include "services/fetcher/reread.h"

#include "agent/agent.h"
#include "common/error.h"
#include "common/text.h"
#include "extract/extract.h"
#include "files/store.h"
#include "reader/reader.h"
#include "reader/source.h"
#include "services/fetcher/parts.h"
#include "services/fetcher/shown.h"
#include "services/fetcher/succession.h"
#include "services/fetcher/verdict.h"

#define RETRY_DELAY (30 * G_TIME_SPAN_SECOND)

enum {
    AT_ONCE = 4, /* each holds a document in memory while it waits for a reader */
    MAX_ATTEMPTS = 5,
};

typedef struct {
    LsJob *job;
    const LsLink *link;
    const char *read_from;
    Ls__ContentFetched earlier; /* what was made of the sources before, which it names */
    Ls__Source upload;          /* the only source of an uploaded file */
    Ls__Source *only_upload;
    size_t next;
    GBytes *bytes; /* of that source */
    GError *error; /* or why there are none */
    LsArticle *whole;
    bool leads_on; /* the last part names a further one */
} Rereading;

static void free_rereading(Rereading *rereading)
{
    g_bytes_unref(rereading->bytes);
    g_clear_error(&rereading->error);
    g_clear_pointer(&rereading->whole, ls_article_free);
    g_free(rereading);
}

static void end(Rereading *rereading, const char *outcome, const char *problem)
{
    Ls__ExtractionCompleted completed = LS__EXTRACTION_COMPLETED__INIT;
    completed.outcome = (char *)outcome;
    completed.problem = (char *)ls_text_or(problem, "");
    ls_job_finish(rereading->job, outcome, &completed.base);
    free_rereading(rereading);
}

static void fail(Rereading *rereading, bool passing, const char *problem)
{
    if (!passing || ls_job_work(rereading->job)->attempts >= MAX_ATTEMPTS) {
        end(rereading, "failed", problem);
        return;
    }
    ls_job_defer(rereading->job, RETRY_DELAY, problem);
    free_rereading(rereading);
}

static bool reads_the_same(const Ls__ContentFetched *page, const Ls__ContentFetched *other)
{
    static const size_t texts[] = {
        offsetof(Ls__ContentFetched, title),         offsetof(Ls__ContentFetched, text_content),
        offsetof(Ls__ContentFetched, reading_html),  offsetof(Ls__ContentFetched, author),
        offsetof(Ls__ContentFetched, published),     offsetof(Ls__ContentFetched, site_name),
        offsetof(Ls__ContentFetched, description),   offsetof(Ls__ContentFetched, language),
        offsetof(Ls__ContentFetched, canonical_url), offsetof(Ls__ContentFetched, image_url),
        offsetof(Ls__ContentFetched, icon_url),
    };
    /* The start of a page that was cut to fit its event. */
    bool both_cut = page->truncated && g_str_has_prefix(other->text_content, page->text_content) &&
                    g_str_has_prefix(other->reading_html, page->reading_html) &&
                    g_str_equal(page->title, other->title);
    for (size_t i = 0; !both_cut && i < G_N_ELEMENTS(texts); i++)
        if (!g_str_equal(G_STRUCT_MEMBER(char *, page, texts[i]), G_STRUCT_MEMBER(char *, other, texts[i])))
            return false;
    return ls_outcome_of(page) == ls_outcome_of(other);
}

static void publish(Rereading *rereading, Ls__ContentFetched *page)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(LsEvent) event = NULL;
    if (rereading->link->page && !ls_shown_load(ls_job_db(rereading->job), rereading->link, &event, &error)) {
        fail(rereading, true, error->message);
        return;
    }
    const Ls__ContentFetched *shown = event ? LS_PAYLOAD(ContentFetched, event) : NULL;
    if (shown && reads_the_same(shown, page)) {
        end(rereading, "same", NULL);
        return;
    }
    LsHold hold = shown ? ls_succession_judge_rereading(shown, page) : LS_HOLD_NONE;
    page->held_back = (char *)ls_hold_name(hold);
    if (!ls_job_emit(rereading->job, &ls_content_fetched, rereading->link->subject_id, "page", &page->base,
                     &error))
        end(rereading, "failed", error->message);
    else
        end(rereading, hold == LS_HOLD_NONE ? "changed" : "held", ls_hold_reason(hold));
}

/* Takes the article. What only the fetch could know is carried over from it. */
static LsReading *judge_whole(Rereading *rereading)
{
    const Ls__ContentFetched *earlier = &rereading->earlier;
    LsArticle *whole = g_steal_pointer(&rereading->whole);
    whole->truncated |= rereading->leads_on && earlier->truncated;
    bool lacks_part = rereading->leads_on && ls_outcome_of(earlier) == LS_OUTCOME_PARTIAL;
    LsReading *reading =
        earlier->supplied
            ? ls_reading_from_article(whole)
            : ls_verdict_on_whole(whole, lacks_part ? ls_text_or(earlier->fetch_error, NULL) : NULL);
    bool same_page;
    return rereading->link->content
               ? reading
               : ls_verdict_on_landing(reading, rereading->link, earlier->final_url, &same_page);
}

static void conclude(Rereading *rereading)
{
    const Ls__ContentFetched *earlier = &rereading->earlier;
    g_autoptr(LsReading) reading = judge_whole(rereading);
    if (reading->outcome > LS_OUTCOME_PARTIAL) {
        end(rereading, "failed", reading->error);
        return;
    }
    Ls__ContentFetched *page = &reading->fetched;
    page->read_from = (char *)rereading->read_from;
    page->sources = earlier->sources;
    page->n_sources = rereading->link->upload ? 0 : earlier->n_sources;
    page->final_url = earlier->final_url;
    page->media_type = earlier->media_type;
    page->http_status = earlier->http_status;
    page->supplied = earlier->supplied;
    page->wants_pictures = false;
    publish(rereading, page);
}

static void read_next(Rereading *rereading);

static void on_read(LsReading *result, void *data)
{
    Rereading *rereading = data;
    g_autoptr(LsReading) reading = result;
    g_clear_pointer(&rereading->bytes, g_bytes_unref);
    if (reading->error) {
        fail(rereading, reading->passing, reading->error);
        return;
    }
    LsArticle *part = reading->article;
    bool cut = rereading->earlier.sources[rereading->next++]->cut || part->truncated;
    rereading->leads_on = *part->next_url;
    if (rereading->whole)
        cut |= !ls_parts_append(rereading->whole, part);
    else
        rereading->whole = g_steal_pointer(&reading->article);
    rereading->whole->truncated = cut;
    if (cut || rereading->next == rereading->earlier.n_sources)
        conclude(rereading);
    else
        read_next(rereading);
}

static void load(void *data)
{
    Rereading *rereading = data;
    rereading->bytes = ls_source_read(rereading->earlier.sources[rereading->next], &rereading->error);
}

static void on_loaded(void *data)
{
    Rereading *rereading = data;
    if (!rereading->bytes) {
        fail(rereading, rereading->error->code == LS_ERROR_TRANSIENT, rereading->error->message);
        return;
    }
    LsDocument document = ls_source_document(rereading->earlier.sources[rereading->next], rereading->bytes);
    ls_reader_read(&document, ls_job_work(rereading->job)->cause->lane, on_read, rereading);
}

static void read_next(Rereading *rereading)
{
    ls_files_offload(load, on_loaded, rereading);
}

/* The file's own event names it, so its reading stands for a fetch and names no source. */
static void read_upload(Rereading *rereading)
{
    const LsFile *file = rereading->link->upload;
    if (file->size > LS_EXTRACT_MAX_INPUT) {
        g_autofree char *problem =
            g_strdup_printf("the file is larger than %d MiB", LS_EXTRACT_MAX_INPUT >> 20);
        end(rereading, "failed", problem);
        return;
    }
    ls__source__init(&rereading->upload);
    rereading->upload.file = (LsFile *)file;
    rereading->upload.media_type = file->media_type;
    rereading->only_upload = &rereading->upload;
    ls__content_fetched__init(&rereading->earlier);
    rereading->earlier.sources = &rereading->only_upload;
    rereading->earlier.n_sources = 1;
    rereading->earlier.media_type = file->media_type;
    rereading->earlier.supplied = true;
    rereading->read_from = "";
    read_next(rereading);
}

static void reread(LsJob *job)
{
    Rereading *rereading = g_new(Rereading, 1);
    *rereading = (Rereading){ job, ls_job_state(job) };
    if (rereading->link->upload) {
        read_upload(rereading);
        return;
    }
    const LsEvent *sourced = ls_link_sourced(rereading->link);
    if (!sourced) {
        end(rereading, "failed", "no source of this page was kept");
        return;
    }
    rereading->read_from = sourced->id;
    rereading->earlier = *LS_PAYLOAD(ContentFetched, sourced);
    read_next(rereading);
}

void ls_reread_start(LsService *service)
{
    ls_agent_start(service, &(LsAgentSpec){ "extract", .concurrency = AT_ONCE, .handle = reread });
}
