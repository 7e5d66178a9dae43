#include "extract/formats/formats.h"

#include "extract/extract.h"

#include <errno.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

static const char *const command[] = { "pdftotext", "-q", "-htmlmeta", "-enc", "UTF-8", "-", "-", NULL };

/* A file in memory: pdftotext can read it at its own pace, and nothing touches the disk. */
static int open_copy(const LsDocument *document, GError **error)
{
    int file = memfd_create("pdf", MFD_CLOEXEC);
    if (file >= 0 && pwrite(file, document->bytes, document->length, 0) == (ssize_t)document->length)
        return file;
    g_set_error(error, G_FILE_ERROR, g_file_error_from_errno(errno), "copying the PDF: %s",
                g_strerror(errno));
    if (file >= 0)
        close(file);
    return -1;
}

static GString *receive(int channel, size_t limit)
{
    GString *output = g_string_new(NULL);
    char buffer[16384];
    for (ssize_t count;
         output->len < limit && (count = TEMP_FAILURE_RETRY(read(channel, buffer, sizeof buffer))) > 0;)
        g_string_append_len(output, buffer, count);
    return output;
}

static GString *run_pdftotext(const LsDocument *document, bool *truncated, GError **error)
{
    int input = open_copy(document, error), channel = -1;
    if (input < 0)
        return NULL;
    GPid child = 0;
    bool started = g_spawn_async_with_pipes_and_fds(
        NULL, command, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD, NULL, NULL, input, -1, -1, NULL,
        NULL, 0, &child, NULL, &channel, NULL, error);
    close(input);
    if (!started) {
        g_prefix_error(error, "reading a PDF needs pdftotext, from poppler-utils: ");
        return NULL;
    }

    /* Closing the pipe on a longer text ends pdftotext too, by SIGPIPE. */
    g_autoptr(GString) output = receive(channel, LS_EXTRACT_MAX_OUTPUT);
    *truncated = output->len >= LS_EXTRACT_MAX_OUTPUT;
    close(channel);
    int status = 0;
    TEMP_FAILURE_RETRY(waitpid(child, &status, 0));
    if (status == 0 || *truncated)
        return g_steal_pointer(&output);
    g_set_error_literal(error, LS_EXTRACT_ERROR, LS_EXTRACT_ERROR_UNREADABLE,
                        WIFSIGNALED(status) ? "the PDF crashed pdftotext, or needed too much memory"
                                            : "the PDF is damaged, or locked with a password");
    return NULL;
}

/* pdftotext prints an HTML head with the PDF's title and author, then its text, unescaped, in a <pre>. */
LsConverted ls_convert_pdf(const LsDocument *document, GError **error)
{
    LsConverted converted = { 0 };
    g_autoptr(GString) output = run_pdftotext(document, &converted.truncated, error);
    if (!output)
        return converted;

    g_autofree char *head = g_utf8_make_valid(output->str, (gssize)output->len);
    char *text = strstr(head, "<pre>");
    converted.markup = g_string_new_len(head, text ? text - head : 0);
    if (!text)
        return converted;
    text += strlen("<pre>");
    char *end = converted.truncated ? NULL : g_strrstr(text, "</pre>");
    if (end)
        *end = '\0';
    g_strdelimit(text, "\f", '\n');
    ls_plain_append(converted.markup, text, true);
    return converted;
}
