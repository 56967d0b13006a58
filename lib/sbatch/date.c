/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The times that --begin and --deadline take: a day, a time of day, both, or "now" with an offset.
 * If the day or the year is left out, the next time that matches is meant (parse_time, 22.05 to
 * 26.05). */
#include <string.h>
#include <strings.h>
#include <time.h>

#include "lib/sbatch/values.h"

enum {
    OPEN = -1, /* a member of struct tm that was not given */
    DAY = 86400,
    MAX_OFFSET = 2000000000,
};

struct word {
    const char *name;
    int value;
};

static const struct word named_hours[] = {
    {"midnight", 0}, {"elevenses", 11}, {"noon", 12}, {"fika", 15}, {"teatime", 16}};
static const struct word named_days[] = {{"today", 0}, {"tomorrow", DAY}};
static const struct word units[] = {
    {"second", 1}, {"minute", 60}, {"hour", 3600}, {"day", DAY}, {"week", 7 * DAY}};

struct date {
    const char *text;
    int64_t now;
    struct tm parts;
};

static bool skip(struct date *date, const char *word)
{
    bool found = strncasecmp(date->text, word, strlen(word)) == 0;
    date->text += found ? strlen(word) : 0;
    return found;
}

static const struct word *skip_any(struct date *date, const struct word *words, size_t count)
{
    JC_EACH (word, words, count)
        if (skip(date, word->name))
            return word;
    return NULL;
}

static void skip_blanks(struct date *date)
{
    date->text += strspn(date->text, " \t");
}

/* Reads `fewest` to `most` digits. OPEN if there are too few. */
static int scan_digits(struct date *date, int fewest, int most)
{
    int number = 0;
    int count = 0;
    for (; count < most && jc_is_digit(*date->text); count++)
        number = number * 10 + (*date->text++ - '0');
    return count < fewest ? OPEN : number;
}

static struct tm local_time(int64_t seconds)
{
    struct tm parts = {0};
    localtime_r(&(time_t){(time_t)seconds}, &parts);
    return parts;
}

static void set_day(struct date *date, int64_t seconds)
{
    struct tm day = local_time(seconds);
    date->parts.tm_year = day.tm_year;
    date->parts.tm_mon = day.tm_mon;
    date->parts.tm_mday = day.tm_mday;
}

static bool scan_offset(struct date *date)
{
    int64_t offset = 0;
    skip_blanks(date);
    bool back = *date->text == '-';
    if (skip(date, "+") || skip(date, "-")) {
        skip_blanks(date);
        if (!jc_scan_number(&date->text, &offset))
            return false;
        skip_blanks(date);
        const struct word *unit = skip_any(date, units, JC_COUNT(units));
        if (unit)
            skip(date, "s");
        else if (*date->text)
            return false;
        offset = jc_min(jc_multiply(offset, unit ? unit->value : 1), MAX_OFFSET);
    } else if (*date->text) {
        return false;
    }
    date->parts = local_time(date->now + (back ? -offset : offset));
    return true;
}

/* HH:MM[:SS] [AM|PM] */
static bool scan_time_of_day(struct date *date)
{
    struct tm *parts = &date->parts;
    int hour = scan_digits(date, 1, 2);
    parts->tm_min = skip(date, ":") ? scan_digits(date, 2, 2) : OPEN;
    parts->tm_sec = skip(date, ":") ? scan_digits(date, 2, 2) : 0;
    skip_blanks(date);
    bool afternoon = skip(date, "pm");
    bool twelve_hours = afternoon || skip(date, "am");
    parts->tm_hour = twelve_hours ? hour % 12 + 12 * afternoon : hour;
    return hour <= (twelve_hours ? 12 : 23) && parts->tm_min != OPEN && parts->tm_min <= 59 &&
           parts->tm_sec != OPEN && parts->tm_sec <= 59;
}

/* YYYY-MM-DD, or MMDD[YY] with an optional / or . between them. */
static bool scan_day(struct date *date)
{
    struct tm *parts = &date->parts;
    bool iso = strspn(date->text, "0123456789") == 4 && strnlen(date->text, 8) == 8 &&
               date->text[4] == '-' && date->text[7] == '-';
    if (iso)
        parts->tm_year = scan_digits(date, 4, 4) - 1900;
    date->text += iso;
    parts->tm_mon = scan_digits(date, 1, 2) - 1;
    date->text += *date->text && strchr(iso ? "-" : "./", *date->text);
    parts->tm_mday = scan_digits(date, 1, 2);
    if (!iso) {
        date->text += *date->text && strchr("./", *date->text);
        int year = jc_is_digit(*date->text) ? scan_digits(date, 2, 2) : 0;
        if (year == OPEN)
            return false;
        parts->tm_year = year ? year + 100 : OPEN;
    }
    return parts->tm_mon >= 0 && parts->tm_mon < 12 && parts->tm_mday >= 1 && parts->tm_mday <= 31;
}

static bool scan_piece(struct date *date)
{
    const struct word *word = skip_any(date, named_days, JC_COUNT(named_days));
    if (word) {
        set_day(date, date->now + word->value);
        return true;
    }
    word = skip_any(date, named_hours, JC_COUNT(named_hours));
    if (word) {
        date->parts.tm_hour = word->value;
        date->parts.tm_min = date->parts.tm_sec = 0;
        return true;
    }
    if (skip(date, "now"))
        return scan_offset(date);
    const char *text = date->text;
    if (!jc_is_digit(text[0]))
        return false;
    return text[1] == ':' || (text[1] && text[2] == ':') ? scan_time_of_day(date) : scan_day(date);
}

static int minute_of_year(const struct tm *parts)
{
    return ((parts->tm_mon * 32 + parts->tm_mday) * 24 + parts->tm_hour) * 60 + parts->tm_min;
}

static void fill_in(struct date *date)
{
    struct tm *parts = &date->parts;
    struct tm now = local_time(date->now);
    if (parts->tm_hour == OPEN)
        parts->tm_hour = 0;
    if (parts->tm_mon == OPEN) {
        set_day(date, date->now);
        if (minute_of_year(parts) <= minute_of_year(&now))
            set_day(date, date->now + DAY);
    }
    if (parts->tm_year == OPEN)
        parts->tm_year = now.tm_year + (minute_of_year(parts) <= minute_of_year(&now));
    parts->tm_isdst = -1;
}

bool jc_sbatch_date(const char *text, int64_t now, int64_t *seconds)
{
    struct date date = {text, now, {.tm_year = OPEN, .tm_mon = OPEN, .tm_hour = OPEN}};
    if (skip(&date, "uts"))
        return jc_parse_number(date.text, seconds) && *seconds >= 1000000;
    while (*date.text) {
        /* The T of a date and time is a separator, even where it begins "Today". */
        if (strchr(" \t-T", *date.text))
            date.text++;
        else if (!scan_piece(&date))
            return false;
    }
    if (date.parts.tm_hour == OPEN && date.parts.tm_mon == OPEN)
        return false;
    fill_in(&date);
    *seconds = mktime(&date.parts);
    return *seconds != -1 && *seconds != 0;
}
