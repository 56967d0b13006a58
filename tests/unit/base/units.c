/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "lib/base/units.h"
#include "tests/unit/support.h"

enum {
    REFUSED = -1
};

static const struct {
    const char *text;
    enum jc_dimension dimension;
    int64_t value;
} quantities[] = {
    {"72h", JC_TIME, 4320},
    {"72H", JC_TIME, 4320},
    {"1.5 days", JC_TIME, 2160},
    {"61s", JC_TIME, 2},
    {"4GB", JC_SIZE, 4096},
    {"1k", JC_SIZE, 1},
    {"0.5TiB", JC_SIZE, 524288},
    {"2.5Gbit", JC_SPEED, 2500},
    {"72", JC_TIME, REFUSED},
    {"5m", JC_TIME, REFUSED},
    {"4G", JC_TIME, REFUSED},
    {"-1h", JC_TIME, REFUSED},
    {"1.h", JC_TIME, REFUSED},
    {"1h30min", JC_TIME, REFUSED},
    {"9999999999999999T", JC_SIZE, REFUSED},
    {"999999999999999999.99M", JC_SIZE, REFUSED},
};

TEST_ROWS(a_quantity_is_read_in_its_base_unit_and_rounded_up, JC_COUNT(quantities))
{
    int64_t value = 0;
    bool read = jc_parse_quantity(quantities[row].text, quantities[row].dimension, &value);
    ck_assert_int_eq(read ? value : REFUSED, quantities[row].value);
}

static const struct {
    const char *text;
    int64_t seconds;
} clocks[] = {
    {"10", 600},
    {"10:30", 630},
    {"1:02:03", 3723},
    {"2-3", 183600},
    {"0-1:30", 5400},
    {"1-00:00:01", 86401},
    {"", REFUSED},
    {"1:", REFUSED},
    {"1:2:3:4", REFUSED},
    {"1-2-3", REFUSED},
    {"999999999999999999-0", REFUSED},
};

TEST_ROWS(a_clock_time_is_read_as_slurm_reads_it, JC_COUNT(clocks))
{
    int64_t seconds = 0;
    ck_assert_int_eq(jc_parse_clock(clocks[row].text, &seconds) ? seconds : REFUSED,
                     clocks[row].seconds);
}

static const struct {
    int64_t minutes;
    const char *described;
    const char *spelt;
} times[] = {
    {1, "1 minute", "00:01:00"},           {90, "90 minutes", "01:30:00"},
    {121, "2 hours 1 minute", "02:01:00"}, {4320, "72 hours", "3-00:00:00"},
    {10080, "7 days", "7-00:00:00"},       {JC_UNLIMITED, "unlimited", "UNLIMITED"},
};

TEST_ROWS(a_time_is_written_for_people_and_for_options, JC_COUNT(times))
{
    ck_assert_str_eq(jc_describe_time(arena, times[row].minutes), times[row].described);
    ck_assert_str_eq(jc_spell_time(arena, times[row].minutes), times[row].spelt);
}

TEST(sizes_and_speeds_take_the_largest_unit_that_keeps_them_whole)
{
    ck_assert_str_eq(jc_describe_size(arena, 4096), "4 GiB");
    ck_assert_str_eq(jc_spell_size(arena, 3850), "3850M");
    ck_assert_str_eq(jc_spell_size(arena, (int64_t)1 << 30), "1024T");
    ck_assert_str_eq(jc_spell_size(arena, 0), "0");
    ck_assert_str_eq(jc_describe_speed(arena, 56000), "56 Gbit/s");
    ck_assert_str_eq(jc_describe_speed(arena, 2500), "2500 Mbit/s");
}

TEST(arithmetic_stops_at_unlimited)
{
    int64_t number = 0;
    ck_assert_int_eq(jc_add(JC_UNLIMITED - 1, 5), JC_UNLIMITED);
    ck_assert_int_eq(jc_multiply(JC_UNLIMITED / 2, 3), JC_UNLIMITED);
    ck_assert_int_eq(jc_divide_up(JC_UNLIMITED, 2), JC_UNLIMITED / 2 + 1);
    ck_assert(!jc_parse_number("9223372036854775808", &number));
}
