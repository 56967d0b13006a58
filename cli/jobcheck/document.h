/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What the JSON and SARIF formats share. */
#ifndef JC_JOBCHECK_DOCUMENT_H
#define JC_JOBCHECK_DOCUMENT_H

#include <jansson.h>

#include "cli/jobcheck/result.h"

/* Makes jansson allocate from `arena`, so that nothing is freed and no call's result is NULL. */
void jc_json_use(struct jc_arena *arena);

/* JSON holds only UTF-8, so any other byte becomes U+FFFD. NULL becomes null. */
json_t *jc_json_text(const char *text);

/* Prints `value` on a line of its own, as the next of the `*count` items of a list. If this fails
 * it has printed nothing, so the document stays whole. */
void jc_json_print_item(const json_t *value, size_t *count);

/* A stretch of a script, in characters from 1. The end is one past the last. */
struct jc_region {
    int line;
    int column;
    int end_line;
    int end_column;
};

/* False if the finding has no repair that JSON can carry. Otherwise says what it replaces. */
bool jc_repair_region(const struct jc_result *result, const struct jc_finding *finding,
                      struct jc_region *region);

#endif
