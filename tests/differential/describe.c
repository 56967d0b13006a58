/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tests/differential/describe.h"

#include <inttypes.h>

const char *describe_request(struct jc_arena *arena, const struct jc_request *request)
{
    struct jc_buffer line = {.arena = arena};
    for (enum jc_field field = 0; field < JC_FIELD_COUNT; field++) {
        struct jc_field_value value = jc_request_get(request, field);
        const char *name = jc_field_table[field].name;
        /* No option sets it. */
        if (field == JC_FIELD_SUBMIT_HOST)
            continue;
        if (value.text)
            jc_buffer_format(&line, "%s=%s\t", name, jc_printable(arena, value.text));
        else if (value.number != JC_UNSET)
            jc_buffer_format(&line, "%s=%" PRId64 "\t", name, value.number);
    }
    jc_buffer_add(&line, "\n");
    return jc_buffer_text(&line);
}
