#include "services/connector/home-assistant/readings.h"
#include "tests/unit/connector/support.h"

static const LsSensor sensor = { "sensor.hall", "Front hall" };

static json_t *row(const char *state, const char *unit, gint64 second)
{
    return json_pack("{s:s, s:{s:s?}, s:o}", "state", state, "attributes", "unit_of_measurement", unit,
                     "last_changed", ls_json_from_time(second * G_USEC_PER_SEC));
}

static GPtrArray *read_one(const char *state, const char *unit)
{
    g_autoptr(json_t) rows = json_pack("[o]", row(state, unit, 9));
    GPtrArray *events = ls_events_new();
    g_assert_cmpint(ls_readings_add(events, &sensor, &(LsHistory){ rows }, 0, G_MAXINT64), ==,
                    9LL * G_USEC_PER_SEC);
    return events;
}

static void test_units(void)
{
    const struct {
        const char *state, *unit;
        double celsius;
    } cases[] = { { "21.37", "°C", 21.37 }, { "0", "°C", 0 },       { "71.6", "°F", 22 },
                  { "-40", "°F", -40 },     { "70", "°F", 21.111 }, { "294.65", "K", 21.5 },
                  { "1e-05", "°C", 1e-05 } };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GPtrArray) events = read_one(cases[i].state, cases[i].unit);
        g_assert_cmpuint(events->len, ==, 1);
        const LsEvent *event = events->pdata[0];
        g_assert_cmpfloat(LS_PAYLOAD(ReadingRecorded, event)->celsius, ==, cases[i].celsius);
        g_assert_cmpstr(event->subject_id, ==, "sensor:front_hall");
    }
}

static void test_what_is_no_reading(void)
{
    const char *const cases[][2] = { { "unavailable", "°C" }, { "unknown", "°C" }, { "", "°C" },
                                     { "nan", "°C" },         { "1e999", "°C" },   { "0x10", "°C" },
                                     { "21,5", "°C" },        { "-", "°C" },       { "1.2.3", "°C" },
                                     { "-300", "°C" } };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GPtrArray) events = read_one(cases[i][0], cases[i][1]);
        g_assert_cmpuint(events->len, ==, 0);
    }
}

static void check_measurement(const LsSensor *of, const char *attributes, const char *quantity,
                              const char *unit)
{
    g_autoptr(json_t) rows = json_pack("[o]", row("71.6", NULL, 9));
    json_object_set_new(json_array_get(rows, 0), "attributes", parse(attributes));
    g_autoptr(GPtrArray) events = ls_events_new();
    ls_readings_add(events, of, &(LsHistory){ rows }, 0, G_MAXINT64);
    g_assert_cmpuint(events->len, ==, 1);
    const LsEvent *event = events->pdata[0];
    g_assert_cmpstr(event->event_type, ==, "measurement.recorded");
    g_assert_cmpstr(event->subject_id, ==, "sensor:front_hall");
    g_assert_cmpfloat(LS_PAYLOAD(MeasurementRecorded, event)->value, ==, 71.6);
    g_assert_cmpstr(LS_PAYLOAD(MeasurementRecorded, event)->quantity, ==, quantity);
    g_assert_cmpstr(LS_PAYLOAD(MeasurementRecorded, event)->unit, ==, unit);
}

static void test_any_number_is_a_measurement(void)
{
    check_measurement(&sensor, "{'device_class': 'power', 'unit_of_measurement': 'kW'}", "power", "kW");
    check_measurement(&sensor, "{'unit_of_measurement': null}", "hall", "");
    check_measurement(&sensor, "{'device_class': 'temperature_delta', 'unit_of_measurement': '°F'}",
                      "temperature_delta", "°F");
    check_measurement(&(LsSensor){ "sensor.hall", "Front hall", .quantity = "colour" },
                      "{'unit_of_measurement': 'K'}", "colour", "K");
}

static void test_companions(void)
{
    g_autoptr(json_t) rows = json_pack("[o, o, o, o, o]", row("1", "°C", 10), row("2", "°C", 20),
                                       row("3", "°C", 30), row("4", "°C", 40), parse("{'state': '5'}"));
    g_autoptr(json_t) humidity =
        json_pack("[o, o, o]", row("50", NULL, 25), row("0", NULL, 31), row("unavailable", NULL, 35));
    g_autoptr(GPtrArray) events = ls_events_new();
    gint64 last =
        ls_readings_add(events, &sensor, &(LsHistory){ rows, humidity }, 10LL * G_USEC_PER_SEC, G_MAXINT64);

    g_assert_cmpint(last, ==, 40LL * G_USEC_PER_SEC);
    g_assert_cmpuint(events->len, ==, 3);
    for (guint i = 0; i < events->len; i++) {
        const Ls__ReadingRecorded *reading = LS_PAYLOAD(ReadingRecorded, (LsEvent *)events->pdata[i]);
        g_assert_cmpfloat(reading->celsius, ==, i + 2);
        g_assert_cmpint(reading->set_humidity_case != 0, ==, i == 1);
        g_assert_cmpfloat(reading->humidity, ==, 0);
        g_assert_false(reading->set_battery_case);
    }
}

static void test_the_future_is_left_for_later(void)
{
    g_autoptr(json_t) rows =
        json_pack("[o, o, o]", row("1", "°C", 10), row("2", "°C", 99), row("3", "°C", 20));
    g_autoptr(GPtrArray) events = ls_events_new();
    gint64 last = ls_readings_add(events, &sensor, &(LsHistory){ rows }, 0, 30LL * G_USEC_PER_SEC);
    g_assert_cmpint(last, ==, 20LL * G_USEC_PER_SEC);
    g_assert_cmpuint(events->len, ==, 2);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/readings/units", test_units);
    g_test_add_func("/readings/what-is-no-reading", test_what_is_no_reading);
    g_test_add_func("/readings/measurements", test_any_number_is_a_measurement);
    g_test_add_func("/readings/companions", test_companions);
    g_test_add_func("/readings/future", test_the_future_is_left_for_later);
    return g_test_run();
}
