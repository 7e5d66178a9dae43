#include "import/gpx/read.h"

#include "common/clock.h"
#include "common/error.h"

#include <libxml/parser.h>
#include <math.h>

#define CHUNK_BYTES ((size_t)64 * 1024)
#define MAX_VALUE_BYTES 200
#define MAX_DEPTH 64
#define POINT_DEPTH 4 /* gpx, trk, trkseg, trkpt */
#define METRES_PER_HDOP 5
/* Route planners fill in times that count from 1970, or from the year 1. This is when GPS time begins. */
#define EARLIEST_TIME (315964800 * G_TIME_SPAN_SECOND)

typedef struct {
    xmlParserCtxt *parser;
    LsGpxHandler handle;
    void *data;
    LsGpxFaults *faults;
    GError *failure;

    int depth;
    bool is_gpx;
    bool in_point;
    LsFix fix;
    double altitude;
    GString *value;
    gint64 handed_on;
} Reader;

static void refuse(Reader *reader, const char *reason)
{
    if (!reader->failure)
        ls_fail(&reader->failure, LS_ERROR_INVALID, "%s", reason);
    xmlStopParser(reader->parser);
}

static bool is(const xmlChar *name, const char *expected)
{
    return g_str_equal((const char *)name, expected);
}

static double number(char *text)
{
    char *end;
    double value = g_ascii_strtod(g_strstrip(text), &end);
    return end == text || *end ? NAN : value;
}

/* Each attribute is five pointers: its name, prefix and namespace, and the two ends of its value. */
static double attribute(const xmlChar **attributes, int count, const char *name)
{
    for (; count > 0; count--, attributes += 5) {
        if (!is(attributes[0], name))
            continue;
        g_autofree char *text =
            g_strndup((const char *)attributes[3], (size_t)(attributes[4] - attributes[3]));
        return number(text);
    }
    return NAN;
}

/* Namespaces are not looked at: there are two, and devices misspell or omit them. */
static void on_start(void *data, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri,
                     int namespace_count, const xmlChar **namespaces, int count, int defaulted,
                     const xmlChar **attributes)
{
    Reader *reader = data;
    g_string_truncate(reader->value, 0);
    if (++reader->depth == 1)
        reader->is_gpx = is(name, "gpx");
    if (!reader->is_gpx)
        xmlStopParser(reader->parser);
    else if (reader->depth > MAX_DEPTH)
        refuse(reader, "its elements are nested too deeply for a GPX file");
    else if (reader->depth == POINT_DEPTH && is(name, "trkpt")) {
        reader->in_point = true;
        reader->altitude = NAN;
        reader->fix = (LsFix){ LS_TIME_NONE,
                               { attribute(attributes, count, "lat"), attribute(attributes, count, "lon") },
                               .from_file = true };
    }
}

static void on_text(void *data, const xmlChar *text, int length)
{
    GString *value = ((Reader *)data)->value;
    g_string_append_len(value, (const char *)text, MIN(length, MAX_VALUE_BYTES - (int)value->len));
}

static void read_field(Reader *reader, const xmlChar *name)
{
    char *text = g_strstrip(reader->value->str);
    if (is(name, "time") && !ls_time_parse(text, &reader->fix.time, NULL))
        reader->fix.time = LS_TIME_NONE;
    else if (is(name, "ele"))
        reader->altitude = number(text);
    else if (is(name, "hdop"))
        reader->fix.accuracy = METRES_PER_HDOP * number(text);
    else if (is(name, "fix") && g_str_equal(text, "none"))
        reader->fix.spot.latitude = NAN;
}

static void end_point(Reader *reader)
{
    reader->in_point = false;
    if (reader->fix.time < EARLIEST_TIME || !ls_spot_check(reader->fix.spot, NULL))
        reader->faults->skipped++;
    else if (reader->handle(&reader->fix, reader->altitude, reader->data, &reader->failure))
        reader->handed_on++;
    else
        xmlStopParser(reader->parser);
}

static void on_end(void *data, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri)
{
    Reader *reader = data;
    if (reader->in_point && reader->depth == POINT_DEPTH + 1)
        read_field(reader, name);
    else if (reader->in_point && reader->depth == POINT_DEPTH)
        end_point(reader);
    reader->depth--;
}

/* This comes before any entity is declared. */
static void on_doctype(void *data, const xmlChar *name, const xmlChar *public_id, const xmlChar *system_id)
{
    refuse(data, "this is not a GPX file: those have no DOCTYPE");
}

/* Without a handler, libxml2 would print the line, and so the coordinates, to the log. */
static void on_error(void *data, const xmlError *fault)
{
    LsGpxFaults *faults = ((Reader *)data)->faults;
    if (fault->level == XML_ERR_FATAL && faults->broken_line == 0)
        faults->broken_line = MAX(fault->line, 1);
}

static bool explain_nothing(const Reader *reader, GError **error)
{
    if (!reader->is_gpx)
        return ls_fail(error, LS_ERROR_INVALID,
                       "this is not a GPX file; unpack it if it is packed, or export the track as GPX");
    if (reader->faults->broken_line > 0)
        return ls_fail(error, LS_ERROR_INVALID, "the file is damaged at line %d",
                       reader->faults->broken_line);
    return ls_fail(error, LS_ERROR_INVALID, "%s, so it does not say when you were where; export a recording",
                   reader->faults->skipped > 0 ? "its track has no points with both a time and a position"
                                               : "it has no track, but at most a planned route or waypoints");
}

bool ls_gpx_read(const char *bytes, size_t length, LsGpxHandler handle, void *data, LsGpxFaults *faults,
                 GError **error)
{
    xmlSAXHandler events = {
        .initialized = XML_SAX2_MAGIC,
        .startElementNs = on_start,
        .endElementNs = on_end,
        .characters = on_text,
        .cdataBlock = on_text,
        .internalSubset = on_doctype,
        .serror = (xmlStructuredErrorFunc)on_error,
    };
    /* Some exports begin with blanks, which XML forbids. */
    for (; length > 0 && g_ascii_isspace(*bytes); length--)
        bytes++;
    *faults = (LsGpxFaults){ 0 };
    g_autoptr(GString) value = g_string_new(NULL);
    Reader reader = { NULL, handle, data, faults, .value = value };
    reader.parser = xmlCreatePushParserCtxt(&events, &reader, NULL, 0, NULL);
    xmlCtxtUseOptions(reader.parser, XML_PARSE_NONET);
    /* Faults of the encoding go to this, and not to the parser's own handler. */
    xmlSetStructuredErrorFunc(&reader, events.serror);
    for (size_t done = 0; done < length && !reader.parser->disableSAX; done += CHUNK_BYTES)
        xmlParseChunk(reader.parser, bytes + done, (int)MIN(CHUNK_BYTES, length - done),
                      length - done <= CHUNK_BYTES);
    xmlSetStructuredErrorFunc(NULL, NULL);
    xmlFreeParserCtxt(reader.parser);
    if (reader.failure) {
        g_propagate_error(error, reader.failure);
        return false;
    }
    return reader.handed_on > 0 || explain_nothing(&reader, error);
}
