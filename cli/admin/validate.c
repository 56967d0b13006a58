/* jobcheck-admin validate: loads a rule file as the plugin would, and warns of idle rules. */
#include <stdio.h>

#include "cli/admin/verb.h"
#include "cli/common/report.h"
#include "lib/policy/load.h"
#include "lib/rules/builtin.h"

/* Where no speed is known, to end a sentence: "" for everywhere, and NULL for nowhere. */
static const char *without_network(struct jc_arena *arena, const struct jc_policy *policy)
{
    const struct jc_cluster *cluster = policy->cluster;
    if (!cluster)
        return policy->network_count ? NULL : "";
    struct jc_strings names = {0};
    JC_EACH (partition, cluster->partitions, cluster->partition_count) {
        if (!jc_policy_network(policy, partition))
            jc_strings_add(arena, &names, partition->name);
    }
    if (!names.count)
        return NULL;
    if (names.count == cluster->partition_count)
        return "";
    return jc_format(arena, " in %s", jc_join_words(arena, names, "and"));
}

static void warn_of_unknown_network(struct jc_arena *arena, const char *command,
                                    const struct jc_policy *policy)
{
    const char *where = without_network(arena, policy);
    JC_EACH (rule, policy->rewrites, policy->rewrite_count) {
        if (!where || !jc_equal(rule->builtin, jc_fewest_nodes.name))
            continue;
        const char *message = jc_format(
            arena, "%s does nothing%s, because no network speed is known; give one, as in '%s'",
            rule->id, where, *where ? "network: {PARTITION: 1Gbit}" : "network: 1Gbit");
        jc_print_error(command, JC_SEVERITY_WARNING,
                       &(struct jc_error){.at = rule->at, .message = message});
    }
}

static enum jc_exit run(struct jc_arena *arena, const struct jc_arguments *arguments)
{
    if (arguments->operands.count != 1)
        return jc_usage_error(arguments->command, "expected one rule file");
    const char *path = arguments->operands.items[0];
    const struct jc_policy *policy = jc_policy_load(arena, path, NULL);
    warn_of_unknown_network(arena, arguments->command, policy);
    printf("%s: valid, with %s and %s\n", jc_printable(arena, path),
           jc_counted(arena, (int64_t)policy->rewrite_count, "rewrite"),
           jc_counted(arena, (int64_t)policy->check_count, "check"));
    return JC_EXIT_OK;
}

const struct jc_verb jc_validate_verb = {
    .name = "validate",
    .synopsis = "FILE",
    .summary = "load a rule file as the plugin would",
    .help = "Load a rule file, and the files that it names, as the plugin would. A mistake is\n"
            "shown with its file, line, column and cause. Needs no Slurm.\n"
            "\n"
            "Example:\n"
            "  jobcheck-admin validate new.yaml && mv new.yaml /etc/slurm/jobcheck.yaml\n"
            "\n"
            "Exit status: 0 if the file loads, even with warnings; 1 if it does not.\n",
    .run = run,
};
