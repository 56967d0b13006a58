/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Advice on a job's options that a site turns on. */
#include "lib/advice/advisor.h"

enum {
    DEFAULT_LONG_JOB = 24 * 60
};

static bool may_have_threads(const struct jc_cluster *cluster)
{
    for (size_t i = 0; cluster && i < cluster->kind_count; i++) {
        const struct jc_hardware *node = &cluster->kinds[i].hardware;
        int64_t cores =
            node->topology.cores ? node->topology.cores : node->sockets * node->cores_per_socket;
        if (node->cpus > cores)
            return true;
    }
    return !cluster;
}

static void check_timing(struct jc_advice_ctx *ctx)
{
    struct jc_arena *arena = ctx->arena;
    const struct jc_request *request = ctx->request;
    struct jc_strings sharers = {0};
    struct jc_strings options = {0};
    if (!jc_equal(request->sharing, "exclusive")) {
        jc_strings_add(arena, &sharers, "other jobs may share its node");
        jc_strings_add(arena, &options, "--exclusive");
    }
    if (request->threads_per_core != 1 && may_have_threads(ctx->job->cluster)) {
        jc_strings_add(arena, &sharers, "two of its CPUs may be one core");
        jc_strings_add(arena, &options, "--hint=nomultithread");
    }
    if (options.count)
        jc_advice_give(
            ctx, (struct jc_finding){
                     .message = jc_format(arena, "This job's timings will vary: %s.",
                                          jc_join_words(arena, sharers, "and")),
                     .hint = jc_format(arena, "Add %s.", jc_join_words(arena, options, "and")),
                 });
}

const struct jc_advisor jc_timing_run = {
    .id = "timing-run",
    .level = JC_WARNING,
    .summary = "A timing run needs a node to itself, and whole cores.",
    .explanation =
        "Other jobs on the node compete for memory bandwidth and caches, and two hardware threads "
        "of one core slow each other. Add --exclusive and --hint=nomultithread.",
    .off_by_default = true,
    .check = check_timing,
};

static const void *load_over(struct jc_arena *arena, const struct jc_yaml *node)
{
    const struct jc_yaml *over = jc_yaml_find(node, "over");
    int64_t *minutes = JC_NEW(arena, int64_t);
    *minutes = over ? jc_yaml_time(arena, over) : DEFAULT_LONG_JOB;
    return minutes;
}

static void check_checkpoint(struct jc_advice_ctx *ctx)
{
    const struct jc_request *request = ctx->request;
    if (request->time <= *(const int64_t *)ctx->settings || request->signal > 0 ||
        request->interactive == 1)
        return;
    jc_advice_give(
        ctx, (struct jc_finding){
                 .message = jc_format(
                     ctx->arena, "The job may run for %s, and gets no warning of its end.",
                     request->time == JC_UNLIMITED ? "ever"
                                                   : jc_describe_time(ctx->arena, request->time)),
                 .hint = "Add --signal=B:USR1@600, and write a checkpoint when that signal comes.",
                 .span = jc_advice_span(ctx, JC_FIELD_TIME),
             });
}

const struct jc_advisor jc_checkpoint_signal = {
    .id = "checkpoint-signal",
    .level = JC_WARNING,
    .summary = "A long job should ask for a signal before its time ends.",
    .explanation = "At its time limit a job is killed, and whatever it has not saved is lost. With "
                   "--signal=B:USR1@600 the script gets SIGUSR1 ten minutes before; trap it and "
                   "write a checkpoint.",
    .whole_script = true,
    .off_by_default = true,
    .keys = "over",
    .load = load_over,
    .check = check_checkpoint,
};
