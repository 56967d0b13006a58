/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "lib/base/date.h"

#include <time.h>

#define DAY "%Y-%m-%d"

enum {
    FIRST_YEAR = 71, /* counted from 1900. In 1970 some local times come before second 0 */
    LONGEST_MOMENT = 64
};

/* strptime() takes 30 February, which shows when timegm() moves it to March. */
static bool parse(const char *text, const char *format, int days_later, int64_t *seconds)
{
    struct tm fields = {.tm_isdst = -1};
    const char *end = strptime(text, format, &fields);
    struct tm normal = fields;
    if (!end || *end || fields.tm_year < FIRST_YEAR || timegm(&normal) < 0 ||
        normal.tm_mon != fields.tm_mon)
        return false;
    fields.tm_mday += days_later;
    *seconds = mktime(&fields);
    return true;
}

bool jc_parse_moment(const char *text, int64_t *seconds)
{
    return parse(text, DAY "T%H:%M:%S", 0, seconds) || parse(text, DAY "T%H:%M", 0, seconds) ||
           parse(text, DAY, 0, seconds);
}

bool jc_parse_end_of_day(const char *text, int64_t *seconds)
{
    return parse(text, DAY, 1, seconds);
}

const char *jc_spell_moment(struct jc_arena *arena, int64_t seconds)
{
    struct tm fields = {0};
    char *text = jc_alloc(arena, LONGEST_MOMENT, 1);
    localtime_r(&(time_t){seconds}, &fields);
    strftime(text, LONGEST_MOMENT, DAY "T%H:%M:%S", &fields);
    return text;
}

const char *jc_spell_day(struct jc_arena *arena, int64_t seconds)
{
    const char *moment = jc_spell_moment(arena, seconds);
    return jc_copy_bytes(arena, moment, strcspn(moment, "T"));
}
