/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "lib/judge/verdict.h"

const struct jc_finding *jc_first_error(const struct jc_verdict *verdict)
{
    JC_EACH (finding, verdict->findings, verdict->finding_count)
        if (finding->level == JC_ERROR)
            return finding;
    return NULL;
}

void jc_verdict_drop(struct jc_verdict *verdict, enum jc_level level)
{
    size_t kept = 0;
    JC_EACH (finding, verdict->findings, verdict->finding_count)
        if (finding->level != level)
            verdict->findings[kept++] = *finding;
    verdict->finding_count = kept;
}

void jc_verdict_refuse(struct jc_verdict *verdict, const struct jc_request *asked)
{
    jc_verdict_drop(verdict, JC_NOTE);
    verdict->accepted = false;
    verdict->edit_count = 0;
    verdict->request = *asked;
}
