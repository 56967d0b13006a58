/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "lib/base/units.h"

#include <inttypes.h>
#include <string.h>
#include <strings.h>

enum {
    HOUR = 60,
    DAY = 24 * HOUR,
    KIBI = 1024,
    MOST_DECIMALS = 6
};

/* One of these is worth numerator / denominator of the dimension's base unit. */
static const struct unit {
    enum jc_dimension dimension;
    const char *names[6];
    int64_t numerator;
    int64_t denominator;
} units[] = {
    {JC_TIME, {"s", "sec", "secs", "second", "seconds"}, 1, 60},
    {JC_TIME, {"min", "mins", "minute", "minutes"}, 1, 1},
    {JC_TIME, {"h", "hr", "hrs", "hour", "hours"}, HOUR, 1},
    {JC_TIME, {"d", "day", "days"}, DAY, 1},
    {JC_TIME, {"w", "week", "weeks"}, (int64_t)7 * DAY, 1},
    {JC_SIZE, {"K", "KB", "KiB"}, 1, KIBI},
    {JC_SIZE, {"M", "MB", "MiB"}, 1, 1},
    {JC_SIZE, {"G", "GB", "GiB"}, KIBI, 1},
    {JC_SIZE, {"T", "TB", "TiB"}, (int64_t)KIBI *KIBI, 1},
    {JC_SPEED, {"Mbit", "Mbit/s", "Mbps", "Mb/s"}, 1, 1},
    {JC_SPEED, {"Gbit", "Gbit/s", "Gbps", "Gb/s", "GbE"}, 1000, 1},
};

static const struct unit *find_unit(const char *name, enum jc_dimension dimension)
{
    JC_EACH (unit, units, JC_COUNT(units)) {
        for (const char *const *known = unit->names; *known; known++) {
            if (unit->dimension == dimension && strcasecmp(name, *known) == 0)
                return unit;
        }
    }
    return NULL;
}

bool jc_parse_quantity(const char *text, enum jc_dimension dimension, int64_t *value)
{
    int64_t digits = 0;
    int64_t scale = 1;
    if (!jc_scan_number(&text, &digits))
        return false;
    if (*text == '.') {
        size_t decimals = strspn(++text, "0123456789");
        if (decimals == 0 || decimals > MOST_DECIMALS)
            return false;
        for (; jc_is_digit(*text); text++, scale *= 10)
            digits = jc_add(jc_multiply(digits, 10), *text - '0');
    }
    const struct unit *unit = find_unit(text + strspn(text, " "), dimension);
    if (!unit || jc_multiply(digits, unit->numerator) == JC_UNLIMITED)
        return false;
    *value = jc_divide_up(digits * unit->numerator, scale * unit->denominator);
    return true;
}

bool jc_parse_clock(const char *text, int64_t *seconds)
{
    int64_t parts[3] = {0};
    int64_t days = 0;
    size_t count = 1;
    if (!jc_scan_number(&text, &parts[0]))
        return false;
    bool has_days = *text == '-';
    if (has_days) {
        days = parts[0];
        text++;
        if (!jc_scan_number(&text, &parts[0]))
            return false;
    }
    while (*text == ':' && count < JC_COUNT(parts)) {
        text++;
        if (!jc_scan_number(&text, &parts[count++]))
            return false;
    }
    int64_t worth = has_days || count == 3 ? 3600 : 60;
    *seconds = jc_multiply(days, (int64_t)DAY * 60);
    for (size_t i = 0; i < count; i++, worth /= 60)
        *seconds = jc_add(*seconds, jc_multiply(parts[i], worth));
    return !*text && *seconds != JC_UNLIMITED;
}

const char *jc_describe_time(struct jc_arena *arena, int64_t minutes)
{
    if (minutes == JC_UNLIMITED)
        return "unlimited";
    if (minutes >= (int64_t)5 * DAY && minutes % DAY == 0)
        return jc_counted(arena, minutes / DAY, "day");
    if (minutes >= HOUR && minutes % HOUR == 0)
        return jc_counted(arena, minutes / HOUR, "hour");
    if (minutes > (int64_t)2 * HOUR)
        return jc_format(arena, "%s %s", jc_counted(arena, minutes / HOUR, "hour"),
                         jc_counted(arena, minutes % HOUR, "minute"));
    return jc_counted(arena, minutes, "minute");
}

const char *jc_spell_time(struct jc_arena *arena, int64_t minutes)
{
    if (minutes == JC_UNLIMITED)
        return "UNLIMITED";
    int hours = (int)(minutes % DAY / HOUR);
    int rest = (int)(minutes % HOUR);
    if (minutes >= DAY)
        return jc_format(arena, "%" PRId64 "-%02d:%02d:00", minutes / DAY, hours, rest);
    return jc_format(arena, "%02d:%02d:00", hours, rest);
}

/* Divides `*size` into the largest unit that keeps it whole, and returns that unit's letter. */
static char largest_unit(int64_t *size)
{
    const char *letter = "MGT";
    for (; letter[1] && *size != 0 && *size % KIBI == 0; letter++)
        *size /= KIBI;
    return *letter;
}

const char *jc_describe_size(struct jc_arena *arena, int64_t mebibytes)
{
    if (mebibytes == JC_UNLIMITED)
        return "unlimited";
    char letter = largest_unit(&mebibytes);
    return jc_format(arena, "%" PRId64 " %ciB", mebibytes, letter);
}

const char *jc_spell_size(struct jc_arena *arena, int64_t mebibytes)
{
    if (mebibytes == JC_UNLIMITED)
        return "UNLIMITED";
    if (mebibytes == 0)
        return "0";
    char letter = largest_unit(&mebibytes);
    return jc_format(arena, "%" PRId64 "%c", mebibytes, letter);
}

const char *jc_describe_speed(struct jc_arena *arena, int64_t megabits)
{
    if (megabits % 1000 == 0)
        return jc_format(arena, "%" PRId64 " Gbit/s", megabits / 1000);
    return jc_format(arena, "%" PRId64 " Mbit/s", megabits);
}
