/* Deeds are gathered into groups, such as all the edits of one entry, and each group makes at most one line.
 */
#include "query/days/diary.h"

#include "common/text.h"
#include "query/days/paths.h"
#include "query/days/runs.h"
#include "subjects/link/edit-words.h"

#include <string.h>

/* Less than this is a glance. */
#define LEAST_PROGRESS 0.1

typedef struct Diary Diary;
typedef json_t *(*Writer)(const Diary *diary, const GPtrArray *deeds);

typedef struct {
    Writer write;
    GPtrArray *deeds;
} Group;

struct Diary {
    const char *date;
    GHashTable *groups;       /* by a heading and a subject or change */
    GHashTable *wide_changes; /* those that edited more than one entry */
};

static bool is(const LsDeed *deed, const char *type)
{
    return g_str_equal(deed->type, type);
}

static const LsDeed *first_of(const GPtrArray *deeds)
{
    return deeds->pdata[0];
}

static const LsDeed *last_of(const GPtrArray *deeds)
{
    return deeds->pdata[deeds->len - 1];
}

static const Group *find_group(const Diary *diary, const char *heading, const char *id)
{
    g_autofree char *key = g_strjoin(" ", heading, id, NULL);
    return g_hash_table_lookup(diary->groups, key);
}

/* Those of the texts that are not empty. */
static char *dotted(const char *first, const char *second, const char *third)
{
    const char *parts[] = { first, second, third };
    GString *line = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        if (!ls_is_empty(parts[i]))
            g_string_append_printf(line, "%s%s", line->len > 0 ? " · " : "", parts[i]);
    return g_string_free(line, FALSE);
}

static json_t *about_entry(const LsDeed *deed, LsDayItem item)
{
    g_autofree char *path = ls_path_to_entry(deed->subject_id);
    item.subject_id = deed->subject_id;
    item.occurred_at = deed->occurred_at;
    item.title = deed->name;
    item.path = path;
    return ls_day_item(&item);
}

/* The edits among @deeds as one. */
static json_t *sum_edits(const GPtrArray *deeds)
{
    g_autoptr(json_t) edits = json_array();
    for (guint i = 0; deeds && i < deeds->len; i++) {
        const LsDeed *deed = deeds->pdata[i];
        if (is(deed, "link.edited"))
            json_array_append(edits, deed->payload);
    }
    return ls_edits_sum(edits);
}

/* A note without a title is named by its first line, which need not be read twice. */
static const char *after_heading(const char *text, const char *name)
{
    const char *words = text + strspn(text, "# ");
    size_t length = strlen(name);
    bool repeats = strncmp(words, name, length) == 0 && strchr("\r\n", words[length]);
    return repeats ? words + length + strspn(words + length, "\r\n") : text;
}

static json_t *write_save(const Diary *diary, const GPtrArray *deeds)
{
    const LsDeed *deed = first_of(deeds);
    const Group *changes = find_group(diary, "entry", deed->subject_id);
    g_autoptr(json_t) edit = sum_edits(changes ? changes->deeds : NULL);
    /* The note as it is now, so that what was taken out stays out; but not one from another day. */
    bool has_note = deed->imported || json_object_get(edit, "note");
    for (guint i = 0; i < deeds->len; i++)
        has_note |= ls_json_text(((const LsDeed *)deeds->pdata[i])->payload, "note") != NULL;

    g_autofree char *detail = dotted(deed->context, deed->tags, deed->imported ? "imported later" : NULL);
    LsDayItem item = { "save", .icon = "library", .verb = deed->is_older ? "Came back to" : "Saved",
                       .detail = detail, .note = has_note ? deed->note : NULL };
    if (g_strcmp0(deed->kind, "note") == 0)
        item = (LsDayItem){ "note", .icon = "note", .verb = "Wrote", .detail = detail,
                            .note = after_heading(ls_text_or(deed->text, ""), deed->name) };
    else if (g_strcmp0(deed->kind, "file") == 0)
        item =
            (LsDayItem){ "upload", .icon = "file", .verb = "Uploaded", .detail = detail, .note = item.note };
    return about_entry(deed, item);
}

static json_t *write_reading(const GPtrArray *deeds, json_t *edit)
{
    const LsDeed *deed = NULL;
    double progress = 0;
    for (guint i = 0; i < deeds->len; i++) {
        const LsDeed *next = deeds->pdata[i];
        if (is(next, "link.progressed") || ls_json_flag(next->payload, "read"))
            deed = next;
        progress = MAX(progress, ls_json_number(next->payload, "progress"));
    }
    bool finished = ls_json_flag(edit, "read") || progress >= 1;
    if (!deed || (!finished && progress < LEAST_PROGRESS))
        return NULL;
    if (ls_json_flag(edit, "read"))
        json_object_del(edit, "read");
    g_autofree char *extent = finished ? NULL : g_strdup_printf("up to %d%%", (int)(100 * progress));
    g_autofree char *words = ls_edit_words(edit);
    g_autofree char *detail = dotted(deed->context, extent, words);
    return about_entry(deed, (LsDayItem){ "read", .icon = "book", .verb = finished ? "Read" : "Read some of",
                                          .detail = detail,
                                          .note = json_object_get(edit, "note") ? deed->note : NULL });
}

