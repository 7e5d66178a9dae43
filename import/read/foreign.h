/* Files that people try to import and we do not read. Each function gives advice for one, or NULL. */
#pragma once

#include "import/read/archive.h"

const char *ls_foreign_file(LsSpan bytes);
const char *ls_foreign_archive(const LsArchive *archive);
