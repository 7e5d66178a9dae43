/* One track's stays and journeys.
 *
 * Fixes that follow each other within a small circle form a cluster, and a cluster that lasts is a stay. Many
 * phones report only when they move, so a cluster lasts beyond its last fix: until it was time to set out
 * for the next. What lies between two stays is a journey. */
#include "subjects/place/itinerary.h"

#include <math.h>

#define STAY_RADIUS 100.0
#define SHORTEST_STAY (10 * G_TIME_SPAN_MINUTE)
#define LONGEST_ABSENCE (5 * G_TIME_SPAN_MINUTE) /* that does not end a stay */
#define SHORTEST_JOURNEY 200.0
#define BEST_ACCURACY 20.0 /* whatever a device claims */
#define STRAY_DISTANCE 400.0
#define STRAY_SPEED 40.0                     /* metres a second, there and back */
#define LONGEST_PAUSE (2 * G_TIME_SPAN_HOUR) /* in a recording */
#define FURTHEST_HANDOVER 2000.0
#define LONGEST_FLIGHT G_TIME_SPAN_DAY

#define FIX(fixes, i) (&g_array_index(fixes, LsFix, i))

typedef struct {
    guint first, last; /* among the fixes */
    LsSpot centre;
    double weight;
    gint64 until;
    bool goes_on;
} Cluster;

static double distance(const LsFix *a, const LsFix *b)
{
    return ls_spot_distance(a->spot, b->spot);
}

static double error_of(const LsFix *fix)
{
    return MAX(fix->accuracy, BEST_ACCURACY);
}

/* One fix that is off to the side of two that agree, such as a Wi-Fi network that has moved house. */
static bool is_stray(const LsFix *before, const LsFix *fix, const LsFix *after)
{
    double out = distance(before, fix);
    if (out <= STAY_RADIUS)
        return false;
    double back = distance(fix, after);
    double across = distance(before, after);
    double seconds = (double)(after->time - before->time) / G_TIME_SPAN_SECOND;
    bool too_fast = 3 * across < MIN(out, back) && out + back > STRAY_SPEED * seconds;
    bool too_slight = across <= STAY_RADIUS && out < STRAY_DISTANCE + fix->accuracy &&
                      after->time - fix->time < 3 * SHORTEST_STAY;
    return too_fast || too_slight;
}

static GArray *without_strays(const GArray *fixes)
{
    GArray *kept = g_array_sized_new(FALSE, FALSE, sizeof(LsFix), fixes->len);
    for (guint i = 0; i < fixes->len; i++)
        if (i == 0 || i + 1 == fixes->len ||
            !is_stray(FIX(kept, kept->len - 1), FIX(fixes, i), FIX(fixes, i + 1)))
            g_array_append_vals(kept, FIX(fixes, i), 1);
    return kept;
}

/* Whether nothing is known of the time between two fixes, given that a phone may be silent for @limit. Where
 * another device takes over far away, nobody went from the one to the other. */
static bool is_break(const LsFix *before, const LsFix *after, GTimeSpan limit)
{
    if (before->device != after->device && distance(before, after) > FURTHEST_HANDOVER)
        return true;
    return after->time - before->time > (before->from_file && after->from_file ? LONGEST_PAUSE : limit);
}

static void absorb(Cluster *cluster, LsSpot spot, double weight, guint last)
{
    cluster->weight += weight;
    cluster->centre = ls_spot_towards(cluster->centre, spot, weight / cluster->weight);
    cluster->last = last;
}

static bool is_within(const Cluster *cluster, const LsFix *fix)
{
    return ls_spot_distance(cluster->centre, fix->spot) <= STAY_RADIUS + fix->accuracy;
}

