#include "import/read/archive.h"

#include "common/error.h"
#include "common/text.h"

#include <archive.h>
#include <archive_entry.h>
#include <locale.h>
#include <lz4.h>
#include <string.h>

#define MAX_FILES 500000
/* Text shrinks to a tenth or so. Only a small archive may hold more than this many times its size. */
#define MAX_EXPANSION 100
#define FREE_EXPANSION_BYTES ((guint64)64 << 20)
#define LZ4_MAX_EXPANSION 255 /* by the format, so a header that claims more lies */

typedef struct archive Zip;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Zip, archive_read_free)

/* libarchive reads only forwards, so a file is found again by starting at its header. */
struct LsArchive {
    LsSpan bytes;
    GPtrArray *names;
    GHashTable *offsets;
    guint64 allowance; /* of unpacked bytes */
};

static Zip *open_at(const LsArchive *archive, size_t offset)
{
    Zip *zip = archive_read_new();
    archive_read_support_format_zip_streamable(zip);
    archive_read_open_memory(zip, archive->bytes.start + offset, archive->bytes.length - offset);
    return zip;
}

static bool fail_damaged(Zip *zip, GError **error)
{
    g_autofree char *cause = ls_text_printable(ls_text_or(archive_error_string(zip), "it ends too soon"));
    return ls_fail(error, LS_ERROR_INVALID, "the ZIP archive cannot be read: %s", cause);
}

/* Counts what really comes out, since a header may lie. @out may be NULL. */
static bool unpack(LsArchive *archive, Zip *zip, GString *out, GError **error)
{
    for (size_t total = 0;;) {
        const void *block;
        size_t length;
        la_int64_t offset;
        int status = archive_read_data_block(zip, &block, &length, &offset);
        if (status != ARCHIVE_OK)
            return status == ARCHIVE_EOF || fail_damaged(zip, error);
        total += length;
        if (total > LS_IMPORT_MAX_UNPACKED)
            return ls_fail(error, LS_ERROR_TOO_LARGE,
                           "the archive holds a file of more than %zu MiB: unpack it, and import that",
                           LS_IMPORT_MAX_UNPACKED >> 20);
        if (length > archive->allowance)
            return ls_fail(error, LS_ERROR_TOO_LARGE, "the archive unpacks to more than %d times its size",
                           MAX_EXPANSION);
        archive->allowance -= length;
        if (out && length > 0)
            g_string_append_len(out, block, (gssize)length);
    }
}

static guint64 allowance_for(LsSpan bytes)
{
    return MAX(FREE_EXPANSION_BYTES, (guint64)bytes.length * MAX_EXPANSION);
}

static void add_name(LsArchive *archive, struct archive_entry *entry, size_t offset)
{
    g_autofree char *name = g_utf8_make_valid(ls_text_or(archive_entry_pathname(entry), "file"), -1);
    while (g_hash_table_contains(archive->offsets, name)) {
        g_autofree char *taken = name;
        name = g_strdup_printf("%s (%u)", taken, archive->names->len);
    }
    g_hash_table_insert(archive->offsets, name, GSIZE_TO_POINTER(offset));
    g_ptr_array_add(archive->names, g_steal_pointer(&name));
}

static bool list_files(LsArchive *archive, GError **error)
{
    g_autoptr(Zip) zip = open_at(archive, 0);
    for (;;) {
        struct archive_entry *entry;
        int status = archive_read_next_header(zip, &entry);
        if (status == ARCHIVE_EOF)
            return true;
        /* A name that the locale cannot spell is only a warning. */
        if (status < ARCHIVE_WARN)
            return fail_damaged(zip, error);
        if (archive->names->len == MAX_FILES)
            return ls_fail(error, LS_ERROR_TOO_LARGE, "the archive holds more than %d files", MAX_FILES);
        if (archive_entry_filetype(entry) == AE_IFREG)
            add_name(archive, entry, (size_t)archive_read_header_position(zip));
        if (!unpack(archive, zip, NULL, error))
            return false;
    }
}

LsArchive *ls_archive_open(LsSpan bytes, GError **error)
{
    g_autoptr(LsArchive) archive = g_new(LsArchive, 1);
    *archive = (LsArchive){ bytes, g_ptr_array_new_with_free_func(g_free),
                            g_hash_table_new(g_str_hash, g_str_equal), allowance_for(bytes) };
    /* libarchive gives names in the thread's locale. */
    locale_t before = uselocale(newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL));
    bool listed = list_files(archive, error);
    locale_t used = uselocale(before);
    if (used != before)
        freelocale(used);
    if (!listed)
        return NULL;
    /* Counted anew, since many entries could name one large file. */
    archive->allowance = allowance_for(bytes);
    return g_steal_pointer(&archive);
}

void ls_archive_free(LsArchive *archive)
{
    if (!archive)
        return;
    g_hash_table_unref(archive->offsets);
    g_ptr_array_unref(archive->names);
    g_free(archive);
}

const GPtrArray *ls_archive_names(const LsArchive *archive)
{
    return archive->names;
}

GBytes *ls_archive_read(LsArchive *archive, const char *name, GError **error)
{
    void *offset;
    if (!g_hash_table_lookup_extended(archive->offsets, name, NULL, &offset)) {
        ls_fail(error, LS_ERROR_NOT_FOUND, "the archive has no %s", name);
        return NULL;
    }
    g_autoptr(Zip) zip = open_at(archive, GPOINTER_TO_SIZE(offset));
    g_autoptr(GString) out = g_string_new(NULL);
    struct archive_entry *entry;
    bool found = archive_read_next_header(zip, &entry) >= ARCHIVE_WARN || fail_damaged(zip, error);
    return found && unpack(archive, zip, out, error) ? g_string_free_to_bytes(g_steal_pointer(&out)) : NULL;
}

GBytes *ls_mozlz4_unpack(LsSpan bytes, GError **error)
{
    guint32 size = 0;
    const size_t header = sizeof LS_MOZLZ4_SIGNATURE + sizeof size;
    if (bytes.length > header)
        memcpy(&size, bytes.start + sizeof LS_MOZLZ4_SIGNATURE, sizeof size);
    size = GUINT32_FROM_LE(size);
    if (MAX(size, bytes.length) > LS_IMPORT_MAX_UNPACKED) {
        ls_fail(error, LS_ERROR_TOO_LARGE, "the backup unpacks to more than %zu MiB",
                LS_IMPORT_MAX_UNPACKED >> 20);
        return NULL;
    }
    g_autofree char *text = size / LZ4_MAX_EXPANSION < bytes.length ? g_malloc(size) : NULL;
    if (!text || LZ4_decompress_safe(bytes.start + header, text, (int)(bytes.length - header), (int)size) !=
                     (int)size) {
        ls_fail(error, LS_ERROR_INVALID, "the Firefox backup is damaged");
        return NULL;
    }
    return g_bytes_new_take(g_steal_pointer(&text), size);
}
