/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/jobcheck/listing.h"

#include <inttypes.h>

#include "cli/common/json.h"
#include "cli/jobcheck/arguments.h"
#include "cli/jobcheck/choices.h"
#include "cli/jobcheck/explain.h"
#include "cli/jobcheck/topics.h"
#include "lib/base/units.h"

const struct jc_format jc_markdown_format = {.name = "markdown"};

enum section_id {
    LIMITS,
    REWRITES,
    ADVICE,
    PARTITIONS,
    COMBINATIONS,
    ACCOUNT_LIMITS,
    SECTION_COUNT
};

struct section {
    const char *key;      /* in JSON */
    const char *title;    /* on the page */
    const char *column;   /* of the names, on the page */
    const char *lead;     /* in text */
    const char *if_empty; /* in text; may be NULL */
    struct row {
        const char *name;
        const char *text;
    } * rows;
    size_t count;
};

static void add_row(struct jc_arena *arena, struct section *section, const char *name,
                    const char *text)
{
    *JC_APPEND(arena, section->rows, section->count) =
        (struct row){jc_printable(arena, name), jc_printable(arena, text)};
}

static void add_rules(struct jc_arena *arena, const struct jc_policy *policy,
                      struct section *sections)
{
    struct jc_topics topics = jc_all_topics(arena, policy);
    JC_EACH (topic, topics.items, topics.count) {
        if (!topic->rule || topic->off || topic->has_ended || topic->rule->mode == JC_MODE_AUDIT)
            continue;
        enum section_id id = topic->level == JC_NOTE ? REWRITES : LIMITS;
        add_row(arena, &sections[jc_equal(topic->source, "advice") ? ADVICE : id], topic->id,
                topic->summary);
    }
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

static void add_cluster(struct jc_arena *arena, const struct jc_facts *facts,
                        struct section *sections)
{
    struct jc_choices choices = jc_list_choices(arena, facts);
    struct section *combinations = &sections[COMBINATIONS];
    JC_EACH (partition, facts->cluster->partitions, facts->cluster->partition_count)
        if (!partition->hidden)
            add_row(arena, &sections[PARTITIONS], partition->name,
                    describe_partition(arena, partition));
    JC_EACH (entry, choices.combinations.items, choices.combinations.count)
        add_row(arena, combinations, entry->name, jc_join(arena, entry->words, ", "));
    JC_EACH (entry, choices.limits.items, choices.limits.count)
        add_row(arena, &sections[ACCOUNT_LIMITS], entry->name, jc_join(arena, entry->words, ", "));
    if (!facts->user.knows_associations)
        return;
    combinations->lead = jc_format(arena, "\nAccounts, QOS and partitions that %s can combine:",
                                   jc_printable(arena, facts->user.name));
    combinations->if_empty = jc_format(arena, "%s none", combinations->lead);
}

static void print_text(const struct section *sections, const char *help)
{
    JC_EACH (section, sections, SECTION_COUNT) {
        int width = 0;
        JC_EACH (row, section->rows, section->count)
            width = (int)jc_max(width, (int64_t)strlen(row->name));
        if (section->count || section->if_empty)
            puts(section->count ? section->lead : section->if_empty);
        JC_EACH (row, section->rows, section->count)
            jc_print_folded(row->text, strlen(row->text), printf("  %-*s  ", width, row->name));
    }
    if (help)
        printf("\nHelp: %s\n", help);
}

/* Escapes whatever Markdown could take for markup, a link, HTML or the end of a cell. */
static void print_as_markdown(const char *before, const char *text)
{
    fputs(before, stdout);
    for (; *text; text++)
        printf("%s%c", strchr("\\`*_[]<>|&~$", *text) ? "\\" : "", *text);
}

static void print_page(const struct section *sections, const char *help)
{
    puts("# Rules for jobs\n\nTo check a script before you submit it, run `jobcheck SCRIPT`.");
    JC_EACH (section, sections, SECTION_COUNT) {
        if (section->count)
            printf("\n## %s\n\n| %s | Description |\n|---|---|\n", section->title, section->column);
        JC_EACH (row, section->rows, section->count) {
            print_as_markdown("| ", row->name);
            print_as_markdown(" | ", row->text);
            puts(" |");
        }
    }
    if (help) {
        print_as_markdown("\nHelp: ", help);
        putchar('\n');
    }
}

static void print_json(struct jc_arena *arena, const struct section *sections,
                       const struct jc_policy *policy)
{
    jc_json_use(arena);
    json_t *document = json_pack("{s:i, s:s, s:o}", "version", 1, "fingerprint",
                                 jc_format(arena, "%08" PRIx32, policy->fingerprint), "help",
                                 jc_json_text(policy->help));
    JC_EACH (section, sections, SECTION_COUNT) {
        json_t *rows = json_array();
        JC_EACH (row, section->rows, section->count)
            json_array_append_new(rows, json_pack("{s:s, s:s}",
                                                  section < &sections[PARTITIONS] ? "id" : "name",
                                                  row->name, "description", row->text));
        json_object_set_new(document, section->key, rows);
    }
    jc_json_print(document);
}

enum jc_exit jc_list_rules(struct jc_arena *arena, const struct jc_policy *policy,
                           const struct jc_facts *facts, const struct jc_format *format)
{
    if (!policy)
        return jc_usage_error(JC_COMMAND,
                              "found no site rules; name them with --rules or $JOBCHECK_RULES");
    struct section sections[] = {
        [LIMITS] = {"checks", "Limits", "Rule", "Limits:", "This site's rules refuse no job."},
        [REWRITES] = {"rewrites", "Changes made to a job", "Rule", "\nChanges made to a job:"},
        [ADVICE] = {"advice", "Advice", "Advice", "\nAdvice that this site gives:"},
        [PARTITIONS] = {"partitions", "Partitions", "Partition", "\nPartitions:"},
        [COMBINATIONS] =
            {"combinations", "Where each QOS can be used", "Option",
             "\nQOS, of which your accounts may have only some, and their partitions:"},
        [ACCOUNT_LIMITS] = {"account_limits", "Limits of each QOS", "QOS",
                            "\nTheir limits. Where two set the same one, a partition's QOS comes "
                            "first, then\nthe job's, then the account. --show gives those that "
                            "hold for one job."},
    };
    /* The page is for every user, so it leaves out the accounts of whoever makes it. */
    struct jc_facts shown = *facts;
    if (format == &jc_markdown_format)
        shown.user = jc_no_facts.user;
    add_rules(arena, policy, sections);
    if (shown.cluster)
        add_cluster(arena, &shown, sections);

    if (format == &jc_json_format)
        print_json(arena, sections, policy);
    else
        (format == &jc_markdown_format ? print_page : print_text)(sections, policy->help);
    return JC_EXIT_OK;
}
