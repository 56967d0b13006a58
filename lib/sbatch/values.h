/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Option values as sbatch reads them, with its looseness and its 32-bit arithmetic.
 * Each function returns false if sbatch would refuse the text. */
#ifndef JC_SBATCH_VALUES_H
#define JC_SBATCH_VALUES_H

#include "lib/base/number.h"
#include "lib/base/text.h"

/* A whole number of `least` or more. */
bool jc_sbatch_count(const char *text, int64_t least, int64_t *count);

/* A time limit in minutes, rounded up. 0 is JC_UNLIMITED. */
bool jc_sbatch_minutes(const char *text, int64_t *minutes);

bool jc_sbatch_mebibytes(const char *text, int64_t *mebibytes);

/* A node count or range, and from 23.02 a list. `most` is 0 if there is no upper bound. Both are -1
 * for a range with a step that holds no count, such as 4-4:2. sbatch refuses that only if no later
 * --nodes overrides it. */
bool jc_sbatch_nodes(const char *text, int release, int64_t *least, int64_t *most);

/* SOCKETS[:CORES[:THREADS]]. One that is left open is JC_UNSET. */
bool jc_sbatch_layout(const char *text, int64_t counts[3]);

/* [R][B]:SIGNAL[@SECONDS]. */
bool jc_sbatch_signal(struct jc_arena *arena, const char *text, int64_t *number);

/* Gives the method that spreads tasks over nodes, or NULL if the text names none. */
bool jc_sbatch_distribution(struct jc_arena *arena, const char *text, const char **method);

/* A moment such as "now+1hour", "16:00" or "2030-01-20T12:34:00", in the local time zone. */
bool jc_sbatch_date(const char *text, int64_t now, int64_t *seconds);

/* Whether this value of a variable turns its flag on. */
bool jc_sbatch_is_on(const char *text);

/* Whether `text` is one of `words`, which are separated by spaces, in any case. */
bool jc_sbatch_is_one_of(const char *text, const char *words);
/* Likewise: what follows the first of `prefixes` that `text` starts with, or NULL. */
const char *jc_sbatch_after_one_of(const char *text, const char *prefixes);

#endif