/* @words are empty if @edit says nothing. The item may point to them. */
static LsDayItem describe_edit(const json_t *edit, char **words)
{
    const char *verb = ls_edit_verb(edit);
    *words = ls_edit_words(edit);
    bool is_said = ls_edit_is_plain(edit);
    return (LsDayItem){ "edit", .icon = "edit", .verb = verb, .detail = is_said ? NULL : *words };
}

static json_t *write_changes(const Diary *diary, const GPtrArray *deeds)
{
    const LsDeed *deed = last_of(deeds);
    g_autoptr(json_t) edit = sum_edits(deeds);
    /* The save's own line shows these as they came to be. */
    if (find_group(diary, "save", deed->subject_id))
        for (const char *const *key =
                 (const char *const[]){ "title", "note", "text", "add_tags", "remove_tags", NULL };
             *key; key++)
            json_object_del(edit, *key);

    json_t *reading = write_reading(deeds, edit);
    g_autofree char *words = NULL;
    LsDayItem item = describe_edit(edit, &words);
    item.note = ls_is_empty(ls_json_text(edit, "note")) ? NULL : deed->note;
    return reading || !*words ? reading : about_entry(deed, item);
}

static json_t *write_wide_change(const Diary *diary, const GPtrArray *deeds)
{
    const LsDeed *deed = first_of(deeds);
    g_autoptr(GPtrArray) one = g_ptr_array_new();
    g_ptr_array_add(one, (LsDeed *)deed);
    g_autoptr(json_t) edit = sum_edits(one);
    g_autofree char *words = NULL;
    LsDayItem item = describe_edit(edit, &words);
    if (!*words)
        return NULL;
    g_autoptr(GHashTable) named = g_hash_table_new(g_str_hash, g_str_equal);
    item.parts = deed->subject_id ? json_array() : NULL;
    for (guint i = 0; item.parts && i < deeds->len; i++) {
        const LsDeed *part = deeds->pdata[i];
        if (g_hash_table_add(named, (char *)part->subject_id))
            json_array_append_new(item.parts,
                                  about_entry(part, (LsDayItem){ "edit", .detail = part->context }));
    }
    item.count = item.parts ? (guint)json_array_size(item.parts) : deed->count;
    g_autofree char *title = ls_day_amount(item.count, "link", "links");
    item.title = title;
    item.occurred_at = deed->occurred_at;
    return ls_day_item(&item);
}

/* What was thrown away is not named. */
static json_t *write_trashing(const Diary *diary, const GPtrArray *deeds)
{
    g_autoptr(GHashTable) entries = g_hash_table_new(g_str_hash, g_str_equal);
    guint count = 0;
    for (guint i = 0; i < deeds->len; i++) {
        const LsDeed *deed = deeds->pdata[i];
        /* A save that was thrown away on the same day might as well never have been. */
        count += deed->subject_id ? deed->is_older && g_hash_table_add(entries, (char *)deed->subject_id)
                                  : deed->count;
    }
    g_autofree char *title = ls_day_amount(count, "link", "links");
    return count == 0 ? NULL
                      : ls_day_item(&(LsDayItem){ "trash", NULL, first_of(deeds)->occurred_at,
                                                  .icon = "trash", .verb = "Threw away", .title = title,
                                                  .path = "/?view=trash", .count = count });
}

static json_t *write_highlights(const Diary *diary, const GPtrArray *deeds)
{
    const LsDeed *deed = first_of(deeds);
    LsDayItem item = { "highlight", .icon = "highlight", .verb = "Remarked on" };
    g_autoptr(json_t) parts = json_array();
    for (guint i = 0; i < deeds->len; i++) {
        const LsDeed *part = deeds->pdata[i];
        item.verb = ls_is_empty(part->text) ? item.verb : "Highlighted";
        json_array_append_new(parts,
                              ls_day_item(&(LsDayItem){ "highlight", part->subject_id, part->occurred_at,
                                                        .quote = part->text, .note = part->note }));
    }
    if (deeds->len == 1) {
        item.quote = deed->text;
        item.note = deed->note;
    } else {
        item.count = deeds->len;
        item.parts = g_steal_pointer(&parts);
    }
    return about_entry(deed, item);
}

static json_t *write_todo(const Diary *diary, const GPtrArray *deeds)
{
    const LsDeed *done = NULL;
    guint times = 0;
    for (guint i = 0; i < deeds->len; i++) {
        if (is(deeds->pdata[i], "item.completed")) {
            done = deeds->pdata[i];
            times++;
        }
    }
    const LsDeed *deed = done ? done : first_of(deeds);
    g_autofree char *path = ls_path_to_todo(deed->subject_id);
    g_autofree char *often = times > 1 ? ls_day_amount(times, "time", "times") : NULL;
    g_autofree char *detail = dotted(deed->context, often, NULL);
    return ls_day_item(
        &(LsDayItem){ done ? "completion" : "todo", deed->subject_id, deed->occurred_at,
                      .icon = done ? "check" : "unread", .verb = done ? "Completed" : "Planned",
                      .title = ls_text_or(deed->name, "a todo"), .detail = detail, .path = path });
}

