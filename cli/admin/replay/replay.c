/* SPDX-License-Identifier: GPL-2.0-or-later */
/* jobcheck-admin replay: says what a rule file would have done to the jobs in a journal or
 * in sacct's output. */
#include "cli/admin/replay/replay.h"

#include <inttypes.h>
#include <stdio.h>

#include "cli/admin/verb.h"
#include "cli/common/paths.h"
#include "lib/cluster/file.h"
#include "lib/policy/load.h"

enum {
    OPTION_RULES,
    OPTION_AGAINST,
    OPTION_CLUSTER,
    OPTION_FORMAT
};

static void replay_job(void *context, struct jc_arena *scratch, struct jc_past_job *job,
                       const struct jc_recorded *recorded)
{
    struct jc_replay *replay = context;
    if (recorded && !recorded->entry.replayable)
        replay->not_replayable++;
    else
        jc_replay_judge(replay, scratch, job, recorded);
}

static const struct jc_policy *load_rules(struct jc_arena *arena, const char *path,
                                          const struct jc_cluster *cluster)
{
    struct jc_policy *policy = jc_policy_copy(arena, jc_policy_load(arena, path, NULL));
    policy->cluster = cluster ? cluster : policy->cluster;
    return policy;
}

static void print_text(struct jc_replay *replay, const struct jc_input *input)
{
    jc_replay_print_text(replay);
    if (!input->has_journal)
        return;
    printf("\nVerdicts that differ from the journal's: %" PRId64 "\n", replay->differing);
    if (replay->not_replayable)
        printf("Lines that cannot be replayed: %" PRId64 "\n", replay->not_replayable);
    jc_print_dropped(replay->arena, input);
}

static void print_json(struct jc_replay *replay, const struct jc_input *input)
{
    json_t *document = jc_replay_json(replay);
    if (input->has_journal)
        json_object_set_new(document, "journal",
                            json_pack("{sI sI sI sI}", "differing", (json_int_t)replay->differing,
                                      "not_replayable", (json_int_t)replay->not_replayable,
                                      "dropped", (json_int_t)input->dropped, "torn",
                                      (json_int_t)input->torn));
    jc_json_print(document);
}

static enum jc_exit run(struct jc_arena *arena, const struct jc_verb_arguments *arguments)
{
    const char *old = jc_argument(arguments, OPTION_AGAINST);
    const char *cluster_file = jc_argument(arguments, OPTION_CLUSTER);
    const char *rules = jc_find_rules(arena, jc_argument(arguments, OPTION_RULES));
    bool wants_json = false;
    if (!arguments->operands.count)
        return jc_usage_error(arguments->command,
                              "expected a journal, a file of sacct's output, or -");
    if (!jc_format_argument(arguments, OPTION_FORMAT, &wants_json))
        return JC_EXIT_TROUBLE;
    if (!rules)
        return jc_usage_error(arguments->command, "found no rule file; name one with --rules");

    const struct jc_cluster *cluster = cluster_file ? jc_cluster_load(arena, cluster_file) : NULL;
    const struct jc_policy *policy = load_rules(arena, rules, cluster);
    const struct jc_policy *old_policy = old ? load_rules(arena, old, cluster) : NULL;
    struct jc_replay *replay = jc_replay_start(arena, policy, old_policy);
    struct jc_input input = {arguments->command, policy,
                             policy->needs | (old_policy ? old_policy->needs : 0), replay_job,
                             replay};
    jc_input_read(arena, &input, arguments->operands);
    (wants_json ? print_json : print_text)(replay, &input);
    return JC_EXIT_OK;
}

const struct jc_verb jc_replay_verb = {
    .name = "replay",
    .synopsis = "[OPTION]... JOURNAL...|SACCT_OUTPUT",
    .summary = "say what the rules would have done to past jobs",
    .help = "Judge the jobs in the plugin's journal or in sacct's output (- for standard\n"
            "input), and report by rule and by user what would have been refused, warned of,\n"
            "audited or rewritten. A rule that reads something which history lacks is listed\n"
            "as unchecked. Needs no Slurm.\n"
            "\n"
            "Options:\n"
            "  --rules FILE     the rules to try; by default the installed ones\n"
            "  --against OLD    show only what changes from this rule file\n"
            "  --cluster FILE   a cluster file, in place of the one that the rules name\n"
            "  --format FORMAT  text (the default) or json\n"
            "\n"
            "Example:\n"
            "  jobcheck-admin replay --rules new.yaml /var/log/slurm/jobcheck.jsonl\n"
            "  " JC_REPLAY_COMMAND " >past.txt\n"
            "  jobcheck-admin replay --rules new.yaml past.txt\n"
            "\n"
            "Exit status: 0 whatever the rules would have done; 1 if a file is wrong.\n",
    .options = {[OPTION_RULES] = "rules=",
                [OPTION_AGAINST] = "against=",
                [OPTION_CLUSTER] = "cluster=",
                [OPTION_FORMAT] = "format="},
    .run = run,
};
