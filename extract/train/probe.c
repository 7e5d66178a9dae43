/* Shows the trainer what the extractor sees, so that no feature is computed twice.
 * It is a library for Python's ctypes, and is never installed. Each answer is an array of 32-bit
 * numbers, of floats or of bytes, handed to a callback under a name. */
#include "extract/content/judge.h"

typedef void (*Report)(const char *name, const void *data, size_t size);

void ls_probe_words(const LsHtml *page, Report report);
void ls_probe_judgement(const LsHtml *page, const LsModel *model, Report report);
LsHtml *ls_probe_parse(const char *bytes, size_t length, const char *charset);

LsHtml *ls_probe_parse(const char *bytes, size_t length, const char *charset)
{
    return ls_html_parse(&(LsDocument){ .bytes = bytes, .length = length, .charset = charset });
}

/* The text and words of each block, and the names of each element that the lexicon is asked about. */
void ls_probe_words(const LsHtml *page, Report report)
{
    g_autoptr(LsOutline) outline = ls_outline_new(page, ls_model_builtin());
    for (guint i = 0; i < page->block_count; i++) {
        const LsBlock *block = &page->blocks[i];
        const LsWords *words = &outline->passages[i].words;
        report("text", ls_block_text(page, block), block->length);
        report("block", (guint32[]){ block->owner, block->length, block->link_bytes }, 3 * sizeof(guint32));
        report("inset", &(bool){ block->preformatted || ls_tag_is_cell(ls_block_tag(page, block)) }, 1);
        report("words", words->hashes, words->count * sizeof *words->hashes);
    }
    for (guint node = 0; node < page->tree->count; node++) {
        const LsBranch *branch = &outline->branches[node];
        if (branch->depth == 0)
            continue;
        LsWords names;
        ls_words_of_element(&names, page->tree, node);
        report("element", (guint32[]){ node, page->tree->nodes[node].parent, branch->top },
               3 * sizeof(guint32));
        report("names", names.hashes, names.count * sizeof *names.hashes);
    }
}

static void report_table(Report report, const char *name, const LsTable *table)
{
    size_t size = (size_t)table->rows * table->columns;
    g_autofree gint8 *cells = g_malloc(size);
    for (size_t row = 0; row < table->rows; row++)
        for (size_t column = 0; column < table->columns; column++)
            cells[row * table->columns + column] = ls_table_row(table, row)[column * LS_TABLE_LANES];
    report(name, cells, size);
}

void ls_probe_judgement(const LsHtml *page, const LsModel *model, Report report)
{
    g_auto(LsDeclared) declared = ls_declared_read(page);
    g_auto(LsJudgement) judgement = ls_judge(page, &declared, NULL, model);
    for (guint i = 0; i < judgement.titles.texts->len; i++)
        report("candidate", judgement.titles.texts->pdata[i], strlen(judgement.titles.texts->pdata[i]));
    report("title", judgement.title, judgement.title ? strlen(judgement.title) : 0);
    report_table(report, "titles", judgement.titles.table);
    report_table(report, "glance", judgement.glance);
    report_table(report, "review", judgement.review);
    report("reviewed", judgement.reviewed, judgement.review->rows * sizeof(guint));
    report("chances", judgement.chances, page->block_count * sizeof(float));
    report("kept", judgement.kept, page->block_count);
    report("listing", &judgement.listing_chance, sizeof(float));
}
