/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Days and moments as administrators write them, in local time, and as seconds since 1970. */
#ifndef JC_BASE_DATE_H
#define JC_BASE_DATE_H

#include "lib/base/text.h"

/* Reads 2027-03-31, which stands for the start of that day, or 2027-03-31T12:30[:00]. */
bool jc_parse_moment(const char *text, int64_t *seconds);

/* Reads a day alone, and gives the start of the next. */
bool jc_parse_end_of_day(const char *text, int64_t *seconds);

/* "2027-03-31" and "2027-03-31T12:30:00". */
const char *jc_spell_day(struct jc_arena *arena, int64_t seconds);
const char *jc_spell_moment(struct jc_arena *arena, int64_t seconds);

#endif
