#include "commands/upload.h"

#include "common/config.h"
#include "common/error.h"
#include "common/event-json.h"
#include "common/text.h"
#include "files/store.h"
#include "subjects/link/events.h"
#include "subjects/link/saves.h"

#include <errno.h>
#include <gio/gio.h>
#include <string.h>
#include <unistd.h>

/* How much of a file its type is told from. */
#define TELLING_BYTES ((size_t)256 * 1024)

char *ls_upload_name(const char *given, GError **error)
{
    const char *last = given + strlen(given);
    while (last > given && last[-1] != '/' && last[-1] != '\\')
        last--;
    g_autofree char *name = g_strstrip(ls_text_printable(last));
    if (!name[strspn(name, ".")])
        ls_fail(error, LS_ERROR_INVALID, "name: missing");
    else if (strlen(name) > LS_FILE_NAME_MAX_BYTES)
        ls_fail(error, LS_ERROR_INVALID, "name: longer than %d bytes", LS_FILE_NAME_MAX_BYTES);
    else
        return g_steal_pointer(&name);
    return NULL;
}

LsFile *ls_upload_store(int fd, const char *name, GError **error)
{
    g_autofree guchar *start = g_malloc(TELLING_BYTES);
    ssize_t length = pread(fd, start, TELLING_BYTES, 0);
    if (length < 0) {
        ls_fail(error, LS_ERROR_TRANSIENT, "reading the upload: %s", g_strerror(errno));
        return NULL;
    }
    g_autofree char *media_type = g_content_type_guess(name, start, (gsize)length, NULL);
    LsFile *file = ls_files_put_descriptor(fd, media_type, "upload", error);
    if (file)
        file->name = (char *)name;
    return file;
}

bool ls_command_add_file(LsWrite *write, const LsFile *file, json_t *payload, GError **error)
{
    json_object_set_new(payload, "file",
                        json_pack("{s:s, s:s, s:I, s:s, s:s}", "sha256", file->sha256, "media_type",
                                  file->media_type, "size", (json_int_t)file->size, "role", file->role,
                                  "name", file->name));
    if (g_str_has_prefix(file->media_type, "image/") && ls_setting_is_on("LIFESTREAM_PICTURES"))
        json_object_set_new(payload, "wants_pictures", json_true());
    LsDraft draft = ls_write_draft(write, &ls_link_uploaded, NULL);
    g_autoptr(LsEvent) uploaded = ls_event_from_payload(&draft, payload, error);
    if (!uploaded) {
        ls_files_abandon(file->sha256);
        return false;
    }
    ls_write_add_only(write, ls_event_ref(uploaded));
    if (!ls_upload_may_hold_text(file))
        return true;
    draft = ls_write_draft(write, &ls_extraction_requested, uploaded->subject_id);
    draft.causation_id = uploaded->id;
    return ls_write_add(write, ls_event_new(&draft, NULL, error));
}
