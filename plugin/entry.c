/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The names that Slurm looks up in a job_submit plugin. exports.map hides all others. */
#include <errno.h>
#include <time.h>

#include "lib/policy/load.h"
#include "plugin/call.h"
#include "plugin/log.h"
#include "plugin/watch.h"

int init(void);
int fini(void);
int job_submit(job_desc_msg_t *desc, uint32_t submit_uid, char **err_msg);
int job_modify(job_desc_msg_t *desc, job_record_t *job,
               uint32_t submit_uid JC_MODIFY_REPLY_PARAMETER);

const char plugin_name[] = "jobcheck " JC_VERSION;
const char plugin_type[] = "job_submit/jobcheck";
const uint32_t plugin_version = SLURM_VERSION_NUMBER;

/* From 23.02 Slurm calls job_submit from several threads at once. Counting a user's jobs and
 * admitting one more must be a single step, so one mutex covers a whole call. It also covers the
 * swap of rules. That costs little, because Slurm creates jobs one at a time and takes longer over
 * each. */
static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static struct jc_state state;
static struct jc_watch rules;
static char *rule_path;
/* The first block of each call's arena, which is enough for most verdicts. It is static because on
 * the stack of a new thread it would cost page faults. */
static char buffer[32768];

/* Drops whatever had been decided, so that the job stays as it came. */
static void decide_by_on_error(struct jc_call *call, const char *cause)
{
    bool accept = call->policy && call->policy->accept_on_error;
    jc_log(JC_LOG_ERROR, "%s uid=%u [" JC_RESERVED_ID "] cannot judge the job: %s",
           accept ? "unchecked" : "refused", call->caller.uid, cause);
    call->decision = (struct jc_decision){.keeps_licenses = call->decision.keeps_licenses};
    if (accept)
        return;
    call->decision.code = ESLURM_ACCOUNTING_POLICY;
    call->decision.reply =
        "[" JC_RESERVED_ID "] The site's rules could not be applied to this job.\n"
        "  Try again, and tell an administrator if this goes on.";
}

/* The first step. Adding an accepted job to the job index needs memory, so that is done here and
 * not in jc_commit(), which must not fail. Returns false if on_error had to decide. */
static bool decide(struct jc_call *call)
{
    if (!jc_try(call->arena, call->job ? jc_decide_update : jc_decide_submission, call)) {
        decide_by_on_error(call, call->arena->error.message);
        return false;
    }
    if (call->decision.admitted.expires &&
        !jc_job_index_admit(&state.job_index, call->decision.admitted)) {
        decide_by_on_error(call, "out of memory");
        return false;
    }
    return true;
}

static int run(job_desc_msg_t *desc, job_record_t *job, char **reply, uint32_t sender_uid)
{
    struct jc_arena arena;
    pthread_mutex_lock(&mutex);
    jc_arena_init(&arena, buffer, sizeof buffer);
    struct jc_call call = {
        .state = &state,
        .policy = rules.policy,
        .failure = rules.failure.text,
        .dialect = rules.dialect,
        .desc = desc,
        .job = job,
        .reply = reply,
        .arena = &arena,
        .judge = {rules.policy, jc_no_facts},
    };
    call.judge.facts.live = true;
    call.judge.facts.now = time(NULL);
    call.judge.facts.by_administrator = validate_slurm_user(sender_uid);

    bool judged = decide(&call);
    jc_commit(&call);
    int code = call.decision.code;
    bool wants_advice =
        judged && code == SLURM_SUCCESS && call.dialect && !job && !call.caller.later_part;
    if (wants_advice && !jc_try(&arena, jc_advise_user, &call))
        jc_log(JC_LOG_INFO, "no advice for uid=%u: %s", call.caller.uid, arena.error.message);

    jc_arena_release(&arena);
    pthread_mutex_unlock(&mutex);
    return code;
}

/* Never fails, because that would end the controller. */
int init(void)
{
    if (!rule_path) {
        rule_path = get_extra_conf_path((char *)JC_RULE_FILE_NAME);
        jc_watch_start(&rules, rule_path, JC_SLURM_RELEASE, &mutex);
    }
    return SLURM_SUCCESS;
}

int fini(void)
{
    if (rule_path)
        jc_watch_stop(&rules);
    jc_journal_flush();
    xfree(rule_path);
    jc_job_index_clear(&state.job_index);
    jc_cluster_cache_clear(&state.cluster_cache);
    return SLURM_SUCCESS;
}

/* Nobody is exempt: root also submits for others, with --uid and in a federation. */
int job_submit(job_desc_msg_t *desc, uint32_t submit_uid, char **err_msg)
{
    return run(desc, NULL, err_msg, submit_uid);
}

int job_modify(job_desc_msg_t *desc, job_record_t *job,
               uint32_t submit_uid JC_MODIFY_REPLY_PARAMETER)
{
    int code = SLURM_SUCCESS;
    if (!validate_operator(submit_uid))
        code = run(desc, job, JC_MODIFY_REPLY, submit_uid);
    /* Without a database, _update_job() takes errno as the result of a change of partition, so a
     * value left over from this call would fail the update. */
    errno = 0;
    return code;
}
