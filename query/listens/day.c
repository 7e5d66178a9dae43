/* Listens in a diary: a line for each sitting of a day, and the artists of a week or a month. */
#include "query/days/source.h"

#define SCREEN "/timeline/listens"
/* A longer silence begins another sitting. */
#define LONGEST_PAUSE (2 * G_TIME_SPAN_HOUR)
#define ARTISTS_NAMED 3
#define PARTS_SHOWN 100
#define TOP_ARTISTS "5"

enum {
    SUBJECT_ID,
    OCCURRED_AT,
    DURATION_MS,
    ARTIST_ID,
    ARTIST,
    TRACK,
    RELEASE
};

enum {
    TOP_ARTIST,
    TOP_PLAYS,
    ALL_PLAYS,
    ALL_ARTISTS
};

/* Some rows of sql/day.sql. */
typedef struct {
    const PGresult *rows;
    int first;
    int end;
} Sitting;

typedef struct {
    const char *name;
    int plays;
} Artist;

static gint64 end_of(const PGresult *rows, int row)
{
    return ls_db_time(rows, row, OCCURRED_AT) + ls_db_int(rows, row, DURATION_MS) * G_TIME_SPAN_MILLISECOND;
}

static int compare_plays(const void *left, const void *right)
{
    return (*(const Artist *const *)right)->plays - (*(const Artist *const *)left)->plays;
}

/* Those heard most come first. The sort is stable, so equals stay in the order that they were heard in. */
static GPtrArray *rank_artists(const Sitting *sitting)
{
    GPtrArray *artists = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) by_id = g_hash_table_new(g_str_hash, g_str_equal);
    for (int row = sitting->first; row < sitting->end; row++) {
        const char *id = ls_db_text(sitting->rows, row, ARTIST_ID);
        Artist *artist = g_hash_table_lookup(by_id, id);
        if (!artist) {
            artist = g_new0(Artist, 1);
            artist->name = ls_db_text(sitting->rows, row, ARTIST);
            g_hash_table_insert(by_id, (char *)id, artist);
            g_ptr_array_add(artists, artist);
        }
        artist->plays++;
    }
    g_ptr_array_sort(artists, compare_plays);
    return artists;
}

/* NULL unless all of it is from one. */
static const char *only_release(const Sitting *sitting)
{
    const char *release = ls_db_text(sitting->rows, sitting->first, RELEASE);
    for (int row = sitting->first; row < sitting->end; row++)
        if (g_strcmp0(release, ls_db_text(sitting->rows, row, RELEASE)) != 0)
            return NULL;
    return release;
}

/* "A", "A · Album", "A, B and C" or "A, B, C and 4 others" */
static char *credit(const Sitting *sitting)
{
    g_autoptr(GPtrArray) artists = rank_artists(sitting);
    guint named = artists->len <= ARTISTS_NAMED + 1 ? artists->len : ARTISTS_NAMED;
    GString *line = g_string_new(NULL);
    for (guint i = 0; i < named; i++) {
        if (i > 0)
            g_string_append(line, i + 1 == artists->len ? " and " : ", ");
        g_string_append(line, ((const Artist *)artists->pdata[i])->name);
    }
    if (named < artists->len)
        g_string_append_printf(line, " and %u others", artists->len - named);
    if (only_release(sitting))
        g_string_append_printf(line, " · %s", only_release(sitting));
    return g_string_free(line, FALSE);
}

static char *path_with(const char *key, const char *value)
{
    g_autofree char *escaped = g_uri_escape_string(value, NULL, FALSE);
    return g_strdup_printf(SCREEN "?%s=%s", key, escaped);
}

static json_t *list_tracks(const Sitting *sitting)
{
    json_t *parts = json_array();
    for (int row = sitting->first; row < MIN(sitting->end, sitting->first + PARTS_SHOWN); row++) {
        const char *subject_id = ls_db_text(sitting->rows, row, SUBJECT_ID);
        g_autofree char *path = path_with("track", subject_id);
        const LsDayItem part = {
            .kind = "listen",
            .subject_id = subject_id,
            .occurred_at = ls_db_time(sitting->rows, row, OCCURRED_AT),
            .icon = "music",
            .title = ls_db_text(sitting->rows, row, TRACK),
            .detail = ls_db_text(sitting->rows, row, ARTIST),
            .path = path,
        };
        json_array_append_new(parts, ls_day_item(&part));
    }
    return parts;
}

static void add_sitting(json_t *page, const LsPeriod *day, const Sitting *sitting)
{
    guint count = (guint)(sitting->end - sitting->first);
    g_autofree char *amount = ls_day_amount(count, "track", "tracks");
    g_autofree char *detail = credit(sitting);
    g_autofree char *path = path_with("on", ls_period_date(day, 0).text);
    LsDayItem item = {
        .kind = "listen",
        .subject_id = ls_db_text(sitting->rows, sitting->first, SUBJECT_ID),
        .occurred_at = ls_db_time(sitting->rows, sitting->first, OCCURRED_AT),
        .icon = "music",
        .verb = "Listened to",
        .title = ls_db_text(sitting->rows, sitting->first, TRACK),
        .detail = detail,
        .path = path,
    };
    if (count > 1) {
        item.kind = "listens";
        item.title = amount;
        item.ended_at = end_of(sitting->rows, sitting->end - 1);
        item.count = count;
        item.parts = list_tracks(sitting);
    }
    ls_day_add_item(page, &item);
}

static bool tell(LsDb *db, const LsPeriod *day, json_t *page, GError **error)
{
    g_autoptr(PGresult) rows =
        ls_db_run(db, "query/listens/sql/day", LS_PARAMS(day->since_text, day->until_text), error);
    for (int first = 0, end = 1; first < PQntuples(rows); first = end++) {
        while (end < PQntuples(rows) &&
               ls_db_time(rows, end, OCCURRED_AT) - end_of(rows, end - 1) <= LONGEST_PAUSE)
            end++;
        add_sitting(page, day, &(Sitting){ rows, first, end });
    }
    return rows != NULL;
}

static bool digest(LsDb *db, const LsPeriod *period, json_t *page, GError **error)
{
    g_autoptr(PGresult) rows =
        ls_db_run(db, "query/listens/sql/top-artists",
                  LS_PARAMS(period->since_text, period->until_text, TOP_ARTISTS), error);
    if (PQntuples(rows) == 0)
        return rows != NULL;
    g_autofree char *tracks = ls_day_amount(ls_db_int(rows, 0, ALL_PLAYS), "track", "tracks");
    g_autofree char *artists = ls_day_amount(ls_db_int(rows, 0, ALL_ARTISTS), "artist", "artists");
    g_autofree char *title = g_strdup_printf("Listened to %s by %s", tracks, artists);
    json_t *entries = ls_day_add_section(page, &(LsDaySection){ "listens", "music", title, SCREEN });
    for (int row = 0; row < PQntuples(rows); row++) {
        g_autofree char *plays = ls_day_amount(ls_db_int(rows, row, TOP_PLAYS), "track", "tracks");
        g_autofree char *path = path_with("artist", ls_db_text(rows, row, TOP_ARTIST));
        ls_day_add_entry(entries, ls_db_text(rows, row, TOP_ARTIST), plays, path);
    }
    return true;
}

const LsDaySource ls_listen_days = {
    .tell = tell,
    .digest = digest,
    .count = "query/listens/sql/count-by-day",
    .one = "track",
    .many = "tracks",
    .per_deed = 10,
};