static Cluster gather(const GArray *fixes, guint first)
{
    Cluster cluster = { first, first, FIX(fixes, first)->spot };
    for (guint i = first; i < fixes->len; i++) {
        const LsFix *last = FIX(fixes, cluster.last);
        const LsFix *fix = FIX(fixes, i);
        bool was_away = i > cluster.last + 1;
        if (is_break(last, fix, LS_LONGEST_SILENCE) || (was_away && fix->time - last->time > LONGEST_ABSENCE))
            break;
        if (is_within(&cluster, fix))
            absorb(&cluster, fix->spot, 1 / pow(error_of(fix), 2), i);
    }
    return cluster;
}

/* The first kilometre on foot, and the rest through a town. */
static GTimeSpan time_to_travel(double metres)
{
    return (GTimeSpan)((MIN(metres, 1000) / 1.4 + MAX(metres - 1000, 0) / 10) * G_TIME_SPAN_SECOND);
}

/* If a device reports while it lies still, its silence more likely means that it was off. */
static void find_end(Cluster *cluster, const GArray *fixes, gint64 now)
{
    const LsFix *last = FIX(fixes, cluster->last);
    bool reports_at_rest = cluster->last - cluster->first >= 5 &&
                           last->time - FIX(fixes, cluster->first)->time >= 3 * SHORTEST_STAY;
    cluster->until = last->time;
    if (cluster->last + 1 == fixes->len) {
        cluster->goes_on =
            !last->from_file && now - last->time <= (reports_at_rest ? LONGEST_PAUSE : G_TIME_SPAN_DAY);
        cluster->until = cluster->goes_on ? MAX(now, last->time) : last->time;
        return;
    }
    const LsFix *next = last + 1;
    double away = distance(last, next);
    if (!is_break(last, next, LS_LONGEST_SILENCE) && away <= (reports_at_rest ? 1000 : 10000))
        cluster->until = MAX(last->time, next->time - time_to_travel(away));
}

static bool is_stay(const Cluster *cluster, const GArray *fixes)
{
    /* A single fix may be of someone who is held up on the way. */
    return cluster->until - FIX(fixes, cluster->first)->time >=
           (cluster->first == cluster->last ? 2 * SHORTEST_STAY : SHORTEST_STAY);
}

/* A stay is where its time was spent, however many fixes were taken on the way in and out. */
static void settle(Cluster *stay, const GArray *fixes)
{
    const Cluster gathered = *stay;
    stay->weight = 0;
    for (guint i = gathered.first; i <= gathered.last; i++) {
        const LsFix *fix = FIX(fixes, i);
        GTimeSpan spent = (i < gathered.last ? fix[1].time : gathered.until) - fix->time;
        if (i == gathered.last || is_within(&gathered, fix))
            absorb(stay, fix->spot, (double)CLAMP(spent, 1, G_TIME_SPAN_HOUR) / pow(error_of(fix), 2), i);
    }
}

/* Fixes drift, most of all indoors, and may leave the circle for a while although nobody did. */
static bool continues(const Cluster *stay, const Cluster *next, const GArray *fixes)
{
    if (ls_spot_distance(stay->centre, next->centre) > 1.5 * STAY_RADIUS)
        return false;
    for (guint i = stay->last + 1; i <= next->first; i++)
        if (is_break(FIX(fixes, i - 1), FIX(fixes, i), LS_LONGEST_SILENCE) ||
            ls_spot_distance(stay->centre, FIX(fixes, i)->spot) > 2 * STAY_RADIUS + FIX(fixes, i)->accuracy)
            return false;
    return true;
}

static GArray *find_stays(const GArray *fixes, gint64 now)
{
    GArray *stays = g_array_new(FALSE, FALSE, sizeof(Cluster));
    for (guint first = 0; first < fixes->len;) {
        Cluster cluster = gather(fixes, first);
        first = cluster.last + 1;
        find_end(&cluster, fixes, now);
        if (!is_stay(&cluster, fixes))
            continue;
        settle(&cluster, fixes);
        Cluster *before = stays->len > 0 ? &g_array_index(stays, Cluster, stays->len - 1) : NULL;
        if (before && continues(before, &cluster, fixes)) {
            absorb(before, cluster.centre, cluster.weight, cluster.last);
            find_end(before, fixes, now);
        } else {
            g_array_append_val(stays, cluster);
        }
    }
    return stays;
}

