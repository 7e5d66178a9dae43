#include "subjects/place/spot.h"

#include "common/error.h"

#include <math.h>

#define EARTH_RADIUS 6371008.8
#define FLAT_DEGREES 0.2
#define RADIANS (G_PI / 180)

bool ls_spot_check(LsSpot spot, GError **error)
{
    if (!islessequal(fabs(spot.latitude), 90))
        return ls_fail(error, LS_ERROR_INVALID, "latitude: must be a number from -90 to 90");
    return islessequal(fabs(spot.longitude), 180) ||
           ls_fail(error, LS_ERROR_INVALID, "longitude: must be a number from -180 to 180");
}

double ls_spot_distance(LsSpot a, LsSpot b)
{
    /* Most that are asked for are so short that the globe is flat, which is quicker. */
    double up = b.latitude - a.latitude;
    double across = b.longitude - a.longitude;
    if (fabs(up) < FLAT_DEGREES && fabs(across) < FLAT_DEGREES) {
        across *= cos((a.latitude + up / 2) * RADIANS);
        return EARTH_RADIUS * RADIANS * sqrt(up * up + across * across);
    }
    double north = sin(up * RADIANS / 2);
    double east = sin(across * RADIANS / 2);
    double haversine = north * north + cos(a.latitude * RADIANS) * cos(b.latitude * RADIANS) * east * east;
    return 2 * EARTH_RADIUS * asin(sqrt(MIN(haversine, 1)));
}

LsSpot ls_spot_towards(LsSpot from, LsSpot to, double share)
{
    return (LsSpot){
        from.latitude + share * (to.latitude - from.latitude),
        remainder(from.longitude + share * remainder(to.longitude - from.longitude, 360), 360),
    };
}

char *ls_distance_text(double metres)
{
    long tens = lround(metres / 10);
    long hundreds = lround(metres / 100);
    if (tens < 100)
        return g_strdup_printf("%ld m", tens * 10);
    return hundreds < 1000 ? g_strdup_printf("%ld.%ld km", hundreds / 10, hundreds % 10)
                           : g_strdup_printf("%ld km", lround(metres / 1000));
}

char *ls_stay_length_text(GTimeSpan length)
{
    int minutes = (int)MAX((length + G_TIME_SPAN_MINUTE / 2) / G_TIME_SPAN_MINUTE, 1);
    if (minutes < 60)
        return g_strdup_printf("%d min", minutes);
    return minutes % 60 == 0 || minutes >= 24 * 60
               ? g_strdup_printf("%d h", (minutes + 30) / 60)
               : g_strdup_printf("%d h %d min", minutes / 60, minutes % 60);
}
