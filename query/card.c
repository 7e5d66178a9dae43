#include "query/card.h"

#include "subjects/files.h"
#include "subjects/kind.h"
#include "subjects/link/fields.h"
#include "subjects/link/findings.h"
#include "subjects/link/pictures.h"
#include "subjects/task.h"

#include <string.h>

json_t *ls_card_field(const LsLink *link, const LsLinkField *field)
{
    g_auto(LsLinkValue) value = ls_link_value(link, field);
    switch (field->type) {
    case LS_VALUE_FLAG:
        return json_boolean(value.flag);
    case LS_VALUE_COUNT:
        return json_integer(value.number);
    case LS_VALUE_FRACTION:
        return json_real(value.fraction);
    case LS_VALUE_TIME:
        return ls_json_from_time(value.number);
    default:
        return ls_json_from_text(value.text);
    }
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
    json_t *card = json_pack("{s:s, s:o, s:[]}", "subject_id", link->subject_id, "pending", pending(link),
                             "annotations");
    for (const LsLinkField *field = ls_link_fields; field->key; field++)
        if (field->part != LS_PART_FOLD)
            json_object_set_new_nocheck(card, field->key, ls_card_field(link, field));
    const LsWork *fetch = &link->work[LS_WORK_FETCH];
    json_object_set_new(card, "retry_at",
                        ls_json_from_time(fetch->attempts > 0 ? fetch->due_at : LS_TIME_NONE));
    g_autoptr(GPtrArray) heeded = ls_kind_find("link")->heeded(link);
    json_object_set_new(card, "files", ls_subject_files_json(heeded));
    json_object_set_new(card, "missed_pictures", ls_link_missed_pictures(link));
    json_object_set_new(card, "findings", ls_link_findings_json(link));
    add_tags(card, link, aliases);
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
