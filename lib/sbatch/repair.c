/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "lib/sbatch/repair.h"

#include <stdlib.h>
#include <string.h>

static int compare_places(const void *left, const void *right)
{
    const struct jc_repair *a = left;
    const struct jc_repair *b = right;
    if (a->start != b->start)
        return a->start < b->start ? -1 : 1;
    return a->order < b->order ? -1 : 1;
}

static bool changes(const struct jc_repair *repair, struct jc_file script)
{
    size_t length = repair->end - repair->start;
    return strlen(repair->text) != length ||
           memcmp(repair->text, script.bytes + repair->start, length) != 0;
}

void jc_repairs_offer(struct jc_arena *arena, struct jc_repairs *repairs, const char *replacement,
                      struct jc_span replaced)
{
    struct jc_repair repair = {replaced.start, replaced.end, replacement, repairs->count};
    if (replacement && replaced.origin == JC_FROM_SCRIPT)
        *JC_APPEND(arena, repairs->items, repairs->count) = repair;
}

struct jc_file jc_repairs_apply(struct jc_arena *arena, struct jc_repairs *repairs,
                                struct jc_file script)
{
    if (!repairs->count || memchr(script.bytes, '\0', script.length)) {
        repairs->count = 0;
        return script;
    }
    qsort(repairs->items, repairs->count, sizeof *repairs->items, compare_places);
    struct jc_buffer text = {.arena = arena};
    size_t copied = 0;
    size_t made = 0;
    JC_EACH (repair, repairs->items, repairs->count) {
        if ((made && repair->start <= copied) || !changes(repair, script))
            continue;
        jc_buffer_add_bytes(&text, script.bytes + copied, repair->start - copied);
        jc_buffer_add(&text, repair->text);
        copied = repair->end;
        repairs->items[made++] = *repair;
    }
    repairs->count = made;
    jc_buffer_add_bytes(&text, script.bytes + copied, script.length - copied);
    return (struct jc_file){script.path, jc_buffer_text(&text), text.length};
}