static json_t *write_rename(const Diary *diary, const GPtrArray *deeds)
{
    const LsDeed *deed = first_of(deeds);
    const char *to = ls_text_or(ls_json_text(deed->payload, "to"), "");
    g_autofree char *title =
        g_strdup_printf("#%s to #%s", ls_text_or(ls_json_text(deed->payload, "from"), ""), to);
    g_autofree char *path = ls_path_to_tag(to);
    return ls_day_item(&(LsDayItem){ "rename", NULL, deed->occurred_at, .icon = "tag", .verb = "Renamed",
                                     .title = title, .path = path });
}

static json_t *write_more(const Diary *diary, const GPtrArray *deeds)
{
    const LsDeed *deed = first_of(deeds);
    g_autofree char *title = ls_day_amount(deed->count, "more like these", "more like these");
    g_autofree char *path = ls_path_to_events(deed->kind, diary->date, diary->date);
    return ls_day_item(&(LsDayItem){ "more", NULL, deed->occurred_at, .icon = "plus", .verb = "And",
                                     .title = title, .path = path, .count = deed->count });
}

static void free_group(void *data)
{
    g_ptr_array_unref(((Group *)data)->deeds);
    g_free(data);
}

static void join(Diary *diary, const LsDeed *deed, const char *heading, const char *id, Writer write)
{
    Group *group = (Group *)find_group(diary, heading, id);
    if (!group) {
        group = g_memdup2(&(Group){ write, g_ptr_array_new() }, sizeof *group);
        g_hash_table_insert(diary->groups, g_strjoin(" ", heading, id, NULL), group);
    }
    g_ptr_array_add(group->deeds, (LsDeed *)deed);
}

static void gather(Diary *diary, const LsDeed *deed, size_t number)
{
    LsNumberText alone = ls_db_number((gint64)number);
    if (is(deed, "more"))
        join(diary, deed, "more", alone.text, write_more);
    else if (is(deed, "tag.renamed"))
        join(diary, deed, "rename", alone.text, write_rename);
    else if (is(deed, "link.trashed"))
        join(diary, deed, "trash", "", write_trashing);
    else if (is(deed, "link.edited") &&
             (!deed->subject_id || g_hash_table_contains(diary->wide_changes, deed->change)))
        join(diary, deed, "change", deed->change, write_wide_change);
    else if (is(deed, "link.edited") || is(deed, "link.progressed"))
        join(diary, deed, "entry", deed->subject_id, write_changes);
    else if (is(deed, "annotation.added"))
        join(diary, deed, "highlight", deed->subject_id, write_highlights);
    else if (g_str_has_prefix(deed->type, "item."))
        join(diary, deed, "todo", deed->subject_id, write_todo);
    else
        join(diary, deed, "save", deed->subject_id, write_save);
}

/* A batch from a script may hold any edits; only the same one to several entries is one change. */
static GHashTable *find_wide_changes(const LsDeed *deeds, size_t count)
{
    g_autoptr(GHashTable) firsts = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) mixed = g_ptr_array_new();
    GHashTable *wide = g_hash_table_new(g_str_hash, g_str_equal);
    for (const LsDeed *deed = deeds; deed < deeds + count; deed++) {
        if (!is(deed, "link.edited") || !deed->subject_id)
            continue;
        const LsDeed *first = g_hash_table_lookup(firsts, deed->change);
        if (!first)
            g_hash_table_insert(firsts, (char *)deed->change, (LsDeed *)deed);
        else if (!json_equal(first->payload, deed->payload) ||
                 deed->occurred_at - first->occurred_at > G_TIME_SPAN_MINUTE)
            g_ptr_array_add(mixed, (char *)deed->change);
        else if (!g_str_equal(first->subject_id, deed->subject_id))
            g_hash_table_add(wide, (char *)deed->change);
    }
    for (guint i = 0; i < mixed->len; i++)
        g_hash_table_remove(wide, mixed->pdata[i]);
    return wide;
}

static int compare_groups(const void *left, const void *right)
{
    const LsDeed *a = first_of(((const Group *)left)->deeds);
    const LsDeed *b = first_of(((const Group *)right)->deeds);
    return (a > b) - (a < b);
}

json_t *ls_diary_write(const LsDeed *deeds, size_t count, const char *date)
{
    g_autoptr(GHashTable) groups = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_group);
    g_autoptr(GHashTable) wide_changes = find_wide_changes(deeds, count);
    Diary diary = { date, groups, wide_changes };
    for (size_t i = 0; i < count; i++)
        gather(&diary, &deeds[i], i);

    g_autoptr(json_t) items = json_array();
    g_autoptr(GList) ordered = g_list_sort(g_hash_table_get_values(groups), compare_groups);
    for (const GList *at = ordered; at; at = at->next) {
        const Group *group = at->data;
        json_t *item = group->write(&diary, group->deeds);
        if (item)
            json_array_append_new(items, item);
    }
    ls_day_sort_items(items);
    return ls_runs_collapse(items);
}
