/* Notes and uploaded files: entries whose content is the user's own. Nothing is fetched for them, so the fold
 * makes their content itself. */
#include "common/text.h"
#include "subjects/link/internal.h"

#include <string.h>

#define EXCERPT_BYTES 300

const char *ls_entry_kind_name(LsEntryKind kind)
{
    static const char *const names[] = { "link", "note", "file" };
    return names[kind];
}

/* A subject's id follows from its saves, so they are all of one kind, undone or not. */
void ls_link_learn_kind(LsLink *link)
{
    for (guint i = 0; i < link->events->len; i++) {
        const LsEvent *event = link->events->pdata[i];
        if (!ls_is_save(event))
            continue;
        if (event->type != &ls_link_added) {
            link->kind = event->type == &ls_link_written ? LS_ENTRY_NOTE : LS_ENTRY_FILE;
            link->url_norm = ls_save_urn(event);
        }
        return;
    }
}

static Ls__ContentFetched *make_content(LsLink *link, const char *media_type)
{
    Ls__ContentFetched *content = g_new(Ls__ContentFetched, 1);
    g_ptr_array_add(link->texts, content);
    ls__content_fetched__init(content);
    content->outcome = (char *)ls_outcome_name(LS_OUTCOME_OK);
    content->media_type = (char *)media_type;
    return content;
}

void ls_link_take_text(LsLink *link, const char *text, const LsEvent *event)
{
    if (link->kind != LS_ENTRY_NOTE || (link->content && g_str_equal(link->content->text_content, text)))
        return;
    Ls__ContentFetched *content = make_content(link, LS_NOTE_MEDIA_TYPE);
    content->text_content = (char *)text;
    link->content = content;
    link->page = event;
    /* A summary must not go on showing what the user has taken out. */
    link->enrichment = NULL;
    ls_link_request(link, LS_WORK_ENRICH, event);
}

void ls_link_begin(LsLink *link, const LsEvent *save)
{
    if (link->kind == LS_ENTRY_LINK) {
        link->url = LS_PAYLOAD(LinkAdded, save)->url;
        return;
    }
    link->url = ls_link_keep(link, g_strconcat(LS_READER_PATH, link->subject_id, NULL));
    if (link->kind == LS_ENTRY_FILE)
        link->upload = LS_PAYLOAD(LinkUploaded, save)->file;
    if (link->content)
        return;
    if (link->kind == LS_ENTRY_NOTE)
        ls_link_take_text(link, LS_PAYLOAD(LinkWritten, save)->text, save);
    else
        ls_link_request(link, LS_WORK_ENRICH, save);
}

static guint32 count_words(const char *text)
{
    guint32 words = 0;
    bool counted = false;
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        bool is_letter = g_unichar_isalnum(c);
        words += is_letter && (!counted || g_unichar_iswide(c));
        counted = is_letter || (counted && !g_unichar_isspace(c));
    }
    return words;
}

/* The next few lines as one. */
static char *excerpt_of(const char *text)
{
    g_autofree char *start = ls_text_start(text, EXCERPT_BYTES);
    GString *excerpt = g_string_new(NULL);
    for (char *rest = start, *word; (word = strsep(&rest, " \t\r\n"));)
        if (word[strspn(word, "#>*`|-")])
            g_string_append(g_string_append(excerpt, excerpt->len > 0 ? " " : ""), word);
    g_string_replace(excerpt, "**", "", 0);
    return g_string_free(g_string_append(excerpt, strlen(text) > EXCERPT_BYTES ? "…" : ""), FALSE);
}

/* Only the last text is looked into, however often the note was edited. */
static void describe_note(LsLink *link)
{
    const char *text = link->content->text_content;
    const char *rest;
    Ls__ContentFetched *content = make_content(link, LS_NOTE_MEDIA_TYPE);
    content->text_content = (char *)text;
    content->title = (char *)ls_link_keep(link, ls_note_heading(text, &rest));
    content->description = (char *)ls_link_keep(link, excerpt_of(*link->title ? text : rest));
    content->word_count = count_words(text);
    link->content = content;
}

/* Why the last reading of a file failed, or NULL. */
static const char *reading_problem(const LsLink *link)
{
    for (guint i = link->events->len; i-- > 0;) {
        const LsEvent *event = link->events->pdata[i];
        if (event->type == &ls_extraction_completed)
            return ls_text_or(LS_PAYLOAD(ExtractionCompleted, event)->problem, NULL);
    }
    return NULL;
}

/* A file without text is whole all the same. */
static void describe_file(LsLink *link)
{
    Ls__ContentFetched *content = make_content(link, "");
    link->fetch_error = link->content ? NULL : reading_problem(link);
    if (link->content)
        *content = *link->content;
    content->media_type = link->upload->media_type;
    content->final_url = content->canonical_url = (char *)"";
    content->title = (char *)ls_text_or(content->title, link->upload->name);
    content->supplied = false;
    link->content = content;
}

void ls_link_finish_own(LsLink *link)
{
    if (link->kind == LS_ENTRY_LINK || !link->url)
        return;
    if (link->kind == LS_ENTRY_NOTE)
        describe_note(link);
    else
        describe_file(link);
    link->outcome = LS_OUTCOME_OK;
    link->alias_of = NULL;
    link->work[LS_WORK_FETCH] = (LsWork){ 0 };
}
