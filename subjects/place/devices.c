/* Several devices, one person. A device that moves is being carried; while none does, the person is with the
 * one that moved last. So a tablet at home does not interrupt a day out, nor a phone at home a run. */
#include "subjects/place/itinerary.h"

#define WORST_ACCURACY 300.0
#define SLOWEST_WALK 0.3 /* metres a second */

typedef enum {
    SILENT,
    LYING,   /* it never moves */
    WAITING, /* it has yet to move */
    ARRIVED,
    MOVING,
} State;

/* How sure it is that the person is with a device. The higher state wins, and then the higher strength. */
typedef struct {
    State state;
    double strength;
} Claim;

typedef struct {
    GArray *fixes;
    GArray *legs;
    Claim *claims; /* one for each leg */
    guint reached; /* the first leg that is not over yet */
} Device;

static void clear_device(void *data)
{
    Device *device = data;
    g_array_unref(device->fixes);
    g_clear_pointer(&device->legs, g_array_unref);
    g_free(device->claims);
}

/* Receivers without a fix report 0, 0. */
static bool is_usable(const LsFix *fix)
{
    return fix->accuracy <= WORST_ACCURACY && (fix->spot.latitude != 0 || fix->spot.longitude != 0);
}

static int by_time(const void *left, const void *right)
{
    const LsFix *a = left;
    const LsFix *b = right;
    return a->time != b->time ? (a->time > b->time) - (a->time < b->time)
                              : (a->device > b->device) - (a->device < b->device);
}

static Device *device_of(GArray *devices, const LsFix *fix)
{
    for (guint i = 0; i < devices->len; i++)
        if (g_array_index(g_array_index(devices, Device, i).fixes, LsFix, 0).device == fix->device)
            return &g_array_index(devices, Device, i);
    Device added = { g_array_new(FALSE, FALSE, sizeof(LsFix)) };
    return &g_array_index(g_array_append_val(devices, added), Device, devices->len - 1);
}

/* A journey that is slower is mostly a time in which the device was off. */
static bool is_moving(const LsLeg *leg)
{
    return leg->path &&
           ls_path_length(leg->path) > SLOWEST_WALK * (double)(leg->until - leg->since) / G_TIME_SPAN_SECOND;
}

static void stake_claims(Device *device, gint64 now)
{
    device->legs = ls_itinerary_of_track(device->fixes, now);
    device->claims = g_new0(Claim, device->legs->len);
    const LsLeg *legs = (const LsLeg *)device->legs->data;
    Claim at_rest = { LYING, device->fixes->len };
    for (guint i = device->legs->len; i-- > 0;)
        if (is_moving(&legs[i]))
            at_rest = (Claim){ WAITING, -(double)legs[i].since };
    for (guint i = 0; i < device->legs->len; i++) {
        if (is_moving(&legs[i])) {
            device->claims[i] =
                (Claim){ MOVING, legs[i].path->len / (double)(legs[i].until - legs[i].since + 1) };
            at_rest = (Claim){ ARRIVED, (double)legs[i].until };
        } else if (!legs[i].path) {
            device->claims[i] = at_rest;
        }
    }
}

/* It is asked in order of time. */
static Claim claim_at(Device *device, gint64 time)
{
    const LsLeg *legs = (const LsLeg *)device->legs->data;
    while (device->reached < device->legs->len && legs[device->reached].until < time)
        device->reached++;
    bool covers = device->reached < device->legs->len && legs[device->reached].since <= time;
    return covers ? device->claims[device->reached] : (Claim){ SILENT };
}

static bool is_outranked(GArray *devices, const LsFix *fix)
{
    Claim own = claim_at(device_of(devices, fix), fix->time);
    for (guint i = 0; i < devices->len; i++) {
        Claim other = claim_at(&g_array_index(devices, Device, i), fix->time);
        if (other.state != own.state ? other.state > own.state : other.strength > own.strength)
            return true;
    }
    return false;
}

GArray *ls_itinerary(const GArray *all, gint64 now)
{
    g_autoptr(GArray) fixes = g_array_sized_new(FALSE, FALSE, sizeof(LsFix), all->len);
    for (guint i = 0; i < all->len; i++)
        if (is_usable(&g_array_index(all, LsFix, i)))
            g_array_append_val(fixes, g_array_index(all, LsFix, i));
    g_array_sort(fixes, by_time);

    g_autoptr(GArray) devices = g_array_new(FALSE, FALSE, sizeof(Device));
    g_array_set_clear_func(devices, clear_device);
    for (guint i = 0; i < fixes->len; i++) {
        const LsFix *fix = &g_array_index(fixes, LsFix, i);
        g_array_append_vals(device_of(devices, fix)->fixes, fix, 1);
    }
    if (devices->len < 2)
        return ls_itinerary_of_track(fixes, now);

    for (guint i = 0; i < devices->len; i++)
        stake_claims(&g_array_index(devices, Device, i), now);
    g_autoptr(GArray) carried = g_array_new(FALSE, FALSE, sizeof(LsFix));
    for (guint i = 0; i < fixes->len; i++)
        if (!is_outranked(devices, &g_array_index(fixes, LsFix, i)))
            g_array_append_val(carried, g_array_index(fixes, LsFix, i));
    return ls_itinerary_of_track(carried, now);
}
