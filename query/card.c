#include "query/card.h"

#include "common/text.h"
#include "subjects/task.h"

#include <string.h>

static void set_text(json_t *card, const char *key, const char *text)
{
    json_object_set_new_nocheck(card, key, ls_json_from_text(text));
}

static void set_found(json_t *card, const char *key, const char *text)
{
    set_text(card, key, ls_text_or(text, NULL));
}

static void add_tags(json_t *card, const LsLink *link, GTree *aliases)
{
    json_t *names = json_array();
    json_int_t users = 0;
    for (guint i = 0; i < link->tags->len; i++) {
        const LsLinkTag *tag = &g_array_index(link->tags, LsLinkTag, i);
        const LsTagAlias *alias = g_tree_lookup(aliases, tag->identity);
        json_array_append_new(names, json_string(alias && alias->to_name ? alias->to_name : tag->name));
        users += tag->origin == LS_TAG_USER;
    }
    json_object_set_new(card, "tags", names);
    json_object_set_new(card, "user_tags", json_integer(users));
}

static void add_enrichment(json_t *card, const LsLink *link)
{
    static const Ls__EnrichmentCompleted nothing = LS__ENRICHMENT_COMPLETED__INIT;
    const Ls__EnrichmentCompleted *enrichment = link->enrichment ? link->enrichment : &nothing;
    set_found(card, "summary_short", enrichment->summary_short);
    set_found(card, "summary_long", enrichment->summary_long);
    set_found(card, "language", enrichment->language);
    set_found(card, "model_version", enrichment->model_version);
}

static void add_content(json_t *card, const LsLink *link)
{
    static const Ls__ContentFetched nothing = LS__CONTENT_FETCHED__INIT;
    const Ls__ContentFetched *content = link->content ? link->content : &nothing;
    set_found(card, "final_url", content->final_url);
    set_found(card, "author", content->author);
    set_found(card, "published", content->published);
    set_found(card, "site_name", content->site_name);
    set_found(card, "page_description", content->description);
    set_found(card, "canonical_url", content->canonical_url);
    set_found(card, "image_url", content->image_url);
    set_found(card, "media_type", content->media_type);
    json_object_set_new(card, "word_count", json_integer(content->word_count));
    json_object_set_new(card, "truncated", json_boolean(content->truncated));
    json_object_set_new(card, "supplied", json_boolean(content->supplied));
    set_found(card, "text_content", content->text_content);
    set_found(card, "reading_html", content->reading_html);
}

static void add_place(json_t *card, const LsEvent *place)
{
    json_object_set_new(card, "progress", json_real(place ? LS_PAYLOAD(LinkProgressed, place)->progress : 0));
    set_text(card, "place", place ? LS_PAYLOAD(LinkProgressed, place)->text : NULL);
    json_object_set_new(card, "place_at", ls_json_from_time(place ? ls_event_time(place) : LS_TIME_NONE));
}

static json_t *pending(const LsLink *link)
{
    json_t *tasks = json_array();
    for (const LsTask *task = ls_tasks; task->name; task++) {
        LsWork work =
            g_str_equal(task->subject, "link") ? ls_task_work(task, link, link->events) : (LsWork){ 0 };
        if (!work.cause)
            continue;
        size_t at = json_array_size(tasks);
        while (at > 0 && strcmp(task->name, ls_json_text(json_array_get(tasks, at - 1), "task")) < 0)
            at--;
        json_array_insert_new(tasks, at,
                              json_pack("{s:s, s:s, s:I, s:s?, s:o}", "task", task->name, "lane",
                                        ls_lane_name(work.cause->lane), "attempts", (json_int_t)work.attempts,
                                        "reason", work.reason, "due_at", ls_json_from_time(work.due_at)));
    }
    return tasks;
}

json_t *ls_card_new(const LsLink *link, GTree *aliases)
{
    json_t *card = json_pack("{s:b, s:b, s:b, s:b, s:o, s:o, s:o, s:[]}", /* clang-format off */
        "read", link->read, "archived", link->archived, "pinned", link->pinned, "trashed", link->trashed,
        "saved_at", ls_json_from_time(link->saved_at),
        "modified_at", ls_json_from_time(link->modified_at),
        "pending", pending(link),
        "annotations"); /* clang-format on */
    set_text(card, "subject_id", link->subject_id);
    set_text(card, "url", link->url);
    set_text(card, "url_norm", link->url_norm);
    set_text(card, "title", ls_link_title(link));
    set_text(card, "user_title", link->title);
    set_text(card, "note", link->note);
    set_text(card, "description", link->description);
    set_text(card, "status", ls_link_status(link));
    set_text(card, "outcome", ls_outcome_name(link->outcome));
    set_text(card, "fetch_error", ls_link_fetch_error(link));
    set_text(card, "enrich_error", link->enrich_error);
    set_text(card, "visibility", link->visibility);
    g_autofree char *share_key = ls_link_share_key(link);
    set_text(card, "share_key", share_key);
    json_object_set_new(card, "needs_approval", json_boolean(ls_link_needs_approval(link)));
    const LsWork *fetch = &link->work[LS_WORK_FETCH];
    json_object_set_new(card, "retry_at",
                        ls_json_from_time(fetch->attempts > 0 ? fetch->due_at : LS_TIME_NONE));
    add_place(card, link->place);
    add_tags(card, link, aliases);
    add_enrichment(card, link);
    add_content(card, link);
    return card;
}

static bool comes_before(const json_t *left, const json_t *right)
{
    int order = strcmp(ls_json_text(left, "created_at"), ls_json_text(right, "created_at"));
    return (order ? order : strcmp(ls_json_text(left, "subject_id"), ls_json_text(right, "subject_id"))) < 0;
}

void ls_card_annotate(json_t *card, const char *subject_id, const LsAnnotation *annotation)
{
    json_t *item =
        json_pack("{s:s, s:s, s:s, s:o, s:o}", "subject_id", subject_id, "quote", annotation->added->quote,
                  "note", annotation->added->note, "anchor", ls_annotation_anchor(annotation->added),
                  "created_at", ls_json_from_time(annotation->created_at));
    json_t *annotations = json_object_get(card, "annotations");
    size_t at = json_array_size(annotations);
    while (at > 0 && comes_before(item, json_array_get(annotations, at - 1)))
        at--;
    json_array_insert_new(annotations, at, item);
}
