/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "lib/advice/mistakes.h"

const struct jc_advisor *const jc_advisors[] = {
    /* ignored.c */
    &jc_late_directive,
    &jc_not_a_directive,
    &jc_cr_line_ends,
    /* misread.c */
    &jc_single_dash,
    &jc_swallowed_option,
    &jc_not_expanded,
    /* lookalikes.c */
    &jc_stray_character,
    /* option_values.c */
    &jc_time_in_minutes,
    &jc_time_zero,
    &jc_tiny_memory,
    &jc_constraint_comma,
    &jc_shared_output,
    &jc_placeholder,
    /* threads_and_ranks.c */
    &jc_tasks_not_threads,
    &jc_too_many_threads,
    &jc_too_many_ranks,
    /* batch_shell.c */
    &jc_script_path,
    &jc_missing_wait,
    &jc_signal_misses_script,
    /* job_variables.c */
    &jc_cpus_per_task_unset,
    &jc_ntasks_unset,
    &jc_array_index_unset,
    &jc_array_off_by_one,
    /* step_options.c */
    &jc_refused_command,
    &jc_export_without_all,
    &jc_inherited_memory,
    /* step_size.c */
    &jc_step_too_large,
    /* host.c */
    &jc_missing_interpreter,
    &jc_missing_work_folder,
    /* overridden.c */
    &jc_overridden_option,
    /* releases.c */
    &jc_missing_output_folder,
    &jc_srun_ignores_cpus,
    &jc_repeated_mail_type,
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
