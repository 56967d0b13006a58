#include "lib/advice/advisor.h"

const struct jc_advisor *const jc_advisors[] = {
    &jc_numa_straddle,
    &jc_threads_not_cores,
    NULL,
};
