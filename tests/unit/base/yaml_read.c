/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "lib/base/yaml_read.h"
#include "tests/unit/support.h"

typedef int64_t value_reader(struct jc_arena *arena, const struct jc_yaml *node);

static int64_t flag(struct jc_arena *own, const struct jc_yaml *node)
{
    return jc_yaml_flag(own, node);
}

static int64_t digit(struct jc_arena *own, const struct jc_yaml *node)
{
    return jc_yaml_number(own, node, 1, 9);
}

static int64_t choice(struct jc_arena *own, const struct jc_yaml *node)
{
    return jc_yaml_choice(own, node, "reject warn audit");
}

static int64_t name_count(struct jc_arena *own, const struct jc_yaml *node)
{
    return (int64_t)jc_yaml_names(own, node).count;
}

static int64_t version(struct jc_arena *own, const struct jc_yaml *node)
{
    jc_yaml_expect_keys(own, node, "version help");
    return jc_yaml_version(own, node, 2);
}

static const struct jc_yaml *value_of(const char *text)
{
    return yaml_of(jc_format(arena, "key: %s", text))->items;
}

static const struct {
    value_reader *read;
    const char *text;
    int64_t value;
} values[] = {
    {jc_yaml_time, "72h", 4320},
    {jc_yaml_time, "72:00:00", 4320},
    {jc_yaml_time, "3-0", 4320},
    {jc_yaml_time, "0:00:01", 1},
    {jc_yaml_time, "INFINITE", JC_UNLIMITED},
    {jc_yaml_size, "4G", 4096},
    {jc_yaml_size, "4096", 4096},
    {jc_yaml_speed, "1Gbit", 1000},
    {flag, "Yes", 1},
    {flag, "off", 0},
    {digit, "9", 9},
    {choice, "Audit", 2},
    {name_count, "", 0},
    {name_count, "a,b", 2},
    {name_count, "[a, 'b, c']", 3},
    {version, "{version: 1}", 1},
};

TEST_ROWS(a_value_is_read_in_any_of_its_spellings, JC_COUNT(values))
{
    ck_assert_int_eq(values[row].read(arena, value_of(values[row].text)), values[row].value);
}

static const struct mistake {
    value_reader *read;
    const char *text;
    const char *message;
} mistakes[] = {
    {jc_yaml_time, "72",
     "'72' is ambiguous: Slurm reads it as 72 minutes; write 72min for that, or 72h for hours"},
    {jc_yaml_time, "72:00", "write 72min for that, or 72:00:00 for hours"},
    {jc_yaml_time, "4G", "'key' takes a time such as 90min, 72h, 3d or 72:00:00, not '4G'"},
    {jc_yaml_size, "[1]", "'key' takes a size such as 512M or 4G, not a list"},
    {jc_yaml_speed, "0Gbit", "'key' takes a speed such as 1Gbit or 100Gbit, not '0Gbit'"},
    {flag, "", "'key' takes true or false, not nothing"},
    {digit, "10", "'key' takes a whole number from 1 to 9, not '10'"},
    {digit, "unlimited", "'key' takes a whole number from 1 to 9, not 'unlimited'"},
    {choice, "{a: b}", "'key' takes reject, warn or audit, not a map"},
    {name_count, "[[a]]", "expected text (in quotes if it starts with a bracket), not a list"},
    {version, "{hlep: x}", "unknown key 'hlep'; did you mean 'help'?"},
    {version, "{}", "the key 'version' is missing; start the file with 'version: 2'"},
    {version, "{version: 3}", "version 3 needs a newer jobcheck; this one reads up to 2"},
};

static void read_mistake(struct jc_arena *own, void *context)
{
    const struct mistake *mistake = context;
    mistake->read(own, value_of(mistake->text));
}

TEST_ROWS(a_wrong_value_is_told_what_was_expected, JC_COUNT(mistakes))
{
    const char *failure = failure_of(read_mistake, &mistakes[row]);
    assert_contains(failure, mistakes[row].message);
}