/* Makes a journey of @path if that leads anywhere, and empties it. */
static void end_journey(GArray *legs, GArray *path)
{
    if (ls_path_length(path) >= SHORTEST_JOURNEY) {
        LsLeg journey = { FIX(path, 0)->time, FIX(path, path->len - 1)->time, .path = g_array_copy(path) };
        g_array_append_val(legs, journey);
    }
    g_array_set_size(path, 0);
}

/* Steps within a fix's own error would add jitter to the length, so only the last of those is kept. */
static void travel(GArray *legs, GArray *path, const LsFix *fix)
{
    if (path->len > 0 && is_break(FIX(path, path->len - 1), fix, LONGEST_FLIGHT))
        end_journey(legs, path);
    if (path->len > 1) {
        const LsFix *last = FIX(path, path->len - 1);
        if (distance(last - 1, last) < error_of(last))
            g_array_set_size(path, path->len - 1);
    }
    g_array_append_vals(path, fix, 1);
}

static LsFix end_of_stay(LsFix fix, gint64 time, LsSpot spot)
{
    return (LsFix){ time, spot, .device = fix.device, .from_file = fix.from_file };
}

static void clear_leg(void *leg)
{
    g_clear_pointer(&((LsLeg *)leg)->path, g_array_unref);
}

GArray *ls_itinerary_of_track(const GArray *all, gint64 now)
{
    g_autoptr(GArray) fixes = without_strays(all);
    g_autoptr(GArray) stays = find_stays(fixes, now);
    g_autoptr(GArray) path = g_array_new(FALSE, FALSE, sizeof(LsFix));
    GArray *legs = g_array_new(FALSE, FALSE, sizeof(LsLeg));
    g_array_set_clear_func(legs, clear_leg);
    for (guint i = 0, passed = 0; i < fixes->len; i++) {
        const Cluster *stay = passed < stays->len ? &g_array_index(stays, Cluster, passed) : NULL;
        if (!stay || i < stay->first) {
            travel(legs, path, FIX(fixes, i));
            continue;
        }
        LsLeg leg = { FIX(fixes, i)->time, stay->until, stay->centre, stay->goes_on };
        LsFix arrival = end_of_stay(*FIX(fixes, stay->first), leg.since, leg.spot);
        LsFix departure = end_of_stay(*FIX(fixes, stay->last), leg.until, leg.spot);
        travel(legs, path, &arrival);
        end_journey(legs, path);
        g_array_append_val(legs, leg);
        travel(legs, path, &departure);
        i = stay->last;
        passed++;
    }
    end_journey(legs, path);
    return legs;
}

static LsFix passing(const LsFix *from, const LsFix *to, gint64 time)
{
    double share = (double)(time - from->time) / (double)(to->time - from->time);
    return (LsFix){ time, ls_spot_towards(from->spot, to->spot, share) };
}

GArray *ls_path_between(const GArray *path, gint64 since, gint64 until)
{
    GArray *part = g_array_new(FALSE, FALSE, sizeof(LsFix));
    for (guint i = 0; i < path->len; i++) {
        const LsFix *fix = FIX(path, i);
        const gint64 edges[] = { since, until };
        for (size_t edge = 0; i > 0 && edge < G_N_ELEMENTS(edges); edge++) {
            if (fix[-1].time < edges[edge] && edges[edge] < fix->time) {
                LsFix crossing = passing(fix - 1, fix, edges[edge]);
                g_array_append_val(part, crossing);
            }
        }
        if (since <= fix->time && fix->time <= until)
            g_array_append_vals(part, fix, 1);
    }
    return part;
}

double ls_path_length(const GArray *path)
{
    double length = 0;
    for (guint i = 1; i < path->len; i++)
        length += distance(FIX(path, i - 1), FIX(path, i));
    return length;
}
