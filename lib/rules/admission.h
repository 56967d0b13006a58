/* Whether a partition takes a job, apart from the job's size. */
#ifndef JC_RULES_ADMISSION_H
#define JC_RULES_ADMISSION_H

#include "lib/judge/facts.h"
#include "lib/place/obstacle.h"

/* True only if it is certain that the user may send this job there, and the partition is one to
 * suggest: open and not hidden. */
bool jc_may_suggest(const struct jc_partition *partition, const struct jc_user *user,
                    const struct jc_request *request);

/* False, with `obstacle` filled, only if it is certain that the partition never starts the job. */
bool jc_admits(const struct jc_partition *partition, const struct jc_request *request,
               struct jc_obstacle *obstacle);

#endif
