/* lifestream-calendar-reader: lists the appointments in the calendars that its parent sends.
 * It parses what strangers wrote, so it holds no secret and confines itself first. */
#include "reader/calendar/expand.h"
#include "reader/serve.h"

static GBytes *read_calendar(GBytes *description, GBytes *calendar)
{
    const LsCalendarWindow *window = g_bytes_get_data(description, NULL);
    return ls_calendar_expand(g_bytes_get_data(calendar, NULL), *window);
}

int main(int argc, char **argv)
{
    return ls_serve(argc, "lifestream-calendar-reader " LS_VERSION " is started by lifestream's services.",
                    read_calendar);
}
