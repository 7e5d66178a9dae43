#include "subjects/measurement/events.h"
#include "common/event-json.h"
#include "subjects/measurement/sensor.h"
#include "tests/unit/connector/support.h"

static LsEvent *measure(const char *payload, GError **error)
{
    g_autoptr(json_t) fields = parse(payload);
    return ls_event_from_payload(&(LsDraft){ .type = &ls_measurement_recorded }, fields, error);
}

static void test_descriptions(void)
{
    const char *const cases[][2] = {
        { "{'sensor': 'Living Room', 'quantity': 'CO₂', 'value': 812, 'unit': 'ppm'}",
          "Living Room CO₂: 812 ppm" },
        { "{'sensor': 'shed_power', 'quantity': 'power', 'value': 0, 'unit': 'W'}", "Shed power: 0 W" },
        { "{'sensor': 'ölpowerplant', 'quantity': 'power', 'value': -1.256}", "Ölpowerplant power: -1.26" },
        { "{'sensor': 'a', 'quantity': 'wind_speed', 'value': 0.0001234, 'unit': '%'}",
          "A wind speed: 0.000123%" },
        { "{'sensor': 'a', 'quantity': 'b', 'value': 1234567.89, 'unit': 'Wh'}", "A b: 1234567.9 Wh" },
        { "{'sensor': 'a', 'quantity': 'b', 'value': 1.7e308, 'unit': '°C'}", "A b: 1.7e+308 °C" },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(LsEvent) event = measure(cases[i][0], NULL);
        g_autofree char *line = ls_measurement_recorded.describe(event);
        g_assert_cmpstr(line, ==, cases[i][1]);
    }
}

static void test_refusals(void)
{
    const char *const cases[][2] = {
        { "{'quantity': 'power', 'value': 1}", "sensor: " },
        { "{'sensor': 'a', 'value': 1}", "quantity: " },
        { "{'sensor': 'a', 'quantity': 'power'}", "value: " },
        { "{'sensor': 'a', 'quantity': 'power', 'value': 'NaN'}", "value: " },
        { "{'sensor': 'a', 'quantity': 'power', 'value': 'on'}", "value: " },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(measure(cases[i][0], &error));
        g_assert_nonnull(strstr(error->message, cases[i][1]));
    }
}

static void test_a_name_comes_from_the_id_if_there_is_no_other(void)
{
    const char *const cases[][2] = { { "sensor:front_hall", "Front hall" },
                                     { "hall", "Hall" },
                                     { "x:", "x:" } };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *name = ls_sensor_name("", cases[i][0]);
        g_assert_cmpstr(name, ==, cases[i][1]);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/measurements/descriptions", test_descriptions);
    g_test_add_func("/measurements/refusals", test_refusals);
    g_test_add_func("/measurements/names", test_a_name_comes_from_the_id_if_there_is_no_other);
    return g_test_run();
}
