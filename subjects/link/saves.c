#include "subjects/link/saves.h"

#include "common/error.h"
#include "common/text.h"
#include "subjects/link/events.h"

#include <string.h>

#define HEADING_BYTES 120

#define COPY_SHARED_FIELDS(to, from)                  \
    G_STMT_START                                      \
    {                                                 \
        (to).source_context = (from)->source_context; \
        (to).n_tags = (from)->n_tags;                 \
        (to).tags = (from)->tags;                     \
        (to).title = (from)->title;                   \
        (to).note = (from)->note;                     \
        (to).description = (from)->description;       \
        (to).read = (from)->read;                     \
        (to).archived = (from)->archived;             \
        (to).pinned = (from)->pinned;                 \
        (to).visibility = (from)->visibility;         \
    }                                                 \
    G_STMT_END

bool ls_is_save(const LsEvent *event)
{
    return event->type == &ls_link_added || event->type == &ls_link_written ||
           event->type == &ls_link_uploaded;
}

/* By its message, since an event that is still being checked has no type. */
static bool is_note(const LsEvent *event)
{
    return event->message->descriptor == ls_link_written.descriptor;
}

Ls__LinkAdded ls_save_of(const LsEvent *event)
{
    if (event->message->descriptor == ls_link_added.descriptor)
        return *LS_PAYLOAD(LinkAdded, event);
    Ls__LinkAdded save = LS__LINK_ADDED__INIT;
    save.skip_fetch = true;
    if (is_note(event))
        COPY_SHARED_FIELDS(save, LS_PAYLOAD(LinkWritten, event));
    else
        COPY_SHARED_FIELDS(save, LS_PAYLOAD(LinkUploaded, event));
    return save;
}

Ls__LinkWritten ls_save_as_note(const Ls__LinkAdded *save)
{
    Ls__LinkWritten written = LS__LINK_WRITTEN__INIT;
    COPY_SHARED_FIELDS(written, save);
    return written;
}

Ls__LinkUploaded ls_save_as_file(const Ls__LinkAdded *save)
{
    Ls__LinkUploaded uploaded = LS__LINK_UPLOADED__INIT;
    COPY_SHARED_FIELDS(uploaded, save);
    return uploaded;
}

char *ls_save_urn(const LsEvent *event)
{
    if (is_note(event))
        return g_strconcat(LS_NOTE_URN, LS_PAYLOAD(LinkWritten, event)->note_id, NULL);
    return g_strconcat(LS_FILE_URN, LS_PAYLOAD(LinkUploaded, event)->file->sha256, NULL);
}

bool ls_upload_may_hold_text(const Ls__StoredFile *file)
{
    return g_str_has_prefix(file->media_type, "text/") || g_str_equal(file->media_type, "application/pdf") ||
           g_str_equal(file->media_type, "application/xhtml+xml");
}

bool ls_note_check(const char *text, GError **error)
{
    if (ls_is_blank(text))
        return ls_fail(error, LS_ERROR_INVALID, "text: missing");
    return strlen(text) <= LS_NOTE_MAX_BYTES ||
           ls_fail(error, LS_ERROR_TOO_LARGE, "text: longer than %d bytes; upload it as a file",
                   LS_NOTE_MAX_BYTES);
}

/* Past the marks of headings, quotes, lists and tasks. A #tag keeps its own. */
static const char *skip_block_marks(const char *at)
{
    for (;;) {
        at += strspn(at, " \t>");
        bool is_box = g_str_has_prefix(at, "[ ]") || g_str_has_prefix(at, "[x]");
        size_t marks = is_box ? strlen("[ ]") : strspn(at, "#*+-");
        if (marks == 0 || at[marks] != ' ')
            return at;
        at += marks;
    }
}

/* Cuts at a space, if there is one in the second half. */
static char *shorten(const char *line)
{
    size_t length = ls_text_fit(line, HEADING_BYTES);
    if (!line[length])
        return g_strdup(line);
    const char *space = memrchr(line, ' ', length);
    length = space && space - line > HEADING_BYTES / 2 ? (size_t)(space - line) : length;
    return g_strdup_printf("%.*s…", (int)length, line);
}

char *ls_note_heading(const char *text, const char **rest)
{
    const char *start = text, *end = text;
    for (const char *line = text; *line; line = end + (*end != '\0')) {
        end = line + strcspn(line, "\r\n");
        start = skip_block_marks(line);
        if (start + strspn(start, " \t`~*_=-") < end)
            break;
    }
    g_autofree char *line = g_strstrip(g_strndup(start, (size_t)(end - start)));
    size_t emphasis = strspn(line, "*_`"), length = strlen(line);
    bool is_wrapped = length > 2 * emphasis && strspn(line + length - emphasis, "*_`") == emphasis;
    line[length - (is_wrapped ? emphasis : 0)] = '\0';
    if (rest)
        *rest = length > HEADING_BYTES ? start : end;
    return shorten(line + (is_wrapped ? emphasis : 0));
}
