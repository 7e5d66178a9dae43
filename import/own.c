#include "import/own.h"

#include "common/error.h"
#include "common/event-files.h"
#include "common/id.h"
#include "common/text.h"
#include "subjects/link/events.h"
#include "subjects/link/saves.h"

#include <string.h>

/* A note from another tool has no id, so that importing it again finds it by its date and its text. */
static LsUuid note_id_of(const LsImportRow *row)
{
    const char *given = ls_text_or(ls_json_text(row->findings, "note_id"), "");
    LsUuid id = ls_uuid_derive("note", ls_db_number(row->saved_at).text, row->text, NULL);
    if (ls_uuid_parse(given, NULL))
        g_strlcpy(id.text, given, sizeof id.text);
    return id;
}

void ls_import_identify_own(LsImportEntry *entry)
{
    LsImportRow *row = entry->row;
    const char *sha256 = ls_text_or(ls_json_text(row->findings, "sha256"), "");
    g_autoptr(GError) error = NULL;
    if (row->kind == LS_ENTRY_NOTE)
        ls_note_check(ls_text_or(row->text, ""), &error);
    else if (!ls_is_sha256(sha256))
        ls_fail(&error, LS_ERROR_INVALID, "sha256: not 64 hex digits");
    if (error)
        ls_import_refuse(row, error->message);
    if (row->refusal)
        return;
    g_autofree char *urn = row->kind == LS_ENTRY_NOTE ? g_strconcat(LS_NOTE_URN, note_id_of(row).text, NULL)
                                                      : g_strconcat(LS_FILE_URN, sha256, NULL);
    entry->subject_id = ls_link_id(urn);
}

static LsEvent *save_note(const LsImportEntry *entry, LsDraft draft, const Ls__LinkAdded *save,
                          GError **error)
{
    LsImportRow *row = entry->row;
    if (entry->known && g_strcmp0(entry->known->note_text, row->text) != 0)
        ls_import_warn(row, "its text was left out: the library has this note with another");
    LsUuid id = note_id_of(row);
    Ls__LinkWritten written = ls_save_as_note(save);
    written.note_id = id.text;
    written.text = row->text;
    draft.type = &ls_link_written;
    return ls_event_new(&draft, &written.base, error);
}

/* No export holds a file's bytes, so it can only add to an entry that has them. */
static LsEvent *save_file(const LsImportEntry *entry, LsDraft draft, const Ls__LinkAdded *save,
                          GError **error)
{
    const json_t *line = entry->row->findings;
    LsFile file = LS__STORED_FILE__INIT;
    file.sha256 = (char *)ls_json_text(line, "sha256");
    file.name = (char *)ls_text_or(ls_json_text(line, "file_name"), "");
    file.media_type = (char *)ls_text_or(ls_json_text(line, "media_type"), "");
    file.size = (guint32)ls_json_int(line, "file_size");
    file.role = (char *)"upload";
    if (!entry->known) {
        ls_fail(error, LS_ERROR_INVALID,
                "an export has no bytes of the uploaded file \"%.*s\"; add the file and import again, or "
                "recover a backup",
                (int)ls_text_fit(file.name, LS_FILE_NAME_MAX_BYTES), file.name);
        return NULL;
    }
    Ls__LinkUploaded uploaded = ls_save_as_file(save);
    uploaded.file = &file;
    draft.type = &ls_link_uploaded;
    return ls_event_new(&draft, &uploaded.base, error);
}

LsEvent *ls_import_save_own(const LsImportEntry *entry, LsDraft draft, const Ls__LinkAdded *save,
                            GError **error)
{
    return entry->row->kind == LS_ENTRY_NOTE ? save_note(entry, draft, save, error)
                                             : save_file(entry, draft, save, error);
}
