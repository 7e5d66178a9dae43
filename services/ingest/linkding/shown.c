#include "services/ingest/linkding/shown.h"

#include "common/announce.h"
#include "common/id.h"
#include "common/json.h"
#include "common/text.h"

#include <stdatomic.h>
#include <string.h>

#define SUBJECT "lifestream.shown"
#define LIST_SUBJECT SUBJECT ".all"
#define LIST_LIMIT (2 * G_TIME_SPAN_SECOND)
#define RETRY_INTERVAL (10 * G_TIME_SPAN_MILLISECOND)
/* The extension can be set to check every page that is visited. */
#define MOST_FORMS 1000

/* A form is these three digests in a row, in memory and in a notice. */
enum {
    LINK,
    TITLE,
    DESCRIPTION,
    PARTS
};
#define PART_LENGTH (sizeof(LsDigest) - 1)

static LsStream *to_the_others;
static atomic_bool has_caught_up;
static GMutex lock;
static GQueue forms = G_QUEUE_INIT; /* the latest last, and one for each link */

/* Fields are read without the space around them. */
static LsDigest digest(const char *text)
{
    g_autofree char *stripped = g_strstrip(g_strdup(ls_text_or(text, "")));
    return ls_digest(stripped, strlen(stripped));
}

static int compare_links(const void *form, const void *other)
{
    return memcmp(form, other, PART_LENGTH);
}

static bool is_form(const char *text)
{
    return text && strlen(text) == PARTS * PART_LENGTH;
}

static void keep(const char *form)
{
    if (!is_form(form))
        return;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    GList *earlier = g_queue_find_custom(&forms, form, compare_links);
    if (earlier) {
        g_free(earlier->data);
        g_queue_delete_link(&forms, earlier);
    }
    g_queue_push_tail(&forms, g_strdup(form));
    if (forms.length > MOST_FORMS)
        g_free(g_queue_pop_head(&forms));
}

/* What was heard since this copy started is newer. */
static void keep_older(const char *form)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    if (is_form(form) && forms.length < MOST_FORMS && !g_queue_find_custom(&forms, form, compare_links))
        g_queue_push_head(&forms, g_strdup(form));
}

static json_t *list_latest_first(const json_t *request, void *unused)
{
    json_t *list = json_array();
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    for (const GList *form = forms.tail; form; form = form->prev)
        json_array_append_new(list, json_string(form->data));
    return list;
}

/* Any one copy knows all the forms. This one answers for them only once it does too. */
static void *catch_up(void *unused)
{
    while (!ls_stream_is_ready(to_the_others) || !ls_stream_is_set_up(to_the_others))
        g_usleep(RETRY_INTERVAL);
    g_autoptr(json_t) list = ls_stream_request(to_the_others, LIST_SUBJECT, NULL, LIST_LIMIT, NULL);
    for (size_t i = 0; i < json_array_size(list); i++)
        keep_older(json_string_value(json_array_get(list, i)));
    ls_stream_serve(to_the_others, LIST_SUBJECT, list_latest_first, NULL);
    has_caught_up = true;
    return NULL;
}

void ls_shown_start(LsStream *stream)
{
    to_the_others = stream;
    ls_stream_listen(to_the_others, SUBJECT, keep);
    g_thread_unref(g_thread_new("forms", catch_up, NULL));
}

bool ls_shown_is_ready(void)
{
    return has_caught_up;
}

void ls_shown_remember(const char *subject_id, const char *title, const char *description)
{
    g_autofree char *form =
        g_strconcat(digest(subject_id).text, digest(title).text, digest(description).text, NULL);
    keep(form);
    ls_stream_announce(to_the_others, SUBJECT, form, false);
    ls_stream_flush(to_the_others);
}

static bool was_shown(const char *subject_id, size_t part, const char *text)
{
    if (ls_is_empty(text))
        return false;
    LsDigest link = digest(subject_id);
    LsDigest given = digest(text);
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    const GList *form = g_queue_find_custom(&forms, link.text, compare_links);
    return form && memcmp((const char *)form->data + part * PART_LENGTH, given.text, PART_LENGTH) == 0;
}

bool ls_shown_as_title(const char *subject_id, const char *text)
{
    return was_shown(subject_id, TITLE, text);
}

bool ls_shown_as_description(const char *subject_id, const char *text)
{
    return was_shown(subject_id, DESCRIPTION, text);
}
