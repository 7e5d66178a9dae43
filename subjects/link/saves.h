/* The three events that bring an entry into the library: a link's, a note's and a file's. */
#pragma once

#include "common/event.h"

#define LS_NOTE_MAX_BYTES 500000
#define LS_NOTE_MEDIA_TYPE "text/markdown"
#define LS_FILE_NAME_MAX_BYTES 255

/* What stands for the address of a note or a file, in its id and its url_norm. No web address begins so. */
#define LS_NOTE_URN "urn:uuid:"
#define LS_FILE_URN "urn:sha256:"

bool ls_is_save(const LsEvent *event);

/* What the save @event says, in the terms of a link's. That of a note or a file has no url, and asks for no
 * fetch. It points into @event. */
Ls__LinkAdded ls_save_of(const LsEvent *event);

/* The other way round: these have the fields that they share with @save, and point into it. */
Ls__LinkWritten ls_save_as_note(const Ls__LinkAdded *save);
Ls__LinkUploaded ls_save_as_file(const Ls__LinkAdded *save);

/* The text whose hash is the id of the note or the file that @event saves. */
char *ls_save_urn(const LsEvent *event);

/* Whether @file is of a type that the reader takes text from. */
bool ls_upload_may_hold_text(const Ls__StoredFile *file);

/* Whether @text can be a note's. The error names the field "text". */
bool ls_note_check(const char *text, GError **error);

/* What a note is called if it has no title: its first line with words, without the marks around them. @rest,
 * which may be NULL, gets what follows that line. */
char *ls_note_heading(const char *text, const char **rest);
