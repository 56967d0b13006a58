/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The advice that every user gets, on the mistakes that job scripts commonly hold, and what its
 * advisors share. */
#ifndef JC_ADVICE_MISTAKES_H
#define JC_ADVICE_MISTAKES_H

#include "lib/advice/advisor.h"

/* ignored.c: lines that look like directives, and that sbatch does not read. */
extern const struct jc_advisor jc_late_directive, jc_not_a_directive, jc_cr_line_ends;

/* misread.c: options that sbatch reads as something other than what was typed. */
extern const struct jc_advisor jc_single_dash, jc_swallowed_option, jc_not_expanded;

/* lookalikes.c: characters that were not meant to be a part of a value. */
extern const struct jc_advisor jc_stray_character;

/* option_values.c: valid values that mean something else than they seem to. */
extern const struct jc_advisor jc_time_in_minutes, jc_time_zero, jc_tiny_memory,
    jc_constraint_comma, jc_shared_output, jc_placeholder;

/* threads_and_ranks.c: commands that use more than the job asks for. */
extern const struct jc_advisor jc_tasks_not_threads, jc_too_many_threads, jc_too_many_ranks;

/* batch_shell.c: what is different for a script when Slurm runs it. */
extern const struct jc_advisor jc_script_path, jc_missing_wait, jc_signal_misses_script;

/* job_variables.c: variables that Slurm sets only for some jobs. */
extern const struct jc_advisor jc_cpus_per_task_unset, jc_ntasks_unset, jc_array_index_unset,
    jc_array_off_by_one;

/* step_options.c and step_size.c: calls of srun and sbatch that fail. */
extern const struct jc_advisor jc_refused_command, jc_export_without_all, jc_inherited_memory,
    jc_step_too_large;

/* host.c: paths that do not exist. */
extern const struct jc_advisor jc_missing_interpreter, jc_missing_work_folder;

/* overridden.c */
extern const struct jc_advisor jc_overridden_option;

/* releases.c: mistakes only in some releases of Slurm. */
extern const struct jc_advisor jc_missing_output_folder, jc_srun_ignores_cpus,
    jc_repeated_mail_type;

/* Whether too-many-ranks warns of this command. */
bool jc_has_too_many_ranks(struct jc_advice_ctx *ctx, const struct jc_shell_command *command);

/* The command's name without its folder, or "". */
const char *jc_program_of(const struct jc_shell_command *command);

/* Whether the script sets or unsets any of the variables that srun takes from its job. */
bool jc_sets_slurm_variables(const struct jc_shell *shell);

/* The last use of an option in any part of the job, or NULL. */
const struct jc_use *jc_last_use(const struct jc_advice_ctx *ctx, enum jc_option_id id);

/* Whether a repair of this option's value cannot change what a job computes. That holds if no job
 * can start with the wrong value, or if the value only names the job, its account, its log or its
 * mail address. */
bool jc_is_safe_to_correct(const struct jc_use *use);

/* The text of `span` as it was typed. */
const char *jc_typed_text(const struct jc_advice_ctx *ctx, struct jc_span span);

/* The first `length` bytes of a span of the script, which must be ASCII. */
struct jc_span jc_span_head(struct jc_span span, size_t length);

/* Gives advice that has no repair. */
void jc_say_at(struct jc_advice_ctx *ctx, struct jc_span span, const char *message,
               const char *hint);

#endif
