/* SPDX-License-Identifier: GPL-2.0-or-later */
/* jobcheck-admin test: runs case files, and lists the rules that they leave untried. */
#include <stdio.h>

#include "cli/admin/test/expect.h"
#include "cli/admin/test/judge.h"
#include "cli/admin/verb.h"
#include "cli/common/report.h"

struct tally {
    int64_t passed;
    int64_t failed;
    int64_t untriggered;
    int64_t unread; /* files */
};

/* Of one case file. */
struct run {
    const char *command;
    const char *path;
    struct tally *tally;
    struct jc_arena *arena;
    struct jc_case_file file;
    const struct jc_case *test;
    struct jc_map triggered; /* each id maps to itself */
};

static void mark_triggered(struct run *run, const char *id)
{
    jc_map_put(run->arena, &run->triggered, id, id);
}

static void run_case(struct jc_arena *arena, void *context)
{
    struct run *run = context;
    struct jc_verdict verdict = jc_case_judge(arena, run->file.policy, run->test);
    struct jc_strings ids = jc_case_triggered(arena, &verdict);
    JC_EACH (id, ids.items, ids.count)
        mark_triggered(run, *id);
    if (verdict.capped)
        mark_triggered(run, run->file.policy->running_cap->id);
    jc_case_expect(arena, &run->file, run->test, &verdict);
}

static void report_failure(const struct run *run, struct jc_error error)
{
    const struct jc_yaml *name = run->test->name ? run->test->name : run->test->command;
    error.message =
        jc_format(run->arena, "case '%s': %s", jc_excerpt(run->arena, name->text), error.message);
    jc_print_error(run->command, JC_ERROR, &error);
}

static void report_untriggered(const struct run *run, const struct jc_rule *rules, size_t count)
{
    JC_EACH (rule, rules, count) {
        if (jc_map_get(&run->triggered, rule->id))
            continue;
        const char *message =
            jc_format(run->arena, "no case in %s triggers the rule '%s'", run->path, rule->id);
        jc_print_error(run->command, JC_WARNING,
                       &(struct jc_error){.at = rule->at, .message = message});
        run->tally->untriggered++;
    }
}

static void release(void *arena)
{
    jc_arena_release(arena);
}

static void run_file(struct jc_arena *arena, void *context)
{
    struct run *run = context;
    run->arena = arena;
    run->file = jc_case_file_read(arena, jc_yaml_load(arena, run->path));

    struct jc_arena *scratch = JC_NEW(arena, struct jc_arena);
    jc_arena_init(scratch, NULL, 0);
    jc_arena_defer(arena, release, scratch);
    JC_EACH (test, run->file.cases, run->file.case_count) {
        run->test = test;
        bool passed = jc_try(scratch, run_case, run);
        if (!passed)
            report_failure(run, scratch->error);
        run->tally->passed += passed;
        run->tally->failed += !passed;
        jc_arena_release(scratch);
    }
    report_untriggered(run, run->file.policy->rewrites, run->file.policy->rewrite_count);
    report_untriggered(run, run->file.policy->checks, run->file.policy->check_count);
}

static void print_tally(struct jc_arena *arena, struct tally tally)
{
    printf("%s passed, %lld failed", jc_counted(arena, tally.passed, "case"),
           (long long)tally.failed);
    if (tally.unread)
        printf(", %s not loaded", jc_counted(arena, tally.unread, "file"));
    if (tally.untriggered)
        printf(", %s not triggered", jc_counted(arena, tally.untriggered, "rule"));
    putchar('\n');
}

static enum jc_exit run(struct jc_arena *arena, const struct jc_verb_arguments *arguments)
{
    if (!arguments->operands.count)
        return jc_usage_error(arguments->command, "expected a case file");
    struct tally tally = {0};
    JC_EACH (path, arguments->operands.items, arguments->operands.count) {
        struct jc_arena own;
        jc_arena_init(&own, NULL, 0);
        if (!jc_try(&own, run_file, &(struct run){arguments->command, *path, .tally = &tally})) {
            jc_print_error(arguments->command, JC_ERROR, &own.error);
            tally.unread++;
        }
        jc_arena_release(&own);
    }
    print_tally(arena, tally);
    return tally.failed || tally.unread ? JC_EXIT_FAULT : JC_EXIT_OK;
}

const struct jc_verb jc_test_verb = {
    .name = "test",
    .synopsis = "FILE...",
    .summary = "judge example jobs, and compare with what is expected",
    .help = "Judge the jobs in each case file as the plugin would, show where the outcome is\n"
            "not the expected one, and list the rules that no case triggers. Needs no Slurm.\n"
            "\n"
            "A case file:\n"
            "  version: 1\n"
            "  rules: jobcheck.yaml\n"
            "  cases:\n"
            "    - {command: sbatch -t 4-0, verdict: reject, rules: [max-time]}\n"
            "    - {command: sbatch -t 1-0 -G 1, verdict: accept, job: {partition: gpu}}\n"
            "\n"
            "Example:\n"
            "  jobcheck-admin test jobcheck.test.yaml\n"
            "\n"
            "Exit status: 0 if every case passes; 1 if one fails or a file does not load.\n",
    .run = run,
};
