/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/jobcheck/explain.h"

#include <string.h>

#include "cli/jobcheck/arguments.h"
#include "cli/jobcheck/choices.h"
#include "cli/jobcheck/topics.h"
#include "lib/base/nearest.h"
#include "lib/base/units.h"
#include "lib/rules/builtin.h"
#include "lib/sbatch/values.h"

enum {
    PAGE_WIDTH = 80
};

enum section {
    LIMITS,
    REWRITES,
    ADVICE,
    UNLISTED
};

/* Prints one line of text, folded at spaces, with the cursor at column `margin` to start with. */
static void print_folded(const char *text, size_t length, int margin)
{
    size_t room = (size_t)jc_max(PAGE_WIDTH - margin, PAGE_WIDTH / 2);
    while (length > room) {
        const char *space = memrchr(text, ' ', room + 1);
        space = space ? space : memchr(text, ' ', length);
        if (!space)
            break;
        printf("%.*s\n%*s", (int)(space - text), text, margin, "");
        length -= (size_t)(space + 1 - text);
        text = space + 1;
    }
    printf("%.*s\n", (int)length, text);
}

static void print_lines(const char *text)
{
    while (*text) {
        size_t length = strcspn(text, "\n");
        print_folded(text, length, 0);
        text += length + (text[length] == '\n');
    }
}

static const char *standing_of(struct jc_arena *arena, const struct jc_topic *topic)
{
    if (topic->off)
        return "Advice that this site has not turned on.";
    if (jc_equal(topic->source, "advice"))
        return jc_format(arena,
                         "Advice, which refuses no job. To silence it in a script:\n"
                         "# jobcheck disable=%s",
                         topic->id);
    if (topic->rule)
        return jc_format(arena, "A rule of this site, at %s:%d",
                         jc_printable(arena, topic->rule->at.file), topic->rule->at.line);
    if (jc_builtin_named(topic->id))
        return "A built-in rule. No rule of this site has that id.";
    return jc_equal(topic->source, "sbatch") ? "sbatch itself refuses such a job."
                                             : "A finding of jobcheck's own.";
}

static void print_help(struct jc_arena *arena, const struct jc_policy *policy)
{
    if (policy->help)
        printf("\nHelp: %s\n", jc_printable(arena, policy->help));
}

enum jc_exit jc_explain_id(struct jc_arena *arena, const struct jc_policy *policy, const char *id)
{
    struct jc_topics topics = jc_all_topics(arena, policy);
    struct jc_nearest nearest = {.typed = id};
    JC_EACH (topic, topics.items, topics.count) {
        if (jc_equal(topic->id, id)) {
            print_lines(jc_format(arena, "%s: %s\n\n%s", id, topic->summary, topic->explanation));
            printf("\n%s\n", standing_of(arena, topic));
            if (policy && topic->rule)
                print_help(arena, policy);
            return JC_EXIT_OK;
        }
        jc_nearest_offer(&nearest, topic->id);
    }
    /* What squeue shows of a job that max-running holds back. */
    if (jc_sbatch_is_one_of(id, "licenses (licenses) licences") ||
        jc_starts_with(id, JC_POOL_PREFIX))
        return jc_explain_id(
            arena, policy, policy && policy->running_cap ? policy->running_cap->id : "max-running");
    return jc_usage_unknown(JC_COMMAND, "id", id, nearest.best);
}

static void print_entry(const char *name, int width, const char *text)
{
    print_folded(text, strlen(text), printf("  %-*s  ", width, name));
}

static enum section section_of(const struct jc_topic *topic)
{
    if (!topic->rule || topic->off || topic->rule->mode == JC_MODE_AUDIT)
        return UNLISTED;
    if (jc_equal(topic->source, "advice"))
        return ADVICE;
    return topic->level == JC_NOTE ? REWRITES : LIMITS;
}

static void print_rules(struct jc_topics topics, enum section section, const char *heading)
{
    int width = 0;
    JC_EACH (topic, topics.items, topics.count)
        if (section_of(topic) == section)
            width = (int)jc_max(width, (int64_t)strlen(topic->id));
    if (width)
        puts(heading);
    else if (section == LIMITS)
        puts("This site's rules refuse no job.");
    JC_EACH (topic, topics.items, topics.count)
        if (section_of(topic) == section)
            print_entry(topic->id, width, topic->summary);
}

