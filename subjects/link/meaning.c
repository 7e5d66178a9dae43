#include "subjects/link/meaning.h"

#include "common/id.h"
#include "common/text.h"
#include "subjects/task/events.h"

#include <string.h>

/* More than a small model reads. */
#define TEXT_BYTES 1400
#define PREFACE_BYTES 250
#define INPUT_DIGITS 16

struct LsMeaning {
    const LsLink *link;
};

LsMeaning *ls_link_meaning(const LsLink *link)
{
    const LsWork *fetch = &link->work[LS_WORK_FETCH];
    bool has_words = *ls_link_title(link) || *link->note || *link->description;
    bool page_is_near = fetch->cause && fetch->attempts == 0;
    if (!link->url || link->trashed || (!link->page && page_is_near && !has_words))
        return NULL;
    return g_memdup2(&(LsMeaning){ link }, sizeof(LsMeaning));
}

static void add_passage(GString *text, const char *passage, size_t most_bytes)
{
    if (*passage)
        g_string_append_len(g_string_append(text, ". "), passage, (gssize)ls_text_fit(passage, most_bytes));
}

char *ls_meaning_text(const LsMeaning *meaning)
{
    const LsLink *link = meaning->link;
    const Ls__ContentFetched *page = link->content;
    g_autofree char *address = ls_searchable_address(ls_text_or(link->url_norm, ""));
    const char *title = ls_text_or(page ? page->title : NULL, ls_text_or(ls_link_title(link), address));
    GString *text = g_string_new_len(title, (gssize)ls_text_fit(title, PREFACE_BYTES));
    add_passage(text, page ? page->description : link->description, PREFACE_BYTES);
    add_passage(text, page ? page->text_content : link->note, TEXT_BYTES);
    return g_string_free(text, FALSE);
}

/* Once there is a page, nothing that the user changes calls for another vector. */
static LsDigest input_of(const LsMeaning *meaning)
{
    const LsEvent *page = meaning->link->page;
    g_autofree char *text = page ? g_strdup(page->id) : ls_meaning_text(meaning);
    LsDigest digest = ls_digest(text, strlen(text));
    digest.text[INPUT_DIGITS] = '\0';
    return digest;
}

GBytes *ls_meaning_find(const LsMeaning *meaning, const char *model, bool *is_current)
{
    const GPtrArray *events = meaning->link->events;
    const Ls__EmbeddingComputed *best = NULL;
    LsDigest input = input_of(meaning);
    *is_current = false;
    for (guint i = 0; i < events->len && !*is_current; i++) {
        const LsEvent *event = events->pdata[i];
        if (event->type != &ls_embedding_computed ||
            !g_str_equal(LS_PAYLOAD(EmbeddingComputed, event)->model, model))
            continue;
        best = LS_PAYLOAD(EmbeddingComputed, event);
        *is_current = g_str_equal(best->input, input.text);
    }
    gsize length = 0;
    guchar *values = best ? g_base64_decode(best->vector, &length) : NULL;
    return best ? g_bytes_new_take(values, length) : NULL;
}

LsEvent *ls_meaning_record(const LsMeaning *meaning, const char *agent, const char *model, GBytes *vector,
                           LsLane lane, GError **error)
{
    const LsLink *link = meaning->link;
    const LsEvent *latest = link->events->pdata[link->events->len - 1];
    const LsEvent *cause = link->page         ? link->page
                           : link->first_save ? link->first_save
                                              : link->events->pdata[0];
    LsDigest input = input_of(meaning);
    g_autofree char *encoded = g_base64_encode(g_bytes_get_data(vector, NULL), g_bytes_get_size(vector));
    Ls__EmbeddingComputed computed = LS__EMBEDDING_COMPUTED__INIT;
    computed.model = (char *)model;
    computed.input = input.text;
    computed.vector = encoded;

    LsUuid id = ls_uuid_derive(cause->id, ls_embedding_computed.name, model, input.text, NULL);
    g_autofree char *source = g_strconcat(LS_AGENT_PREFIX, agent, NULL);
    gint64 now = ls_time_stamp();
    const LsDraft draft = {
        &ls_embedding_computed,
        .id = id.text,
        .subject_id = link->subject_id,
        .source = source,
        .correlation_id = cause->correlation_id,
        .causation_id = cause->id,
        .occurred_at = &now,
        .received_at = MAX(now, latest->received_at + 1),
        .lane = lane,
    };
    return ls_event_new(&draft, &computed.base, error);
}
