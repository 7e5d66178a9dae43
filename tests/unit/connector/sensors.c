#include "services/connector/home-assistant/sensors.h"
#include "common/config.h"
#include "common/text.h"
#include "tests/unit/connector/support.h"

#define STATES                                                                                       \
    "[{'entity_id': 'sensor.hall', 'attributes': {'device_class': 'temperature'}},"                  \
    " {'entity_id': 'sensor.shed', 'attributes': {'unit_of_measurement': '°F'}},"                   \
    " {'entity_id': 'sensor.lamp', 'attributes': {'unit_of_measurement': 'K'}},"                     \
    " {'entity_id': 'sensor.rise', 'attributes': {'device_class': 'temperature_delta', "             \
    "'unit_of_measurement': '°C'}},"                                                                \
    " {'entity_id': 'number.target', 'attributes': {'device_class': 'temperature'}},"                \
    " {'entity_id': 'light.desk', 'state': 'on'}, {'entity_id': 'sensor.gone', 'state': 'unknown'}," \
    " {'entity_id': 'sensor.a', 'state': '1', 'attributes': {'device_class': 'power'}},"             \
    " {'entity_id': 'sensor.b', 'state': '2', 'attributes': {'device_class': 'power'}},"             \
    " {'entity_id': 'sensor.damp'}, {}, 7]"

static void check(const char *choice, const char *expected, const char *complaint)
{
    g_autoptr(json_t) states = parse(STATES);
    g_autoptr(GString) complaints = g_string_new(NULL);
    g_autoptr(GPtrArray) sensors = ls_sensors_choose(choice, states, complaints);
    g_autoptr(GString) found = g_string_new(NULL);
    for (guint i = 0; i < sensors->len; i++) {
        const LsSensor *sensor = sensors->pdata[i];
        g_string_append_printf(found, "(%s|%s|%s|%s)", sensor->entity, sensor->location,
                               ls_text_or(sensor->humidity, ""), ls_text_or(sensor->battery, ""));
    }
    g_assert_cmpstr(found->str, ==, expected);
    g_assert_true(g_pattern_match_simple(ls_text_or(complaint, ""), complaints->str));
}

static void test_choice(void)
{
    check("*", "(sensor.hall|hall||)(sensor.shed|shed||)", NULL);
    check("sensor.lamp", "(sensor.lamp|lamp||)", NULL);
    check(" * , sensor.shed : Garden shed : sensor.damp,",
          "(sensor.shed|Garden shed|sensor.damp|)(sensor.hall|hall||)", NULL);
    check("sensor.hall:::sensor.cell,sensor.attic", "(sensor.hall|hall||sensor.cell)(sensor.attic|attic||)",
          "* not have: sensor.cell; * not have: sensor.attic");
}

static void test_complaints(void)
{
    check("light.desk,sensor.gone", "(light.desk|desk||)(sensor.gone|gone||)",
          "light.desk is \"on\", which is not a number");
    check("sensor.a:Shed:sensor.damp", "(sensor.a|Shed|sensor.damp|)", "sensor.a is no thermometer*");
    check("sensor.a:Shed,sensor.b:shed", "(sensor.a|Shed||)(sensor.b|shed||)", "sensor.b is not read*");
    check("sensor.a:Shed,sensor.b = solar :shed", "(sensor.a|Shed||)(sensor.b|shed||)", NULL);
}

static bool is_valid(const char *choice)
{
    const LsSetting *setting = ls_setting_find("LIFESTREAM_HA_SENSORS", NULL);
    return setting->check(setting, choice, NULL);
}

static void test_setting(void)
{
    g_assert_true(is_valid("*, sensor.a ,sensor.b: Küche : sensor.c : sensor.d,sensor.e:::sensor.f,"));
    g_assert_true(is_valid("sensor.a=solar power, sensor.b = CO₂ :Hall"));
    const char *const wrong[] = { "kitchen",         ":Kitchen",
                                  "sensor.A",        "sensor.a sensor.b",
                                  "sensor.a:A:damp", "*:Home",
                                  "sensor.a= :Hall", "sensor.a:A:sensor.b:sensor.c:sensor.d",
                                  "sensor.a:\xFF" };
    for (size_t i = 0; i < G_N_ELEMENTS(wrong); i++)
        g_assert_false(is_valid(wrong[i]));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/sensors/choice", test_choice);
    g_test_add_func("/sensors/complaints", test_complaints);
    g_test_add_func("/sensors/setting", test_setting);
    return g_test_run();
}
