/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/admin/test/judge.h"

#include <string.h>

#include "lib/advice/shell.h"
#include "lib/base/nearest.h"
#include "lib/base/yaml_read.h"
#include "lib/judge/stored.h"
#include "lib/judge/submission.h"

static const struct client {
    const char *name;
    enum jc_client client;
} clients[] = {{"sbatch", JC_SBATCH}, {"salloc", JC_SALLOC}, {"srun", JC_SRUN}};

static struct jc_shell_command split_command(struct jc_arena *arena, const struct jc_yaml *node)
{
    const char *text = jc_format(arena, "#!/bin/sh\n%s\n", jc_yaml_text(arena, node));
    struct jc_shell shell = jc_shell_scan(arena, &(struct jc_file){"-", text, strlen(text)});
    if (shell.scanned && !shell.command_count)
        return (struct jc_shell_command){0};
    if (shell.command_count != 1 || shell.commands->outputs.count)
        jc_fail(arena, node->at,
                "a shell would not read this as one command; quote any value that holds one of "
                "| & ; ( ) < >");
    return shell.commands[0];
}

static enum jc_client client_named(struct jc_arena *arena, struct jc_position at, const char *name)
{
    struct jc_strings names = {0};
    JC_EACH (client, clients, JC_COUNT(clients)) {
        if (jc_equal(client->name, name))
            return client->client;
        jc_strings_add(arena, &names, client->name);
    }
    jc_fail_unknown(arena, at, "command", name, names);
}

static int release_of(const struct jc_cluster *cluster)
{
    return jc_release_or_newest(cluster ? cluster->settings.slurm_version : NULL);
}

static const struct jc_submission *read_command(struct jc_arena *arena,
                                                const struct jc_policy *policy,
                                                const struct jc_case *test,
                                                const struct jc_yaml *node)
{
    struct jc_shell_command command = split_command(arena, node);
    struct jc_strings environment = {0};
    JC_EACH (word, command.assignments.items, command.assignments.count)
        jc_strings_add(arena, &environment, word->text);
    jc_strings_add(arena, &environment, NULL);

    struct jc_invocation call = {.environment = environment.items,
                                 .directory = jc_format(arena, "/home/%s", test->facts.user.name),
                                 .now = test->facts.now};
    enum jc_client client = JC_SBATCH;
    JC_EACH (word, command.words.items, command.words.count) {
        if (word == command.words.items && word->text[0] != '-')
            client = client_named(arena, node->at, word->text);
        else
            jc_strings_add(arena, &call.arguments, word->text);
    }
    call.dialect = jc_dialect_make(arena, release_of(policy->cluster), client, policy->options,
                                   policy->option_count);

    const struct jc_submission *submission = jc_sbatch_read(arena, &call);
    const struct jc_finding *problem = submission->problems;
    if (submission->problem_count && jc_equal(problem->id, "stray-word"))
        jc_fail(arena, node->at, "%s A case takes options only, with no script.", problem->message);
    if (submission->problem_count)
        jc_fail(arena, node->at, "Slurm refuses this before any rule sees it: %s",
                problem->message);
    return submission;
}

static void add_part(struct jc_arena *arena, struct jc_verdict *whole,
                     const struct jc_verdict *part)
{
    JC_EACH (finding, part->findings, part->finding_count)
        *JC_APPEND(arena, whole->findings, whole->finding_count) = *finding;
    JC_EACH (edit, part->edits, part->edit_count)
        *JC_APPEND(arena, whole->edits, whole->edit_count) = *edit;
    JC_EACH (id, part->unchecked.items, part->unchecked.count)
        jc_strings_add(arena, &whole->unchecked, *id);
}

static struct jc_verdict judge_job(struct jc_arena *arena, const struct jc_judge *judge,
                                   const struct jc_case *test)
{
    const struct jc_submission *submission =
        read_command(arena, judge->policy, test, test->command);
    struct jc_request *parts = JC_NEW_ARRAY(arena, struct jc_request, submission->part_count);
    for (size_t i = 0; i < submission->part_count; i++) {
        parts[i] = submission->parts[i].request;
        parts[i].submit_host = test->submit_host;
    }
    struct jc_judge with_script = *judge;
    with_script.facts.script = submission->wrap;
    const struct jc_verdict *verdicts =
        jc_judge_submission(arena, &with_script, parts, submission->part_count);
    if (!verdicts)
        jc_fail_again(arena);
    struct jc_verdict whole = {verdicts->accepted, .request = verdicts->request,
                               .capped = verdicts->capped};
    JC_EACH (verdict, verdicts, submission->part_count)
        add_part(arena, &whole, verdict);
    return whole;
}

/* What sbatch fills in or derives by itself, such as the job's name, is no part of the change. */
static struct jc_update update_of(const struct jc_part *typed)
{
    jc_fields counts = JC_NODE_FIELDS | JC_BIT(NTASKS) | JC_BIT(CPUS_PER_TASK) | JC_BIT(MINCPUS) |
                       JC_BIT(TOTAL_CPUS);
    struct jc_update update = {.values = typed->request};
    for (enum jc_field field = 0; field < JC_FIELD_COUNT; field++) {
        const struct jc_use *use = typed->set_by[field];
        enum jc_field own = field == JC_FIELD_MAX_NODES ? JC_FIELD_MIN_NODES : field;
        if (use && (!(counts & JC_FIELD_BIT(field)) || use->option->field == own))
            update.named |= JC_FIELD_BIT(field);
    }
    return update;
}

struct jc_verdict jc_case_judge(struct jc_arena *arena, const struct jc_policy *policy,
                                const struct jc_case *test)
{
    struct jc_judge judge = {policy, test->facts};
    struct jc_verdict job = judge_job(arena, &judge, test);
    if (!test->update || job.unchecked.count)
        return job;
    if (!job.accepted)
        jc_fail(arena, test->command->at, "the job is refused, so there is none to update: %s",
                jc_case_findings(arena, &job));
    struct jc_request stored = jc_stored_job(arena, &judge.facts, &job.request);
    struct jc_update update = update_of(read_command(arena, policy, test, test->update)->parts);
    /* As in the controller, a missing fact is an error. What is then left unchecked is whether the
     * user once gave a field, where the stored job does not show that. */
    judge.facts.live = true;
    const struct jc_verdict *verdict = jc_judge_update(arena, &judge, &stored, &update);
    if (!verdict)
        jc_fail_again(arena);
    job = *verdict;
    job.unchecked.count = 0;
    return job;
}

const char *jc_case_findings(struct jc_arena *arena, const struct jc_verdict *verdict)
{
    struct jc_strings said = {0};
    JC_EACH (finding, verdict->findings, verdict->finding_count) {
        jc_strings_add(arena, &said, jc_format(arena, "[%s] %s", finding->id, finding->message));
        if (finding->hint)
            jc_strings_add(arena, &said, finding->hint);
    }
    return said.count ? jc_join(arena, said, " ") : "nothing";
}
