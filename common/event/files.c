#include "common/error.h"
#include "common/event-checks.h"
#include "common/event-files.h"
#include "common/event/internal.h"

#include <string.h>

#define MAX_MEDIA_TYPE_BYTES 255

bool ls_is_sha256(const char *text)
{
    return text && strspn(text, "0123456789abcdef") == 64 && text[64] == '\0';
}

/* Creates @files for the first that it finds: most events have none. */
static void gather(const ProtobufCMessage *message, GPtrArray **files)
{
    if (message->descriptor == &ls__stored_file__descriptor) {
        *files = *files ? *files : g_ptr_array_new();
        g_ptr_array_add(*files, (void *)message);
        return;
    }
    for (unsigned i = 0; i < message->descriptor->n_fields; i++) {
        const ProtobufCFieldDescriptor *field = &message->descriptor->fields[i];
        if (!ls_field_is_part(field))
            continue;
        if (field->label == PROTOBUF_C_LABEL_REPEATED)
            for (size_t j = 0; j < LS_FIELD_COUNT(message, field); j++)
                gather(LS_FIELD(ProtobufCMessage **, message, field)[j], files);
        else if (LS_FIELD(ProtobufCMessage *, message, field))
            gather(LS_FIELD(ProtobufCMessage *, message, field), files);
    }
}

void ls_event_files(const LsEvent *event, GPtrArray *files)
{
    gather(event->message, &files);
}

static bool check_file(const LsFile *file, GError **error)
{
    if (!ls_is_sha256(file->sha256))
        return ls_fail(error, LS_ERROR_INVALID, "sha256: not 64 hex digits in lower case");
    return ls_check_text("media_type", file->media_type, MAX_MEDIA_TYPE_BYTES, error) &&
           ls_check_choice("role", file->role,
                           (const char *const[]){ "picture", "icon", "thumbnail", "source", "upload", NULL },
                           error);
}

bool ls_files_check(const LsEvent *event, GError **error)
{
    g_autoptr(GPtrArray) files = NULL;
    gather(event->message, &files);
    for (guint i = 0; files && i < files->len; i++)
        if (!check_file(files->pdata[i], error))
            return false;
    return true;
}
