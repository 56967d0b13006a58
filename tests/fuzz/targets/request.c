/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A request as any program could send it through libslurm, without sbatch's checks: a line of
 * FIELD=VALUE for each field. */
#include <string.h>

#include "tests/fuzz/harness.h"

/* Slurm sends sizes in 63 bits, and other numbers in 32 at most. */
static struct jc_field_value value_of(enum jc_field_type type, const char *text)
{
    int64_t number = 0;
    if (type == JC_FIELD_TYPE_TEXT)
        return JC_TEXT_VALUE(text);
    jc_scan_number(&text, &number);
    if (type == JC_FIELD_TYPE_FLAG)
        return JC_NUMBER_VALUE(number != 0);
    return JC_NUMBER_VALUE(type == JC_FIELD_TYPE_SIZE ? number : jc_min(number, UINT32_MAX));
}

void fuzz(struct jc_arena *arena, struct jc_file input)
{
    struct jc_request request = jc_empty_request;
    struct jc_strings lines = jc_split(arena, input.bytes, "\n");
    JC_EACH (line, lines.items, lines.count) {
        size_t length = strcspn(*line, "=");
        enum jc_field field = jc_field_named(jc_copy_bytes(arena, *line, length));
        if (field != JC_NO_FIELD && (*line)[length])
            jc_request_set(&request, field,
                           value_of(jc_field_table[field].type, *line + length + 1));
    }
    judge_request(arena, shipped_policy(), &request);
}
