#include "reader/reader.h"

#include "common/error.h"
#include "reader/pool.h"
#include "reader/wire.h"

typedef struct {
    LsReaderDone done;
    void *data;
} Caller;

static LsPool *readers(void)
{
    static LsPool *pool;
    if (!pool)
        pool = ls_pool_new("lifestream-reader", "document", LS_WIRE_MAX_ANSWER);
    return pool;
}

static LsReading *read_failure(const GError *error)
{
    LsReading *reading = ls_reading_new(LS_OUTCOME_FAILED, error->message);
    reading->passing = error->code == LS_ERROR_TRANSIENT;
    return reading;
}

static LsReading *read_answer(GBytes *answer)
{
    g_autoptr(GError) error = NULL;
    LsArticle *article = ls_wire_unpack_answer(answer, &error);
    return article ? ls_reading_from_article(article) : read_failure(error);
}

static void on_answer(GBytes *answer, const GError *error, void *data)
{
    g_autofree Caller *caller = data;
    caller->done(answer ? read_answer(answer) : read_failure(error), caller->data);
}

void ls_reader_read(const LsDocument *document, LsLane lane, LsReaderDone done, void *data)
{
    ls_pool_ask(readers(), ls_wire_pack_description(document), document->bytes, document->length, lane,
                on_answer, g_memdup2(&(Caller){ done, data }, sizeof(Caller)));
}

void ls_reader_warm(void)
{
    ls_pool_warm(readers());
}
