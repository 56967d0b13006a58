/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/jobcheck/document.h"

#include <string.h>

#define REPLACEMENT_CHARACTER "\xef\xbf\xbd"

static struct jc_arena *json_arena;

static void *allocate(size_t size)
{
    return jc_alloc(json_arena, 1, size);
}

static void keep(void *memory)
{
    (void)memory;
}

void jc_json_use(struct jc_arena *arena)
{
    json_arena = arena;
    json_set_alloc_funcs(allocate, keep);
}

json_t *jc_json_text(const char *text)
{
    if (!text)
        return json_null();
    json_t *valid = json_string(text);
    if (valid)
        return valid;
    struct jc_buffer mended = {.arena = json_arena};
    for (const char *end = text + strlen(text); text < end;) {
        uint32_t character = 0;
        size_t size = jc_utf8_decode(text, (size_t)(end - text), &character);
        if (size)
            jc_buffer_add_bytes(&mended, text, size);
        else
            jc_buffer_add(&mended, REPLACEMENT_CHARACTER);
        text += size ? size : 1;
    }
    return json_string(jc_buffer_text(&mended));
}

void jc_json_print_item(const json_t *value, size_t *count)
{
    /* Escapes keep a script's control characters from a terminal. */
    const char *text = json_dumps(value, JSON_ENSURE_ASCII | JSON_PRESERVE_ORDER);
    if (!text)
        jc_fail_memory(json_arena);
    fputs((*count)++ ? ",\n" : "\n", stdout);
    fputs(text, stdout);
}

/* Moves the region's end over the script's bytes from `at` to `end`. */
static void extend(struct jc_region *region, const char *bytes, size_t at, size_t end)
{
    while (at < end) {
        uint32_t character = 0;
        size_t size = jc_utf8_decode(bytes + at, end - at, &character);
        region->end_line += bytes[at] == '\n';
        region->end_column = bytes[at] == '\n' ? 1 : region->end_column + 1;
        at += size ? size : 1;
    }
}

bool jc_repair_region(const struct jc_result *result, const struct jc_finding *finding,
                      struct jc_region *region)
{
    const struct jc_span *span = &finding->replaced;
    if (!finding->replacement || span->origin != JC_FROM_SCRIPT ||
        !json_string(finding->replacement))
        return false;
    *region = (struct jc_region){.end_line = span->line, .end_column = span->column};
    if (!span->line) {
        region->end_line = region->end_column = 1;
        extend(region, result->script.bytes, 0, span->start);
    }
    region->line = region->end_line;
    region->column = region->end_column;
    extend(region, result->script.bytes, span->start, span->end);
    return true;
}
