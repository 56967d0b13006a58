#include "lib/advice/advisor.h"

const struct jc_advisor *const jc_advisors[] = {
    /* topology.c */
    &jc_numa_straddle,
    &jc_threads_not_cores,
    /* site_script.c */
    &jc_login_shell,
    &jc_protected_variables,
    &jc_no_tmp,
    &jc_greedy_programs,
    /* site_request.c */
    &jc_timing_run,
    &jc_checkpoint_signal,
    NULL,
};
