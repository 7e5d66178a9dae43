#include "services/connector/home-assistant/sensors.h"
#include "common/config.h"
#include "common/text.h"
#include "tests/unit/connector/support.h"

#define STATES                                                                           \
    "[{'entity_id': 'sensor.hall', 'attributes': {'device_class': 'temperature'}},"      \
    " {'entity_id': 'sensor.shed', 'attributes': {'unit_of_measurement': '°F'}},"       \
    " {'entity_id': 'sensor.lamp', 'attributes': {'unit_of_measurement': 'K'}},"         \
    " {'entity_id': 'sensor.rise', 'attributes': {'device_class': 'temperature_delta', " \
    "'unit_of_measurement': '°C'}},"                                                    \
    " {'entity_id': 'number.target', 'attributes': {'device_class': 'temperature'}},"    \
    " {'entity_id': 'sensor.damp'}, {}, 7]"

static void check(const char *choice, const char *expected, const char *missing)
{
    g_autoptr(json_t) states = parse(STATES);
    g_autofree char *complaint = NULL;
    g_autoptr(GPtrArray) sensors = ls_sensors_choose(choice, states, &complaint);
    g_autoptr(GString) found = g_string_new(NULL);
    for (guint i = 0; i < sensors->len; i++) {
        const LsSensor *sensor = sensors->pdata[i];
        g_string_append_printf(found, "(%s|%s|%s|%s)", sensor->entity, sensor->location,
                               ls_text_or(sensor->humidity, ""), ls_text_or(sensor->battery, ""));
    }
    g_assert_cmpstr(found->str, ==, expected);
    g_assert_cmpstr(complaint ? strstr(complaint, ": ") + 2 : NULL, ==, missing);
}

static void test_choice(void)
{
    check("*", "(sensor.hall|hall||)(sensor.shed|shed||)", NULL);
    check("sensor.lamp", "(sensor.lamp|lamp||)", NULL);
    check(" * , sensor.shed : Garden shed : sensor.damp,",
          "(sensor.shed|Garden shed|sensor.damp|)(sensor.hall|hall||)", NULL);
    check("sensor.hall:::sensor.cell,sensor.attic", "(sensor.hall|hall||sensor.cell)(sensor.attic|attic||)",
          "sensor.cell, sensor.attic");
}

static bool is_valid(const char *choice)
{
    const LsSetting *setting = ls_setting_find("LIFESTREAM_HA_SENSORS", NULL);
    return setting->check(setting, choice, NULL);
}

static void test_setting(void)
{
    g_assert_true(is_valid("*, sensor.a ,sensor.b: Küche : sensor.c : sensor.d,sensor.e:::sensor.f,"));
    const char *const wrong[] = { "kitchen",
                                  ":Kitchen",
                                  "sensor.A",
                                  "sensor.a sensor.b",
                                  "sensor.a:A:damp",
                                  "*:Home",
                                  "sensor.a:A:sensor.b:sensor.c:sensor.d",
                                  "sensor.a:\xFF" };
    for (size_t i = 0; i < G_N_ELEMENTS(wrong); i++)
        g_assert_false(is_valid(wrong[i]));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/sensors/choice", test_choice);
    g_test_add_func("/sensors/setting", test_setting);
    return g_test_run();
}
