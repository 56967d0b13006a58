/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What the JSON and SARIF formats share. */
#ifndef JC_JOBCHECK_DOCUMENT_H
#define JC_JOBCHECK_DOCUMENT_H

#include "cli/common/json.h"
#include "cli/jobcheck/result.h"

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
