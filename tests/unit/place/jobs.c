/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tests/unit/place/jobs.h"

#include "lib/policy/load.h"
#include "lib/sbatch/sbatch.h"

const struct jc_policy *site_of(const char *rules)
{
    struct jc_file file = file_of(rules);
    file.path = source_path("tests/data/test.yaml");
    return jc_policy_read(arena, jc_yaml_parse(arena, file));
}

const struct jc_policy *shipped_site(const char *path)
{
    return jc_policy_load(arena, source_path(path), NULL);
}

const struct jc_policy *site_on(const char *version, const char *shape, const char *rules)
{
    const char *path = source_path(jc_format(arena, "tests/data/fit/%s.cluster.yaml", shape));
    struct jc_strings lines = jc_split(arena, jc_read_file(arena, path, 1U << 20U).bytes, "\n");
    JC_EACH (line, lines.items, lines.count)
        if (jc_starts_with(*line, "slurm_version:"))
            *line = jc_format(arena, "slurm_version: %s", version);
    return site_of(
        jc_format(arena, "version: 1\n%scluster:\n  %s\n", rules, jc_join(arena, lines, "\n  ")));
}

static const struct jc_request *job_on(int release, const char *options)
{
    struct jc_invocation call = {.dialect = jc_dialect_make(arena, release, JC_SBATCH, NULL, 0),
                                 .arguments = jc_split(arena, options, " ")};
    jc_strings_add(arena, &call.arguments, "--wrap=true");
    const struct jc_submission *job = jc_sbatch_read(arena, &call);
    return job->problem_count ? NULL : &job->parts[0].request;
}

const struct jc_request *job_of(const char *options)
{
    return job_on(JC_OLDEST_RELEASE, options);
}

const struct jc_request *job_at(const struct jc_policy *site, const char *options)
{
    const char *version = site->cluster ? site->cluster->settings.slurm_version : NULL;
    return version ? job_on(jc_release_parse(version), options) : job_of(options);
}

const struct jc_verdict *verdict_at(const struct jc_policy *site, const char *options)
{
    const struct jc_request *job = job_at(site, options);
    struct jc_facts facts = facts_of(site);
    ck_assert_msg(job, "sbatch refuses %s", options);
    return jc_evaluate(arena, site, &facts, job);
}

bool is_accepted_at(const struct jc_policy *site, const char *options)
{
    return job_at(site, options) && verdict_at(site, options)->accepted;
}

const char *told(const struct jc_verdict *verdict)
{
    struct jc_strings texts = {0};
    JC_EACH (finding, verdict->findings, verdict->finding_count) {
        jc_strings_add(arena, &texts, finding->message);
        if (finding->hint)
            jc_strings_add(arena, &texts, finding->hint);
    }
    return jc_join(arena, texts, " ");
}

struct recording recording_in(const char *path)
{
    struct jc_file file = jc_read_file(arena, source_path(path), 1U << 20U);
    struct jc_strings lines = jc_split(arena, file.bytes, "\n");
    struct recording recording = {
        .version = strrchr(jc_split(arena, lines.items[0], "\t").items[0], ' ') + 1};
    for (size_t i = 1; i < lines.count; i++) {
        struct jc_strings columns = jc_split(arena, lines.items[i], "\t");
        *JC_APPEND(arena, recording.rows, recording.count) =
            (struct recorded){strrchr(lines.items[i], '\t') + 1, jc_equal(columns.items[0], "runs"),
                              columns.items[1]};
    }
    return recording;
}

struct recording pluton_recording(void)
{
    struct recording recording = recording_in("tests/data/pluton-fit.tsv");
    ck_assert_uint_eq(recording.count, 299);
    return recording;
}

static bool is_replaced(const char *option, const char *offer)
{
    const char *name = jc_copy_bytes(arena, option, strcspn(option, "="));
    name = jc_equal(name, "--gpus-per-node") ? "--gres" : name;
    return jc_strings_contain(jc_split(arena, offer, " ="), name);
}

const char *after_taking(const char *options, const char *offer)
{
    struct jc_strings before = jc_split(arena, options, " ");
    struct jc_strings words = jc_split(arena, jc_join(arena, jc_split(arena, offer, "'"), ""), " ");
    struct jc_strings after = {0};
    JC_EACH (option, before.items, before.count)
        if (!is_replaced(*option, offer))
            jc_strings_add(arena, &after, *option);
    JC_EACH (word, words.items, words.count)
        if (strchr(*word, '='))
            jc_strings_add(arena, &after, *word);
    return jc_join(arena, after, " ");
}

struct jc_strings offers_in(const char *hint)
{
    const char *end = strstr(hint, ". ");
    char *text =
        jc_copy_bytes(arena, hint, end ? (size_t)(end - hint) : strlen(hint) - strlen("."));
    static const char *const joints[] = {", ", " or "};
    JC_EACH (joint, joints, JC_COUNT(joints))
        for (char *at = strstr(text, *joint); at; at = strstr(at, *joint))
            memset(at, '\n', strlen(*joint));
    return jc_split(arena, text, "\n");
}

struct jc_placement place_in(const struct jc_cluster *cluster, const struct jc_partition *partition,
                             const struct jc_request *request)
{
    struct jc_facts facts = jc_no_facts;
    facts.cluster = cluster;
    return jc_place(arena, cluster, jc_limits_resolve(arena, &facts, partition, request, false),
                    request, &(struct jc_place_memo){0});
}
