/* One HTTP request. Its connection is suspended while it is being handled, so waiting costs no thread.
 * It is answered exactly once, from any thread, and must not be touched after that. */
#pragma once

#include "commands/token-change.h"
#include "commands/write.h"
#include "common/db.h"
#include "common/event-type.h"
#include "common/id.h"
#include "common/json.h"
#include "common/service.h"
#include "query/links.h"
#include "query/page.h"

#include <microhttpd.h>

typedef struct LsRequest LsRequest;

/* Answers @request, now or later, or returns false to have @error sent as a problem. */
typedef bool (*LsHandler)(LsRequest *request, GError **error);

/* Where a handler runs. Saves have threads of their own, so that they work while PostgreSQL hangs. */
typedef enum {
    LS_RUNS_QUICKLY, /* never blocks, and has no database */
    LS_RUNS_WITH_DB,
    LS_RUNS_FOR_ANYONE, /* has a database, on threads that the owner never waits for */
    LS_RUNS_LONG,       /* may take minutes, has a database, and finds its body in a file */
} LsRuns;

typedef struct {
    const char *method;
    const char *path; /* may have one {segment}; a slash at its end is optional */
    LsNeeds needs;
    LsRuns runs;
    size_t max_body;
    LsHandler handle;
} LsRoute;

/* The scheme by which a token is the password. */
#define LS_BASIC_SCHEME "Basic realm=\"lifestream\""

/* A family of routes, and the ways of its clients. */
typedef struct {
    /* Whether @path is for it to answer, if only with 404. Without this, every path is. */
    bool (*owns)(const char *path);
    /* Tables that each end with a row without a method, and then NULL. */
    const LsRoute *const *routes;
    /* The words that may come before a token, and then NULL. A 401 names the first. */
    const char *const *schemes;
    /* The body of a refusal. @detail is valid UTF-8. */
    json_t *(*problem)(unsigned status, const char *detail);
    const char *problem_type;
} LsProtocol;

struct LsRequest {
    LsService *service;
    const LsProtocol *protocol;
    const LsRoute *route;
    char *argument;   /* the path's {segment} */
    bool public_only; /* it came to the listener that takes no token */
    LsCaller caller;
    GString *body;
    int spool; /* an unnamed file with the body of an LS_RUNS_LONG route, or -1 if there was none */
    size_t spooled_bytes;
    gint64 made_at; /* when a change that was queued was made, or LS_TIME_NONE */
    LsWrite *write; /* NULL unless it has asked for a command */
    LsDb *db;       /* while a handler that has one runs */

    /* The server's own. */
    struct MHD_Connection *connection;
    struct MHD_Response *response;
    unsigned status;
    gint64 began;
    LsHandler next;
    LsHandler once_stored;
    bool goes_on_quickly; /* once_stored needs no thread or database */
    LsTokenChange *token_change;
    size_t refused_bytes;
};

/* A reference keeps the body after the answer, but not the connection. */
LsRequest *ls_request_new(LsService *service, struct MHD_Connection *connection);
LsRequest *ls_request_ref(LsRequest *request);
void ls_request_unref(LsRequest *request);

/* NULL if absent or empty. Query values are valid UTF-8. */
const char *ls_request_header(const LsRequest *request, const char *name);
const char *ls_request_query(const LsRequest *request, const char *name);

/* Every value of @name that is not empty. The strings are the request's. */
GPtrArray *ls_request_values(const LsRequest *request, const char *name);

/* Refuses an option that is not among @names, which NULL ends, or has no value. A dry_run that is misspelt,
 * or that the route does not have, must not pass for one that was left out. */
bool ls_request_check_options(const LsRequest *request, const char *const *names, GError **error);

/* Whether If-None-Match says that the client has the answer whose ETag is @tag. */
bool ls_request_has_cached(const LsRequest *request, const char *tag);

/* Whether the query has @name, with a value or without. */
bool ls_request_has(const LsRequest *request, const char *name);

/* Leaves @flag as it is if absent. */
bool ls_request_flag(const LsRequest *request, const char *name, bool *flag, GError **error);

/* LS_TIME_NONE if absent. */
bool ls_request_time(const LsRequest *request, const char *name, gint64 *time, GError **error);
bool ls_request_paging(const LsRequest *request, LsPaging *paging, GError **error);

/* Which links it means: a search `q`, a second one `within`, and any number of `tag`s. @query points into it.
 */
bool ls_request_selection(const LsRequest *request, LsLinkQuery *query, GError **error);

/* The body, which must be a JSON object. */
json_t *ls_request_object(const LsRequest *request, GError **error);

/* Goes on with @handler, which has a database. */
void ls_request_continue(LsRequest *request, LsHandler handler);

/* These take @response or @body, and return true. */
bool ls_reply(LsRequest *request, unsigned status, struct MHD_Response *response);
bool ls_reply_json(LsRequest *request, unsigned status, json_t *body);

/* Answers 200 with @body, or returns false if it is NULL: the end of most reads. */
bool ls_reply_found(LsRequest *request, json_t *body);

void ls_reply_error(LsRequest *request, const GError *error);

/* Takes @body. */
struct MHD_Response *ls_response_new(GString *body, const char *content_type);

/* Takes @body. */
struct MHD_Response *ls_response_json(json_t *body, const char *content_type);

/* Adds the headers that every answer has. */
void ls_response_describe(struct MHD_Response *response, const char *content_type);

/* A refusal in the words of @request's protocol. */
struct MHD_Response *ls_response_refusal(const LsRequest *request, unsigned status, const char *detail);

/* An RFC 9457 problem. */
json_t *ls_problem_json(unsigned status, const char *detail);

/* The field that an error's message begins with, or NULL. */
char *ls_error_field(const char *message);
unsigned ls_error_status(const GError *error);
