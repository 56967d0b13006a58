/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/jobcheck/explain.h"

#include <string.h>

#include "cli/jobcheck/arguments.h"
#include "cli/jobcheck/topics.h"
#include "lib/base/nearest.h"
#include "lib/rules/builtin.h"
#include "lib/sbatch/values.h"

enum {
    PAGE_WIDTH = 80
};

void jc_print_folded(const char *text, size_t length, int margin)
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
        jc_print_folded(text, length, 0);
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

enum jc_exit jc_explain_id(struct jc_arena *arena, const struct jc_policy *policy, const char *id)
{
    struct jc_topics topics = jc_all_topics(arena, policy);
    struct jc_nearest nearest = {.typed = id};
    JC_EACH (topic, topics.items, topics.count) {
        if (jc_equal(topic->id, id)) {
            print_lines(jc_format(arena, "%s: %s\n\n%s", id, topic->summary, topic->explanation));
            printf("\n%s\n", standing_of(arena, topic));
            if (policy && topic->rule && policy->help)
                printf("\nHelp: %s\n", policy->help);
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
