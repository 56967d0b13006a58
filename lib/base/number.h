/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Whole numbers as the library keeps them: int64_t, with values for unset and unlimited. */
#ifndef JC_BASE_NUMBER_H
#define JC_BASE_NUMBER_H

#include <stdbool.h>
#include <stdint.h>

#define JC_UNSET INT64_MIN
#define JC_UNLIMITED INT64_MAX

static inline int64_t jc_min(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static inline int64_t jc_max(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

static inline int64_t jc_or_default(int64_t value, int64_t fallback)
{
    return value == JC_UNSET ? fallback : value;
}

/* For numbers of 0 or more. A result too large to hold is JC_UNLIMITED. */
static inline int64_t jc_add(int64_t a, int64_t b)
{
    int64_t sum = 0;
    return __builtin_add_overflow(a, b, &sum) ? JC_UNLIMITED : sum;
}

static inline int64_t jc_multiply(int64_t a, int64_t b)
{
    int64_t product = 0;
    return __builtin_mul_overflow(a, b, &product) ? JC_UNLIMITED : product;
}

/* Rounds down. `factor` must be 0 or more. */
static inline int64_t jc_scale(int64_t a, double factor)
{
    double product = (double)a * factor;
    return product < (double)JC_UNLIMITED ? (int64_t)product : JC_UNLIMITED;
}

/* `b` must be above 0. */
static inline int64_t jc_divide_up(int64_t a, int64_t b)
{
    return a / b + (a % b > 0);
}

/* Reads decimal digits and moves `*cursor` past them. False if there are none or too many. */
static inline bool jc_scan_number(const char **cursor, int64_t *number)
{
    const char *start = *cursor;
    for (*number = 0; **cursor >= '0' && **cursor <= '9'; ++*cursor)
        *number = jc_add(jc_multiply(*number, 10), **cursor - '0');
    return *cursor != start && *number != JC_UNLIMITED;
}

/* True if the whole of `text` is digits. */
static inline bool jc_parse_number(const char *text, int64_t *number)
{
    return jc_scan_number(&text, number) && !*text;
}

#endif
