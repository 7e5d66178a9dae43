/* google.protobuf.Struct to JSON and back. Both sides' depth was limited when they were read. */
#include "common/event/internal.h"
#include "common/json.h"

#include <math.h>

typedef Google__Protobuf__Value Value;
typedef Google__Protobuf__ListValue List;
typedef Google__Protobuf__Struct Struct;
typedef Google__Protobuf__Struct__FieldsEntry Entry;

static json_t *number_to_json(double number)
{
    if (!isfinite(number))
        return json_null();
    return fabs(number) < 0x1p53 && number == (double)(json_int_t)number ? json_integer((json_int_t)number)
                                                                         : json_real(number);
}

static json_t *value_to_json(const Value *value)
{
    switch (value ? value->kind_case : GOOGLE__PROTOBUF__VALUE__KIND__NOT_SET) {
    case GOOGLE__PROTOBUF__VALUE__KIND_NUMBER_VALUE:
        return number_to_json(value->number_value);
    case GOOGLE__PROTOBUF__VALUE__KIND_STRING_VALUE:
        return ls_json_from_text(value->string_value);
    case GOOGLE__PROTOBUF__VALUE__KIND_BOOL_VALUE:
        return json_boolean(value->bool_value);
    case GOOGLE__PROTOBUF__VALUE__KIND_STRUCT_VALUE:
        return ls_struct_to_json(value->struct_value);
    case GOOGLE__PROTOBUF__VALUE__KIND_LIST_VALUE: {
        json_t *array = json_array();
        for (size_t i = 0; i < value->list_value->n_values; i++)
            json_array_append_new(array, value_to_json(value->list_value->values[i]));
        return array;
    }
    default:
        return json_null();
    }
}

json_t *ls_struct_to_json(const Struct *fields)
{
    json_t *object = json_object();
    for (size_t i = 0; fields && i < fields->n_fields; i++)
        json_object_set_new_nocheck(object, fields->fields[i]->key, value_to_json(fields->fields[i]->value));
    return object;
}

static Value *value_from_json(json_t *json, GPtrArray *kept)
{
    Value *value = ls_keep(kept, g_new(Value, 1));
    google__protobuf__value__init(value);
    if (json_is_object(json)) {
        value->kind_case = GOOGLE__PROTOBUF__VALUE__KIND_STRUCT_VALUE;
        value->struct_value = ls_struct_from_json(json, kept);
    } else if (json_is_array(json)) {
        List *list = ls_keep(kept, g_new(List, 1));
        google__protobuf__list_value__init(list);
        list->values = ls_keep(kept, g_new(Value *, json_array_size(json)));
        for (; list->n_values < json_array_size(json); list->n_values++)
            list->values[list->n_values] = value_from_json(json_array_get(json, list->n_values), kept);
        value->kind_case = GOOGLE__PROTOBUF__VALUE__KIND_LIST_VALUE;
        value->list_value = list;
    } else if (json_is_string(json)) {
        value->kind_case = GOOGLE__PROTOBUF__VALUE__KIND_STRING_VALUE;
        value->string_value = (char *)json_string_value(json);
    } else if (json_is_number(json)) {
        value->kind_case = GOOGLE__PROTOBUF__VALUE__KIND_NUMBER_VALUE;
        value->number_value = json_number_value(json);
    } else if (json_is_boolean(json)) {
        value->kind_case = GOOGLE__PROTOBUF__VALUE__KIND_BOOL_VALUE;
        value->bool_value = json_is_true(json);
    } else {
        value->kind_case = GOOGLE__PROTOBUF__VALUE__KIND_NULL_VALUE;
    }
    return value;
}

Struct *ls_struct_from_json(json_t *object, GPtrArray *kept)
{
    Struct *fields = ls_keep(kept, g_new(Struct, 1));
    google__protobuf__struct__init(fields);
    fields->fields = ls_keep(kept, g_new(Entry *, json_object_size(object)));

    const char *key;
    json_t *member;
    json_object_foreach (object, key, member) {
        Entry *entry = ls_keep(kept, g_new(Entry, 1));
        google__protobuf__struct__fields_entry__init(entry);
        entry->key = (char *)key;
        entry->value = value_from_json(member, kept);
        fields->fields[fields->n_fields++] = entry;
    }
    return fields;
}
