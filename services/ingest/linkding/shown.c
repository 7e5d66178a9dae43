#include "services/ingest/linkding/shown.h"

#include "common/announce.h"
#include "common/id.h"
#include "common/text.h"

#include <string.h>

#define SUBJECT "lifestream.shown"
/* From a copy that has just started. The others repeat what they know. */
#define ROLL_CALL "?"
#define ROLL_CALL_DELAY_MS 50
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

static void keep(const char *form)
{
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

static void repeat_all(void)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    for (const GList *form = forms.head; form; form = form->next)
        ls_stream_announce(to_the_others, SUBJECT, form->data, false);
}

static void on_notice(const char *notice)
{
    if (g_str_equal(notice, ROLL_CALL))
        repeat_all();
    else if (strlen(notice) == PARTS * PART_LENGTH)
        keep(notice);
}

static gboolean call_the_roll(void *unused)
{
    if (!ls_stream_is_ready(to_the_others))
        return G_SOURCE_CONTINUE;
    ls_stream_announce(to_the_others, SUBJECT, ROLL_CALL, false);
    return G_SOURCE_REMOVE;
}

void ls_shown_start(LsStream *stream)
{
    to_the_others = stream;
    ls_stream_listen(to_the_others, SUBJECT, on_notice);
    g_timeout_add(ROLL_CALL_DELAY_MS, call_the_roll, NULL);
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
