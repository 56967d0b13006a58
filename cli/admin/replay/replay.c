/* SPDX-License-Identifier: GPL-2.0-or-later */
/* jobcheck-admin replay: says what a rule file would have done to the jobs in sacct's output. */
#include "cli/admin/replay/replay.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/admin/verb.h"
#include "cli/common/paths.h"
#include "lib/policy/load.h"

enum {
    OPTION_RULES,
    OPTION_AGAINST,
    OPTION_FORMAT
};

enum {
    JOBS_BETWEEN_PROGRESS = 50000,
    SCRATCH_BYTES = 64 * 1024
};

struct reading {
    struct jc_replay *replay;
    struct jc_past *past;
    int descriptor;
    bool shows_progress;
    bool ended;
    struct jc_arena scratch; /* emptied after each job */
    char buffer[SCRATCH_BYTES];
};

static void clear_progress(struct reading *reading)
{
    if (reading->shows_progress && reading->replay->jobs >= JOBS_BETWEEN_PROGRESS)
        fputs("\r\033[K", stderr);
}

static void show_progress(const struct reading *reading)
{
    struct stat file;
    off_t done = lseek(reading->descriptor, 0, SEEK_CUR);
    fprintf(stderr, "\rReplayed %" PRId64 " jobs", reading->replay->jobs);
    if (done > 0 && fstat(reading->descriptor, &file) == 0 && file.st_size >= done)
        fprintf(stderr, " (%.0f%%)", 100 * (double)done / (double)file.st_size);
}

static void release(void *context)
{
    struct reading *reading = context;
    jc_arena_release(&reading->scratch);
}

static void replay_job(struct jc_arena *scratch, void *context)
{
    struct reading *reading = context;
    struct jc_past_job job;
    reading->ended = !jc_past_next(reading->past, scratch, &job);
    if (!reading->ended)
        jc_replay_judge(reading->replay, scratch, &job);
}

static void replay_jobs(struct jc_arena *arena, void *context)
{
    struct reading *reading = context;
    while (!reading->ended) {
        jc_arena_release(&reading->scratch);
        jc_arena_init(&reading->scratch, reading->buffer, sizeof reading->buffer);
        if (!jc_try(&reading->scratch, replay_job, reading))
            jc_fail(arena, JC_NOWHERE, "%s", reading->scratch.error.message);
        if (reading->shows_progress && !reading->ended &&
            reading->replay->jobs % JOBS_BETWEEN_PROGRESS == 0)
            show_progress(reading);
    }
}

static void replay_file(struct jc_arena *arena, struct jc_replay *replay, const char *path)
{
    struct reading *reading = JC_NEW(arena, struct reading);
    reading->replay = replay;
    reading->shows_progress = isatty(STDERR_FILENO);
    jc_arena_defer(arena, release, reading);
    reading->descriptor = jc_equal(path, "-") ? STDIN_FILENO : jc_open_file(arena, path);
    reading->past = jc_past_open(arena, reading->descriptor, path, replay->policy);
    bool finished = jc_try(arena, replay_jobs, reading);
    clear_progress(reading);
    if (!finished)
        jc_fail_again(arena);
}

/* Today's reservations say nothing of those that past jobs had. */
static const struct jc_policy *load_rules(struct jc_arena *arena, const char *path)
{
    struct jc_policy *policy = jc_policy_copy(arena, jc_policy_load(arena, path, NULL));
    if (!policy->cluster)
        return policy;
    struct jc_cluster *cluster = JC_NEW(arena, struct jc_cluster);
    *cluster = *policy->cluster;
    cluster->records.has_reservations = false;
    cluster->records.reservation_count = 0;
    policy->cluster = cluster;
    return policy;
}

static enum jc_exit run(struct jc_arena *arena, const struct jc_verb_arguments *arguments)
{
    const char *format = jc_argument(arguments, OPTION_FORMAT);
    const char *old = jc_argument(arguments, OPTION_AGAINST);
    const char *rules = jc_find_rules(arena, jc_argument(arguments, OPTION_RULES));
    if (arguments->operands.count != 1)
        return jc_usage_error(arguments->command, "expected one file of sacct's output, or -");
    if (format && !jc_equal(format, "text") && !jc_equal(format, "json"))
        return jc_usage_error(arguments->command, "--format takes text or json");
    if (!rules)
        return jc_usage_error(arguments->command, "found no rule file; name one with --rules");

    const struct jc_policy *policy = load_rules(arena, rules);
    struct jc_replay *replay = jc_replay_start(arena, policy, old ? load_rules(arena, old) : NULL);
    replay_file(arena, replay, arguments->operands.items[0]);
    if (jc_equal(format, "json"))
        jc_replay_print_json(replay);
    else
        jc_replay_print_text(replay);
    return JC_EXIT_OK;
}

const struct jc_verb jc_replay_verb = {
    .name = "replay",
    .synopsis = "[OPTION]... SACCT_OUTPUT",
    .summary = "say what the rules would have done to past jobs",
    .help = "Judge the jobs in sacct's output (- for standard input), and report by rule and\n"
            "by user what would have been refused, warned of, audited or rewritten. A rule\n"
            "that reads something which history lacks is listed as unchecked. Needs no Slurm.\n"
            "\n"
            "Options:\n"
            "  --rules FILE     the rules to try; by default the installed ones\n"
            "  --against OLD    show only what changes from this rule file\n"
            "  --format FORMAT  text (the default) or json\n"
            "\n"
            "Example:\n"
            "  " JC_REPLAY_COMMAND " >past.txt\n"
            "  jobcheck-admin replay --rules new.yaml past.txt\n"
            "\n"
            "Exit status: 0 whatever the rules would have done; 1 if a file is wrong.\n",
    .options =
        {[OPTION_RULES] = "rules=", [OPTION_AGAINST] = "against=", [OPTION_FORMAT] = "format="},
    .run = run,
};
