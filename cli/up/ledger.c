#include "cli/up/ledger.h"

#include "common/db.h"
#include "common/error.h"

#include <gio/gio.h>

/* The tally is taken on the way out, where a server that hangs must not hold `up` for long. */
#define BRIEF_SECONDS "2"
#define PATIENT_SECONDS "60"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(PGconn, PQfinish)

typedef struct {
    const char *name;
    const char *parameter; /* optional, like the next */
    const char *options;
    const char *seconds;
} Question;

/* The first value of the answer, or "". */
static char *ask(const char *url, const Question *question, GError **error)
{
    g_autofree char *path = g_strdup_printf("/lifestream/cli/up/sql/%s.sql", question->name);
    g_autoptr(GBytes) sql = g_resources_lookup_data(path, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
    g_autofree char *options =
        g_strconcat("-c statement_timeout=", question->seconds, "s ", question->options, NULL);
    /* All that PGSSLMODE and its like could change is spelt out: those describe some other server. */
    g_autoptr(PGconn) connection =
        PQconnectdbParams((const char *const[]){ "dbname", "options", "connect_timeout", "hostaddr",
                                                 "sslmode", "gssencmode", "channel_binding", NULL },
                          (const char *const[]){ url, options, question->seconds, "127.0.0.1", "disable",
                                                 "disable", "disable", NULL },
                          true);
    g_autoptr(PGresult) result =
        PQstatus(connection) != CONNECTION_OK
            ? NULL
            : PQexecParams(connection, g_bytes_get_data(sql, NULL), question->parameter != NULL, NULL,
                           &question->parameter, NULL, NULL, 0);
    if (PQresultStatus(result) == PGRES_COMMAND_OK || PQresultStatus(result) == PGRES_TUPLES_OK)
        return g_strdup(PQntuples(result) > 0 ? PQgetvalue(result, 0, 0) : "");
    const char *message = PQerrorMessage(connection);
    ls_fail(error, LS_ERROR_FAILED, "PostgreSQL: %.*s", (int)strcspn(message, "\n"), message);
    return NULL;
}

bool ls_ledger_admit_reader(const char *url, const char *password, GError **error)
{
    g_autofree char *setting = g_strconcat("-c lifestream.reader_password=", password, NULL);
    g_autofree char *answer = ask(url, &(Question){ "admit-reader", NULL, setting, PATIENT_SECONDS }, error);
    return answer != NULL;
}

bool ls_ledger_is_in_step(const char *url)
{
    g_autofree char *answer = ask(url, &(Question){ "in-step", .seconds = BRIEF_SECONDS }, NULL);
    return g_strcmp0(answer, "t") == 0;
}

char *ls_ledger_take_tally(const char *url, GError **error)
{
    return ask(url, &(Question){ "take-tally", .seconds = BRIEF_SECONDS }, error);
}

gint64 ls_ledger_count_missing(const char *url, const char *tally, GError **error)
{
    g_autofree char *answer =
        ask(url, &(Question){ "count-missing", tally, .seconds = PATIENT_SECONDS }, error);
    return answer ? g_ascii_strtoll(answer, NULL, 10) : -1;
}
