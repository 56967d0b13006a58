/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The option table, and the values that depend on the clock. */
#include <stdlib.h>
#include <time.h>

#include "lib/sbatch/values.h"
#include "tests/unit/sbatch/reading.h"

TEST_ROWS(no_client_has_a_name_or_a_letter_twice, JC_COUNT(releases))
{
    for (unsigned client = JC_SBATCH; client <= JC_SRUN; client *= 2) {
        const struct jc_dialect *dialect = jc_dialect_make(arena, releases[row], client, NULL, 0);
        JC_EACH (option, dialect->options, dialect->option_count) {
            ck_assert_ptr_eq(jc_dialect_find(dialect, option->name).items, option);
            ck_assert(!option->letter || dialect->by_letter[(int)option->letter] == option);
        }
    }
}

TEST(every_option_survives_any_value_or_none)
{
    static const char *const endings[] = {
        "", "=", "=-", "=:,@", "=99999999999999999999", "=\xff", "=0", "=4294967296"};
    JC_EACH (option, jc_option_table, JC_COUNT(jc_option_table)) {
        JC_EACH (ending, endings, JC_COUNT(endings)) {
            struct call call = {.header =
                                    jc_format(arena, "-N2 -n4 -G2 --%s%s", option->name, *ending),
                                .release = option->last};
            ck_assert_uint_eq(submit(call)->part_count, 1);
        }
    }
}

TEST(a_release_is_read_from_a_version)
{
    ck_assert_int_eq(jc_release_parse("22.05.8"), 2205);
    ck_assert_int_eq(jc_release_parse("24.11"), 2411);
    ck_assert_int_eq(jc_release_parse("24"), 0);
    ck_assert_int_eq(jc_release_parse("24.11x"), 0);
}

/* At noon on 15 June 2030. */
static const struct {
    const char *typed;
    const char *meant;
} dates[] = {
    {"now+90", "2030-06-15 12:01:30"},
    {"now + 2 days", "2030-06-17 12:00:00"},
    {"16:00", "2030-06-15 16:00:00"},
    {"9:30am", "2030-06-16 09:30:00"},
    {"tomorrow teatime", "2030-06-16 16:00:00"},
    {"01/20", "2031-01-20 00:00:00"},
    {"070433", "2033-07-04 00:00:00"},
    {"2032-01-20T12:34:56", "2032-01-20 12:34:56"},
    {"25:00", "refused"},
    {"now+1fortnight", "refused"},
    {"", "refused"},
};

TEST_ROWS(a_date_is_the_next_such_moment, JC_COUNT(dates))
{
    setenv("TZ", "UTC", 1);
    tzset();
    char meant[32] = "refused";
    int64_t seconds = 0;
    if (jc_sbatch_date(dates[row].typed, 1907755200, &seconds))
        strftime(meant, sizeof meant, "%F %T", gmtime(&(time_t){seconds}));
    ck_assert_str_eq(meant, dates[row].meant);
}
