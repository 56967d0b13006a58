/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Holds rules/jobcheck.schema.json to the code's tables. tests/cli/schema.bats runs a validator. */
#include "lib/advice/advisor.h"
#include "lib/job/items.h"
#include "lib/rules/builtin.h"
#include "tests/unit/policy/words.h"

/* The keys of the map, or the items of the list, at a path such as "definitions/check". */
static const char *in_schema(const char *path)
{
    const struct jc_yaml *node = jc_yaml_load(arena, source_path("rules/jobcheck.schema.json"));
    struct jc_strings steps = jc_split(arena, path, "/");
    struct jc_strings names = {0};
    JC_EACH (step, steps.items, steps.count)
        node = jc_yaml_require(arena, node, *step);
    JC_EACH (item, node->items, node->count)
        jc_strings_add(arena, &names, item->key ? item->key->text : item->text);
    return sorted(names);
}

TEST(the_schema_has_the_keys_of_a_file_and_of_an_exemption)
{
    ck_assert_str_eq(in_schema("properties"), sorted(keys_offered("zzzzzzzz: 1")));
    ck_assert_str_eq(in_schema("definitions/exception/properties"),
                     sorted(keys_offered("except: {zzzzzzzz: 1}")));
}

TEST_ROWS(the_schema_has_every_built_in_and_every_key_of_a_rule, 2)
{
    const char *kind = row ? "rewrite" : "check";
    struct jc_strings keys = keys_offered(jc_format(arena, "%ss: {zzzzzzzz: 1}", kind));
    struct jc_strings names = {0};
    for (const struct jc_builtin *const *builtin = jc_builtins; *builtin; builtin++) {
        if ((*builtin)->is_rewrite != (row == 1))
            continue;
        jc_strings_add(arena, &names, (*builtin)->name);
        add_words(&keys, (*builtin)->keys);
    }
    const char *path = jc_format(arena, "definitions/%s/properties", kind);
    ck_assert_str_eq(in_schema(path), sorted(keys));
    ck_assert_str_eq(in_schema(jc_format(arena, "%s/use/enum", path)), sorted(names));
}

TEST(the_schema_has_all_advice_and_its_keys)
{
    struct jc_strings keys = keys_offered("advice: {use: login-shell, zzzzzzzz: 1}");
    struct jc_strings ids = {0};
    for (const struct jc_advisor *const *advisor = jc_advisors; *advisor; advisor++) {
        jc_strings_add(arena, &ids, (*advisor)->id);
        add_words(&keys, (*advisor)->keys);
    }
    ck_assert_str_eq(in_schema("definitions/advice/properties"), sorted(keys));
    ck_assert_str_eq(in_schema("definitions/advice/properties/use/enum"), sorted(ids));
}

static const char *writable(jc_fields fields, const char *aliases)
{
    struct jc_strings names = {0};
    add_words(&names, aliases);
    for (enum jc_field field = 0; field < JC_FIELD_COUNT; field++)
        if ((jc_field_table[field].groups & JC_WRITABLE) && (fields & JC_FIELD_BIT(field)))
            jc_strings_add(arena, &names, jc_field_table[field].name);
    return sorted(names);
}

static const char *fields_under(const char *verb)
{
    return in_schema(
        jc_format(arena, "definitions/rewrite/properties/%s/propertyNames/enum", verb));
}

TEST(the_schema_has_the_fields_that_each_verb_can_write)
{
    jc_fields numeric = 0;
    for (enum jc_field field = 0; field < JC_FIELD_COUNT; field++)
        if (jc_field_table[field].type < JC_FIELD_TYPE_FLAG)
            numeric |= JC_FIELD_BIT(field);
    ck_assert_str_eq(in_schema("definitions/fields/propertyNames/enum"),
                     writable(~(jc_fields)0, "nodes tasks exclusive"));
    ck_assert_str_eq(fields_under("cap"), writable(numeric, "nodes tasks"));
    ck_assert_str_eq(fields_under("remove"), writable(jc_item_fields(JC_REMOVE_ITEMS), NULL));
    ck_assert_str_eq(fields_under("add"), writable(jc_item_fields(JC_ADD_ITEMS), NULL));
}
