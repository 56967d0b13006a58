/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What the readers of Slurm's lists share. */
#ifndef JC_SYNTAX_SCAN_H
#define JC_SYNTAX_SCAN_H

#include "lib/base/number.h"
#include "lib/base/text.h"

/* Reads a number as strtol() does for Slurm: after any blanks and a sign. With no digits it is 0
 * and `*cursor` stays. One too large to hold is JC_UNLIMITED, or its negative. */
static inline int64_t jc_scan_loosely(const char **cursor)
{
    const char *c = *cursor;
    while (jc_is_space(*c))
        c++;
    bool negative = *c == '-';
    c += negative || *c == '+';
    if (!jc_is_digit(*c))
        return 0;
    int64_t number = 0;
    jc_scan_number(&c, &number);
    *cursor = c;
    return negative ? -number : number;
}

/* Adds `number` (0 or more) in decimal, with leading zeros up to `width` digits. */
static inline void jc_buffer_add_number(struct jc_buffer *buffer, int64_t number, size_t width)
{
    char digits[sizeof "9223372036854775807"];
    size_t length = 0;
    do {
        digits[sizeof digits - ++length] = (char)('0' + number % 10);
        number /= 10;
    } while (number > 0);
    for (; width > length; width--)
        jc_buffer_add(buffer, "0");
    jc_buffer_add_bytes(buffer, digits + sizeof digits - length, length);
}

#endif
