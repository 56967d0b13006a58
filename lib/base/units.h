/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Times in minutes, sizes in MiB and speeds in Mbit/s, as administrators write and users read them.
 * sbatch's own, looser reading of option values is in lib/sbatch. */
#ifndef JC_BASE_UNITS_H
#define JC_BASE_UNITS_H

#include "lib/base/number.h"
#include "lib/base/text.h"

enum jc_dimension {
    JC_TIME,
    JC_SIZE,
    JC_SPEED
};

/* Reads a number and its unit, such as 72h, 1.5 days, 4GB or 10Gbit, in any case. Rounds up. */
bool jc_parse_quantity(const char *text, enum jc_dimension dimension, int64_t *value);

/* Reads M, M:S, H:M:S, D-H, D-H:M or D-H:M:S as seconds. */
bool jc_parse_clock(const char *text, int64_t *seconds);

/* For a sentence: "72 hours", "90 minutes", "4 GiB", "1 Gbit/s". */
const char *jc_describe_time(struct jc_arena *arena, int64_t minutes);
const char *jc_describe_size(struct jc_arena *arena, int64_t mebibytes);
const char *jc_describe_speed(struct jc_arena *arena, int64_t megabits);

/* For an option or a file: "3-00:00:00", "01:30:00", "UNLIMITED"; "4G", "3850M". */
const char *jc_spell_time(struct jc_arena *arena, int64_t minutes);
const char *jc_spell_size(struct jc_arena *arena, int64_t mebibytes);

#endif
