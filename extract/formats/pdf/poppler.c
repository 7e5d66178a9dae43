/* Runs poppler's programs on a PDF: pdftotext for what it declares of itself, pdftohtml for its text. */
#include "extract/extract.h"
#include "extract/formats/formats.h"
#include "extract/formats/pdf/layout.h"
#include "extract/text.h"

#include <errno.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    LONGEST_HEAD = 64 * 1024
};

static const char *const head_command[] = { "pdftotext", "-q",    "-htmlmeta", "-l", "1",
                                            "-enc",      "UTF-8", "-",         "-",  NULL };

/* The text of a recognised scan is hidden. Sizes are whole numbers, so the zoom makes them finer. The usual
 * gap between words, 10%, would part the letters of code listings. The last argument names the output, which
 * pdftohtml insists on though it writes no file. */
static const char *const text_command[] = { "pdftohtml", "-q",     "-xml",          "-stdout", "-i",
                                            "-hidden",   "-nodrm", "-fontfullname", "-wbt",    "16",
                                            "-zoom",     "3",      "-enc",          "UTF-8",   "-",
                                            "unused",    NULL };

typedef struct {
    const char *name;
    GPid pid;
    FILE *output;
} Child;

/* A file in memory: poppler can read it at its own pace, and nothing touches the disk. */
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

static bool start(Child *child, const char *const *command, const LsDocument *document, GError **error)
{
    int input = open_copy(document, error), channel = -1;
    if (input < 0)
        return false;
    child->name = command[0];
    bool started = g_spawn_async_with_pipes_and_fds(
        NULL, command, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD, NULL, NULL, input, -1, -1, NULL,
        NULL, 0, &child->pid, NULL, &channel, NULL, error);
    close(input);
    if (!started) {
        g_prefix_error(error, "reading a PDF needs %s, from poppler-utils: ", child->name);
        return false;
    }
    child->output = fdopen(channel, "r");
    if (!child->output)
        g_error("out of memory");
    return true;
}

/* Closing the pipe on output that was @cut_short ends the child too, by SIGPIPE. */
static bool finish(Child *child, bool cut_short, GError **error)
{
    (void)fclose(child->output);
    int status = 0;
    TEMP_FAILURE_RETRY(waitpid(child->pid, &status, 0));
    if (status == 0 || cut_short)
        return true;
    if (WIFSIGNALED(status))
        g_set_error(error, LS_EXTRACT_ERROR, LS_EXTRACT_ERROR_UNREADABLE,
                    "the PDF crashed %s, or needed too much memory", child->name);
    else
        g_set_error_literal(error, LS_EXTRACT_ERROR, LS_EXTRACT_ERROR_UNREADABLE,
                            "the PDF is damaged, or locked with a password");
    return false;
}

/* The start of an HTML page, up to the end of its head, with the PDF's title, author and date. */
static GString *read_head(const LsDocument *document, GError **error)
{
    Child child = { 0 };
    if (!start(&child, head_command, document, error))
        return NULL;
    g_autofree char *output = g_malloc(LONGEST_HEAD);
    size_t length = fread(output, 1, LONGEST_HEAD, child.output);
    if (!finish(&child, length == LONGEST_HEAD, error))
        return NULL;
    g_autofree char *head = g_utf8_make_valid(output, (gssize)length);
    const char *end = strstr(head, "</head>");
    return g_string_new_len(head, end ? end - head : 0);
}

static char *take_title(GString *head)
{
    const char *opening = strstr(head->str, "<title>"),
               *closing = opening ? strstr(opening, "</title>") : NULL;
    if (!closing)
        return NULL;
    g_autofree char *element = g_strndup(opening, closing - opening);
    g_autofree char *letters = ls_pdf_letters(element);
    g_string_erase(head, opening - head->str, closing + strlen("</title>") - opening);
    return ls_text_line(letters, LS_TEXT_LINE_BYTES);
}

LsConverted ls_convert_pdf(const LsDocument *document, GError **error)
{
    g_autoptr(GString) markup = read_head(document, error);
    Child child = { 0 };
    if (!markup || !start(&child, text_command, document, error))
        return (LsConverted){ 0 };
    g_auto(LsPdfText) text = ls_pdf_read_lines(child.output);
    if (!finish(&child, text.truncated, error))
        return (LsConverted){ 0 };

    ls_pdf_drop_margins(&text);
    if (text.lines->len == 0) {
        g_set_error_literal(error, LS_EXTRACT_ERROR, LS_EXTRACT_ERROR_UNSUPPORTED,
                            "the PDF holds no text; it may be a scan");
        return (LsConverted){ 0 };
    }
    ls_pdf_part_columns(&text);
    g_autoptr(GArray) blocks = ls_pdf_find_blocks(&text);
    g_autofree char *title = take_title(markup);
    ls_pdf_write(markup, blocks, title);
    return (LsConverted){ .markup = g_steal_pointer(&markup), .truncated = text.truncated };
}
