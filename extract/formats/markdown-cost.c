#include "extract/formats/markdown-cost.h"

#include <glib.h>
#include <md4c.h>
#include <string.h>

enum {
    MAX_LINK_BYTES = 4 * 1000 * 1000,
    MAX_STEPS = 1000 * 1000 * 1000,
};

static guint count_addresses(const char *line, size_t length)
{
    guint count = 0;
    for (size_t i = 0; i + 3 < length; i++)
        count += memcmp(line + i, "www.", 4) == 0 || memcmp(line + i, "://", 3) == 0;
    return count;
}

/* No more lists than this can be open after @line. */
static guint count_indentation(const char *line)
{
    guint count = 0;
    for (const char *text = line + strspn(line, " \t>-+*0123456789.)"); line < text; line++)
        count += *line == ' ' || *line == '\t';
    return count;
}

/* md4c goes through all open lists for each line, through the rest of a block for each bare address in it,
 * and through a block's lines for each link, of which there may be one in every few bytes. */
static bool has_affordable_blocks(const char *markdown)
{
    guint64 steps = 0, lists = 0, addresses = 0, lines = 0;
    for (const char *line = markdown; *line && steps <= MAX_STEPS;) {
        size_t length = strcspn(line, "\r\n");
        if (strspn(line, " \t") == length) {
            addresses = lines = 0;
        } else {
            guint indentation = count_indentation(line);
            lists = MAX(lists, indentation);
            addresses += count_addresses(line, length);
            lines++;
        }
        steps += lists + addresses * length + lines * length / 8;
        line += length;
        line += *line == '\r';
        line += *line == '\n';
    }
    return steps <= MAX_STEPS;
}

/* Charges a link to the budget of bytes at @data, and stops the parser when that is spent. */
static int charge_span(MD_SPANTYPE type, void *detail, void *data)
{
    const MD_SPAN_A_DETAIL *link = detail;
    const MD_SPAN_IMG_DETAIL *image = detail;
    gint64 *budget = data;
    if (type == MD_SPAN_A)
        *budget -= link->href.size + link->title.size;
    else if (type == MD_SPAN_IMG)
        *budget -= image->src.size + image->title.size;
    return *budget < 0 ? -1 : 0;
}

static int pass_span(MD_SPANTYPE type, void *detail, void *data)
{
    return 0;
}

static int pass_block(MD_BLOCKTYPE type, void *detail, void *data)
{
    return 0;
}

static int pass_text(MD_TEXTTYPE type, const MD_CHAR *text, MD_SIZE size, void *data)
{
    return 0;
}

/* Each use of a reference link repeats its address and title. md_html() cannot be stopped once it has begun,
 * but the bare parser can. */
static bool has_affordable_links(const char *markdown)
{
    static const MD_PARSER parser = {
        .flags = MD_DIALECT_GITHUB,
        .enter_block = pass_block,
        .leave_block = pass_block,
        .enter_span = charge_span,
        .leave_span = pass_span,
        .text = pass_text,
    };
    gint64 budget = MAX_LINK_BYTES;
    return md_parse(markdown, strlen(markdown), &parser, &budget) == 0;
}

bool ls_markdown_is_affordable(const char *markdown)
{
    return has_affordable_blocks(markdown) && has_affordable_links(markdown);
}
