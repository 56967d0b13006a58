/* SPDX-License-Identifier: GPL-2.0-or-later */
/* jobcheck: says whether Slurm would take a job script, without submitting it. */
#include <limits.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "cli/common/paths.h"
#include "cli/jobcheck/arguments.h"
#include "cli/jobcheck/explain.h"
#include "cli/jobcheck/listing.h"
#include "cli/jobcheck/site.h"
#include "cli/jobcheck/user.h"
#include "cli/jobcheck/why.h"
#include "lib/policy/load.h"

/* Enough for an ordinary script, which then never touches the heap. */
enum {
    SCRATCH_BYTES = 128 * 1024
};

struct run {
    struct jc_arguments arguments;
    struct jc_arena *arena; /* for what lasts as long as the run */
    struct jc_site site;
    struct jc_dialects dialects; /* if the release is not known */
    struct jc_checker checker;
    struct jc_strings script_arguments;
    struct jc_fixer fixer;
    struct jc_output output;
    enum jc_exit status;
    struct jc_result result; /* of the script in hand */
};

/* 0 if it is not known. */
static int known_release(const struct run *run)
{
    const struct jc_cluster *cluster = run->checker.facts.cluster;
    if (run->arguments.release || !cluster || !cluster->settings.slurm_version)
        return run->arguments.release;
    return jc_release_parse(cluster->settings.slurm_version);
}

static const struct jc_dialect *choose_dialect(struct jc_arena *arena, struct run *run)
{
    const struct jc_policy *policy = run->checker.policy;
    const struct jc_site_option *options = policy ? policy->options : NULL;
    size_t count = policy ? policy->option_count : 0;
    int release = known_release(run);
    run->checker.any_release = NULL;
    if (release)
        return jc_dialect_make(arena, release, run->arguments.client, options, count);
    run->dialects = jc_dialects_make(arena, run->arguments.client, options, count);
    run->checker.any_release = &run->dialects;
    return run->dialects.of[JC_RELEASE_COUNT - 1];
}

static void use_site(struct run *run)
{
    run->checker.policy = run->site.policy;
    struct jc_facts *facts = &run->checker.facts;
    *facts = run->site.facts;
    facts->now = run->checker.invocation.now;
    facts->knows_arguments = true;
    facts->arguments = run->script_arguments;
    if (run->site.policy && (run->site.policy->needs & JC_NEEDS_GROUP_OF_JOB))
        facts->group = jc_group_of_job(run->arena, &facts->user);
    run->checker.invocation.dialect = choose_dialect(run->arena, run);
}

/* With no script and no --wrap, sbatch reads standard input. */
static void take_script_from_command_line(struct jc_arena *arena, struct run *run)
{
    static const char *standard_input = "-";
    struct jc_strings *words = &run->checker.invocation.arguments;
    size_t index = jc_sbatch_find_script(arena, &run->checker.invocation);
    if (index < words->count) {
        run->arguments.scripts = (struct jc_strings){words->items + index, 1};
        run->checker.facts.arguments = run->script_arguments =
            (struct jc_strings){words->items + index + 1, words->count - index - 1};
    }
    words->count = index;
    const struct jc_submission *submission = jc_sbatch_read(arena, &run->checker.invocation);
    if (!run->arguments.scripts.count && !submission->wrap && !submission->problem_count &&
        !isatty(STDIN_FILENO))
        run->arguments.scripts = (struct jc_strings){&standard_input, 1};
}

static void prepare(struct jc_arena *arena, struct run *run)
{
    struct jc_checker *checker = &run->checker;
    char directory[PATH_MAX];
    checker->invocation = (struct jc_invocation){
        .arguments = run->arguments.sbatch,
        .environment = (const char *const *)environ,
        .directory = jc_copy(arena, getcwd(directory, sizeof directory)),
        .now = time(NULL),
    };
    use_site(run);
    if (run->arguments.names_sbatch)
        take_script_from_command_line(arena, run);
    checker->history = jc_history_load(arena, run->arguments.history, run->arguments.scripts);
    run->fixer = jc_fixer_start(arena, run->arguments.fix, run->arguments.scripts);
    run->fixer.unsafe = run->arguments.unsafe_fixes;
    run->output = (struct jc_output){.checker = checker, .show = run->arguments.show};
}

/* Remarks that have no place come last, and those of one place keep their order. */
static int compare_places(const void *a, const void *b)
{
    const struct jc_finding *left = *(const struct jc_finding *const *)a;
    const struct jc_finding *right = *(const struct jc_finding *const *)b;
    if (!left->span.line != !right->span.line)
        return left->span.line ? -1 : 1;
    if (left->span.line != right->span.line)
        return left->span.line - right->span.line;
    if (left->span.column != right->span.column)
        return left->span.column - right->span.column;
    return (left > right) - (left < right);
}

static void sort_findings(struct jc_arena *arena, struct jc_result *result)
{
    size_t count = result->finding_count;
    if (count < 2)
        return;
    const struct jc_finding **order = JC_NEW_ARRAY(arena, const struct jc_finding *, count);
    for (size_t i = 0; i < count; i++)
        order[i] = &result->findings[i];
    qsort(order, count, sizeof(const struct jc_finding *), compare_places);
    result->findings = NULL;
    result->finding_count = 0;
    JC_EACH (finding, order, count)
        *JC_APPEND(arena, result->findings, result->finding_count) = **finding;
}

