#include "services/fetcher/record.h"

#include "services/fetcher/shown.h"
#include "services/fetcher/succession.h"

#define PAUSE_FOR_DATABASE G_TIME_SPAN_SECOND

typedef struct {
    LsJob *job;
    LsSources *sources;
    ProtobufCMessage *copy;
    Ls__ContentFetched page; /* points into the two */
} Record;

static ProtobufCMessage *copy_message(const ProtobufCMessage *message)
{
    g_autofree guint8 *bytes = g_malloc(protobuf_c_message_get_packed_size(message));
    return protobuf_c_message_unpack(message->descriptor, NULL, protobuf_c_message_pack(message, bytes),
                                     bytes);
}

static void on_stored(void *data)
{
    g_autofree Record *record = data;
    ls_job_finish(record->job, record->page.outcome, &record->page.base);
    protobuf_c_message_free_unpacked(record->copy, NULL);
    ls_sources_free(record->sources);
}

/* What stands where the article was is worth a look: a parked domain, or a front page. An error is not. */
static void add_usurper(Ls__ContentFetched *page, const LsReading *reading)
{
    const LsArticle *article = reading->article;
    if (reading->outcome != LS_OUTCOME_GONE || !article || article->kind == LS_PAGE_NOT_FOUND)
        return;
    page->title = article->title;
    page->text_content = article->text;
    page->reading_html = article->html;
    page->word_count = article->word_count;
}

static bool judge(LsJob *job, const LsReading *reading, Ls__ContentFetched *page)
{
    const LsLink *link = ls_job_state(job);
    if (!link->content && ls_job_work(job)->cause->type == &ls_link_added)
        return true;
    g_autoptr(LsEvent) shown = NULL;
    if (!ls_shown_load(ls_job_db(job), link, &shown, NULL))
        return false;
    if (shown)
        add_usurper(page, reading);
    if (shown && (!reading->error || *page->text_content))
        page->held_back =
            (char *)ls_hold_name(ls_succession_judge(link, LS_PAYLOAD(ContentFetched, shown), page));
    page->wants_pictures &= !*page->held_back;
    return true;
}

void ls_record_fetch(LsJob *job, const LsReading *reading, LsSources *sources)
{
    Ls__ContentFetched page = reading->fetched;
    if (!judge(job, reading, &page)) {
        ls_sources_free(sources);
        ls_job_rest_queue(job, PAUSE_FOR_DATABASE);
        ls_job_release(job);
        return;
    }
    Record *record = g_new(Record, 1);
    ProtobufCMessage *copy = copy_message(&page.base);
    *record = (Record){ job, sources, copy, *(Ls__ContentFetched *)copy };
    ls_sources_store(sources, &record->page, on_stored, record);
}