static const char *describe_partition(struct jc_arena *arena, const struct jc_partition *partition)
{
    int64_t cpus = 0;
    int64_t memory = 0;
    int64_t gpus = 0;
    JC_EACH (kind, partition->kinds, partition->kind_count) {
        const struct jc_hardware *node = &(*kind)->hardware;
        int64_t own = 0;
        JC_EACH (gres, node->gres.items, node->gres.count)
            own = jc_add(own, jc_equal(gres->name, "gpu") ? gres->count : 0);
        cpus = jc_max(cpus, jc_min(node->cpus - node->reserved_cpus, partition->max_cpus_per_node));
        memory = jc_max(memory, node->memory - node->reserved_memory);
        gpus = jc_max(gpus, own);
    }
    struct jc_strings sizes = {0};
    jc_strings_add(arena, &sizes, jc_counted(arena, cpus, "CPU"));
    jc_strings_add(arena, &sizes, jc_describe_size(arena, memory));
    if (gpus)
        jc_strings_add(arena, &sizes, jc_counted(arena, gpus, "GPU"));

    struct jc_buffer text = {.arena = arena};
    jc_buffer_format(&text, "%s with up to %s.", jc_counted(arena, partition->node_count, "node"),
                     jc_join_words(arena, sizes, "and"));
    if (partition->max_nodes != JC_UNLIMITED)
        jc_buffer_format(&text, " At most %s a job.",
                         jc_counted(arena, partition->max_nodes, "node"));
    if (partition->max_time != JC_UNLIMITED)
        jc_buffer_format(&text, " At most %s.", jc_describe_time(arena, partition->max_time));
    jc_buffer_add(&text, partition->needs_reservation ? " Needs a reservation." : "");
    jc_buffer_add(&text, partition->is_default ? " The default." : "");
    jc_buffer_add(&text, partition->closed ? " Closed to new jobs." : "");
    return jc_buffer_text(&text);
}

static void print_partitions(struct jc_arena *arena, const struct jc_cluster *cluster)
{
    int width = 0;
    JC_EACH (partition, cluster->partitions, cluster->partition_count)
        if (!partition->hidden)
            width = (int)jc_max(width, (int64_t)strlen(partition->name));
    if (width)
        puts("\nPartitions:");
    JC_EACH (partition, cluster->partitions, cluster->partition_count)
        if (!partition->hidden)
            print_entry(jc_printable(arena, partition->name), width,
                        describe_partition(arena, partition));
}

static void print_entries(struct jc_arena *arena, struct jc_entries entries)
{
    int width = 0;
    JC_EACH (entry, entries.items, entries.count)
        width = (int)jc_max(width, (int64_t)strlen(entry->name));
    JC_EACH (entry, entries.items, entries.count)
        print_entry(jc_printable(arena, entry->name), width,
                    jc_printable(arena, jc_join(arena, entry->words, ", ")));
}

static void print_choices(struct jc_arena *arena, const struct jc_facts *facts)
{
    struct jc_choices choices = jc_list_choices(arena, facts);
    if (facts->user.knows_associations)
        printf("\nAccounts, QOS and partitions that %s can combine:%s\n",
               jc_printable(arena, facts->user.name), choices.combinations.count ? "" : " none");
    else if (choices.combinations.count)
        puts("\nQOS, of which your accounts may have only some, and their partitions:");
    print_entries(arena, choices.combinations);
    if (choices.limits.count)
        puts("\nTheir limits. Where two set the same one, a partition's QOS comes first, then\nthe "
             "job's, then the account. --show gives those that hold for one job.");
    print_entries(arena, choices.limits);
}

enum jc_exit jc_list_rules(struct jc_arena *arena, const struct jc_policy *policy,
                           const struct jc_facts *facts)
{
    if (!policy)
        return jc_usage_error(JC_COMMAND,
                              "found no site rules; name them with --rules or $JOBCHECK_RULES");
    struct jc_topics topics = jc_all_topics(arena, policy);
    print_rules(topics, LIMITS, "Limits:");
    print_rules(topics, REWRITES, "\nChanges made to a job:");
    print_rules(topics, ADVICE, "\nAdvice that this site gives:");
    if (facts->cluster) {
        print_partitions(arena, facts->cluster);
        print_choices(arena, facts);
    }
    print_help(arena, policy);
    return JC_EXIT_OK;
}