static void print_result(struct jc_arena *arena, void *context)
{
    struct run *run = context;
    if (run->arguments.client_name)
        run->result.path = run->arguments.client_name;
    sort_findings(arena, &run->result);
    run->arguments.format->print(arena, &run->output, &run->result);
}

static enum jc_exit status_of(const struct jc_result *result, bool strict)
{
    JC_EACH (finding, result->findings, result->finding_count)
        if (strict && finding->level == JC_WARNING)
            return JC_EXIT_FAULT;
    return (enum jc_exit)result->outcome;
}

static enum jc_exit check_script(struct run *run, const char *path)
{
    static char scratch[SCRATCH_BYTES];
    struct jc_arena arena;
    jc_arena_init(&arena, scratch, sizeof scratch);
    run->result = jc_check(&arena, &run->checker, path);
    if (run->result.outcome == JC_OUTCOME_REJECT && run->site.is_cached) {
        jc_site_refresh(run->arena, &run->site);
        use_site(run);
        run->result = path ? jc_check_bytes(&arena, &run->checker, run->result.script)
                           : jc_check(&arena, &run->checker, NULL);
    }
    run->result = jc_fix(&arena, &run->fixer, &run->checker, &run->result);
    enum jc_exit status = status_of(&run->result, run->arguments.strict);
    if (run->result.outcome == JC_OUTCOME_ERROR) {
        fflush(stdout);
        jc_print_error(JC_COMMAND, JC_ERROR, &run->result.error);
    }
    /* A script that used up its arena must still be reported. */
    arena.limit += JC_ARENA_LIMIT;
    if (!jc_try(&arena, print_result, run)) {
        run->result = jc_trouble(&arena, run->result.path);
        jc_print_error(JC_COMMAND, JC_ERROR, &run->result.error);
        arena.limit += JC_ARENA_LIMIT;
        jc_try(&arena, print_result, run);
        status = JC_EXIT_TROUBLE;
    }
    jc_arena_release(&arena);
    return status;
}

static enum jc_exit check_scripts(struct jc_arena *arena, struct run *run)
{
    const struct jc_format *format = run->arguments.format;
    struct jc_strings scripts = run->arguments.scripts;
    const struct jc_submission *alone = scripts.count || run->arguments.client_name
                                            ? NULL
                                            : jc_sbatch_read(arena, &run->checker.invocation);
    if (alone && !alone->wrap && !(run->arguments.names_sbatch && alone->problem_count))
        return jc_usage_error(JC_COMMAND, "name a script, or - for standard input, or give "
                                          "-- --wrap=COMMAND");
    if (!run->checker.policy && !run->site.has_failed)
        fputs(JC_COMMAND ": note: no site rules were checked; name them with --rules or "
                         "$JOBCHECK_RULES, or ask the cluster with --live\n",
              stderr);

    if (format->open)
        format->open(arena, &run->output);
    enum jc_exit worst = check_script(run, scripts.count ? scripts.items[0] : NULL);
    for (size_t i = 1; i < scripts.count; i++)
        worst = (enum jc_exit)jc_max(worst, check_script(run, scripts.items[i]));
    worst = run->site.has_failed ? JC_EXIT_TROUBLE : worst;
    run->output.incomplete = worst == JC_EXIT_TROUBLE;
    if (format->close)
        format->close(&run->output);
    return worst;
}

static void perform(struct jc_arena *arena, void *context)
{
    struct run *run = context;
    const struct jc_arguments *arguments = &run->arguments;
    if (arguments->snapshot) {
        jc_print_snapshot(arena, arguments);
        return;
    }
    const char *path = jc_find_rules(arena, arguments->rules);
    const struct jc_policy *rules = path ? jc_policy_load(arena, path, NULL) : NULL;
    if (arguments->explain || arguments->why) {
        run->status = arguments->why ? jc_print_why(arena, arguments, rules)
                                     : jc_explain_id(arena, rules, arguments->explain);
        return;
    }
    run->arena = arena;
    run->site = jc_site_load(arena, arguments, rules);
    if (arguments->list_rules) {
        run->status = run->site.has_failed ? JC_EXIT_TROUBLE
                                           : jc_list_rules(arena, run->site.policy,
                                                           &run->site.facts, arguments->format);
    } else {
        prepare(arena, run);
        run->status = check_scripts(arena, run);
    }
}

int main(int argc, char **argv)
{
    struct run run = {0};
    if (!jc_parse_arguments(argc, argv, &run.arguments, &run.status))
        return (int)jc_finish(JC_COMMAND, run.status);

    struct jc_arena arena;
    jc_arena_init(&arena, NULL, 0);
    if (!jc_try(&arena, perform, &run)) {
        jc_print_error(JC_COMMAND, JC_ERROR, &arena.error);
        run.status = JC_EXIT_TROUBLE;
    }
    jc_arena_release(&arena);
    return (int)jc_finish(JC_COMMAND, run.status);
}
