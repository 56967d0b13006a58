/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The index list of a job array, such as "0-99:2,200%5". */
#ifndef JC_SYNTAX_ARRAY_H
#define JC_SYNTAX_ARRAY_H

#include "lib/base/text.h"

/* No MaxArraySize allows a higher index. */
enum {
    JC_ARRAY_MAX_INDEX = 4000000
};

struct jc_array {
    int64_t size; /* distinct indices */
    int64_t lowest;
    int64_t highest;
    int64_t throttle; /* 0 if there is none */
};

/* Returns NULL, or what is wrong with the text. The work is bounded whatever the text holds. */
const char *jc_array_parse(struct jc_arena *arena, const char *text, struct jc_array *array);

/* An index list for the lowest `count` (1 or more) indices of a valid `text`, with its throttle. */
const char *jc_array_first(struct jc_arena *arena, const char *text, int64_t count);

#endif
