/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/jobcheck/document.h"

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
