/* jobcheck: says whether Slurm would take a job script, without submitting it. */
#include <limits.h>
#include <time.h>
#include <unistd.h>

#include "cli/common/paths.h"
#include "cli/jobcheck/arguments.h"
#include "cli/jobcheck/user.h"
#include "lib/policy/load.h"

/* Enough for an ordinary script, which then never touches the heap. */
enum {
    SCRATCH_BYTES = 128 * 1024
};

struct run {
    struct jc_arguments arguments;
    struct jc_checker checker;
    bool has_work;
    struct jc_result result; /* of the script in hand */
};

static int choose_release(const struct run *run)
{
    const struct jc_cluster *cluster = run->checker.facts.cluster;
    int release = run->arguments.release;
    if (!release && cluster && cluster->settings.slurm_version)
        release = jc_release_parse(cluster->settings.slurm_version);
    return release ? release : JC_NEWEST_RELEASE;
}

static void prepare(struct jc_arena *arena, void *context)
{
    struct run *run = context;
    struct jc_checker *checker = &run->checker;
    const char *rules = jc_find_rules(arena, run->arguments.rules);
    const struct jc_policy *policy = rules ? jc_policy_load(arena, rules, NULL) : NULL;
    checker->policy = policy;
    checker->facts = jc_no_facts;
    if (policy) {
        checker->facts.cluster = policy->cluster;
        checker->facts.user = jc_calling_user(arena, policy->needs);
    }

    char directory[PATH_MAX];
    checker->invocation = (struct jc_invocation){
        .dialect =
            jc_dialect_make(arena, choose_release(run), JC_SBATCH, policy ? policy->options : NULL,
                            policy ? policy->option_count : 0),
        .arguments = run->arguments.sbatch,
        .environment = (const char *const *)environ,
        .directory = jc_copy(arena, getcwd(directory, sizeof directory)),
        .now = time(NULL),
    };
    run->has_work =
        run->arguments.scripts.count || jc_sbatch_read(arena, &checker->invocation)->wrap;
}

static void print_result(struct jc_arena *arena, void *context)
{
    const struct run *run = context;
    run->arguments.format->print(arena, &run->result);
}

static enum jc_exit status_of(const struct jc_result *result, bool strict)
{
    JC_EACH (remark, result->remarks, result->remark_count)
        if (strict && remark->severity == JC_SEVERITY_WARNING)
            return JC_EXIT_FAULT;
    return (enum jc_exit)result->outcome;
}

static enum jc_exit check_script(struct run *run, const char *path)
{
    static char scratch[SCRATCH_BYTES];
    struct jc_arena arena;
    jc_arena_init(&arena, scratch, sizeof scratch);
    run->result = jc_check(&arena, &run->checker, path);
    enum jc_exit status = status_of(&run->result, run->arguments.strict);
    if (run->result.outcome == JC_OUTCOME_ERROR) {
        fflush(stdout);
        jc_print_error(JC_COMMAND, JC_SEVERITY_ERROR, &run->result.error);
    }
    /* A script that used up its arena must still be reported. */
    arena.limit += JC_ARENA_LIMIT;
    if (!jc_try(&arena, print_result, run)) {
        jc_print_error(JC_COMMAND, JC_SEVERITY_ERROR, &arena.error);
        status = JC_EXIT_TROUBLE;
    }
    jc_arena_release(&arena);
    return status;
}

static enum jc_exit check_scripts(struct run *run)
{
    const struct jc_format *format = run->arguments.format;
    struct jc_strings scripts = run->arguments.scripts;
    if (!run->has_work)
        return jc_usage_error(JC_COMMAND, "name a script, or - for standard input, or give "
                                          "-- --wrap=COMMAND");
    if (!run->checker.policy)
        fputs(JC_COMMAND ": note: no site rules were checked; name them with --rules or "
                         "$JOBCHECK_RULES\n",
              stderr);

    fputs(format->opening, stdout);
    enum jc_exit worst = check_script(run, scripts.count ? scripts.items[0] : NULL);
    for (size_t i = 1; i < scripts.count; i++) {
        fputs(format->separator, stdout);
        worst = (enum jc_exit)jc_max(worst, check_script(run, scripts.items[i]));
    }
    fputs(format->closing, stdout);
    return worst;
}

int main(int argc, char **argv)
{
    struct run run = {0};
    enum jc_exit status = JC_EXIT_OK;
    if (!jc_parse_arguments(argc, argv, &run.arguments, &status))
        return (int)jc_finish(JC_COMMAND, status);

    struct jc_arena arena;
    jc_arena_init(&arena, NULL, 0);
    if (jc_try(&arena, prepare, &run)) {
        status = check_scripts(&run);
    } else {
        jc_print_error(JC_COMMAND, JC_SEVERITY_ERROR, &arena.error);
        status = JC_EXIT_TROUBLE;
    }
    jc_arena_release(&arena);
    return (int)jc_finish(JC_COMMAND, status);
}
