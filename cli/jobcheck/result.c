/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/jobcheck/result.h"

#include <unistd.h>

#include "lib/advice/advice.h"
#include "lib/judge/submission.h"

struct check {
    const struct jc_checker *checker;
    const char *path; /* of a script that is yet to be read */
    struct jc_invocation invocation;
    const struct jc_submission *submission;
    struct jc_request *requests; /* of each part, after the rewrites */
    struct jc_result result;
};

static void add_finding(struct jc_arena *arena, struct jc_result *result, struct jc_finding finding,
                        const char *source)
{
    finding.source = source;
    *JC_APPEND(arena, result->findings, result->finding_count) = finding;
    if (finding.level == JC_ERROR)
        result->outcome = JC_OUTCOME_REJECT;
}

static void add_rule_finding(struct jc_arena *arena, struct check *check,
                             const struct jc_part *part, size_t number,
                             const struct jc_finding *finding)
{
    const struct jc_use *use = finding->field == JC_NO_FIELD ? NULL : part->set_by[finding->field];
    if (finding->level == JC_AUDIT)
        return;
    /* If sbatch would refuse the script, an option may seem to be missing only because it could
     * not be read. What is said of those that were read still holds. */
    if (check->submission->problem_count && (!use || finding->level != JC_ERROR))
        return;
    struct jc_finding placed = *finding;
    placed.span = use ? use->span : (struct jc_span){0};
    placed.part = number;
    add_finding(arena, &check->result, placed, "site");
    if (finding->level == JC_ERROR)
        check->result.help = check->checker->policy->help;
}

static void add_verdict(struct jc_arena *arena, struct check *check, size_t index,
                        const struct jc_verdict *verdict)
{
    struct jc_result *result = &check->result;
    const struct jc_part *part = &result->parts[index];
    size_t number = result->part_count > 1 ? index + 1 : 0;
    check->requests[index] = verdict->request;

    JC_EACH (finding, verdict->findings, verdict->finding_count)
        add_rule_finding(arena, check, part, number, finding);
    JC_EACH (edit, verdict->edits, check->submission->problem_count ? 0 : verdict->edit_count)
        *JC_APPEND(arena, result->edits, result->edit_count) = (struct jc_part_edit){*edit, number};
    JC_EACH (id, verdict->unchecked.items, verdict->unchecked.count)
        jc_strings_add_once(arena, &result->unchecked, *id);
}

/* The nodes that are known are not those of a cluster that --clusters names. */
static bool goes_elsewhere(const struct jc_submission *submission, const struct jc_cluster *cluster)
{
    const char *names = NULL;
    JC_EACH (use, submission->uses, submission->use_count)
        names = use->option->id == JC_OPTION_CLUSTERS ? use->value : names;
    return names && cluster && cluster->settings.name &&
           !jc_same_name(names, cluster->settings.name);
}

static void apply_rules(struct jc_arena *arena, struct check *check)
{
    struct jc_judge judge = {check->checker->policy, check->checker->facts};
    if (goes_elsewhere(check->submission, judge.facts.cluster))
        judge.facts.cluster = NULL;
    judge.facts.script =
        check->invocation.script ? check->invocation.script->bytes : check->submission->wrap;
    size_t count = check->result.part_count;
    const struct jc_verdict *verdicts = jc_judge_submission(arena, &judge, check->requests, count);
    if (!verdicts)
        jc_fail_again(arena);
    for (size_t i = 0; i < count; i++)
        add_verdict(arena, check, i, &verdicts[i]);
}

static bool exists(const char *path)
{
    return access(path, F_OK) == 0;
}

static void give_advice(struct jc_arena *arena, void *context)
{
    struct check *check = context;
    const struct jc_checker *checker = check->checker;
    struct jc_advice_case job = {
        &check->invocation,     check->submission, check->requests, checker->policy,
        checker->facts.cluster, &checker->facts,   exists,          false};
    struct jc_findings given = jc_advise(arena, &job);
    if (checker->history)
        jc_review_runs(arena, &job, checker->history->last, &given);
    JC_EACH (advice, given.items, given.count)
        add_finding(arena, &check->result, *advice, "advice");
}

/* The verdict stands without advice, and what advice took must not starve the steps after it. */
static void add_advice(struct jc_arena *arena, struct check *check)
{
    size_t used = arena->used;
    if (jc_try(arena, give_advice, check))
        return;
    const char *cause =
        arena->error.out_of_memory ? "it needs too much memory" : arena->error.message;
    arena->limit += arena->used - used;
    const char *message = jc_format(arena, "No advice is given: %s.", cause);
    add_finding(arena, &check->result,
                (struct jc_finding){JC_RESERVED_ID, message, .level = JC_WARNING}, "advice");
}

static const struct jc_submission *read_job(struct jc_arena *arena, struct check *check)
{
    const struct jc_dialects *any_release = check->checker->any_release;
    if (!any_release)
        return jc_sbatch_read(arena, &check->invocation);
    struct jc_findings disputed = {0};
    const struct jc_submission *submission =
        jc_sbatch_read_any(arena, &check->invocation, any_release, &disputed);
    JC_EACH (problem, disputed.items, disputed.count) {
        problem->level = JC_WARNING;
        add_finding(arena, &check->result, *problem, "sbatch");
    }
    return submission;
}

static void read_and_judge(struct jc_arena *arena, void *context)
{
    struct check *check = context;
    struct jc_result *result = &check->result;
    check->invocation = check->checker->invocation;
    if (check->path)
        result->script = jc_equal(check->path, "-")
                             ? jc_read_stream(arena, STDIN_FILENO, "-", JC_SCRIPT_MAX_BYTES)
                             : jc_read_file(arena, check->path, JC_SCRIPT_MAX_BYTES);
    if (result->script.bytes)
        check->invocation.script = &result->script;
    const struct jc_submission *submission = check->submission = read_job(arena, check);
    result->parts = submission->parts;
    result->part_count = submission->part_count;

    JC_EACH (problem, submission->problems, submission->problem_count)
        add_finding(arena, result, *problem, "sbatch");
    check->requests = JC_NEW_ARRAY(arena, struct jc_request, result->part_count);
    for (size_t i = 0; i < result->part_count; i++)
        check->requests[i] = result->parts[i].request;
    if (check->checker->policy)
        apply_rules(arena, check);
    add_advice(arena, check);
}

struct jc_result jc_trouble(const struct jc_arena *arena, const char *path)
{
    const char *cause = arena->error.out_of_memory
                            ? "cannot be checked: it needs more memory than a script may take"
                            : arena->error.message;
    return (struct jc_result){path, JC_OUTCOME_ERROR, .error = {{.file = path}, cause}};
}

static struct jc_result run_check(struct jc_arena *arena, struct check *check)
{
    if (jc_try(arena, read_and_judge, check))
        return check->result;
    return jc_trouble(arena, check->result.path);
}

struct jc_result jc_check(struct jc_arena *arena, const struct jc_checker *checker,
                          const char *path)
{
    return run_check(arena,
                     &(struct check){checker, path, .result.path = path ? path : JC_WRAP_PATH});
}

struct jc_result jc_check_bytes(struct jc_arena *arena, const struct jc_checker *checker,
                                struct jc_file script)
{
    return run_check(arena, &(struct check){checker, .result = {script.path, .script = script}});
}
