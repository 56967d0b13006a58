/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The fields of `job` that are lists and tables. A text that Slurm will refuse reads as empty. */
#include <string.h>

#include "lib/judge/scope.h"
#include "lib/syntax/features.h"
#include "lib/syntax/licenses.h"

static const struct jc_type counts_type = {.kind = JC_KIND_TABLE, .item = &jc_number_type};
static const struct jc_type options_type = {.kind = JC_KIND_TABLE, .item = &jc_text_type};
static const struct jc_value zero = {.number = 0};
static const struct jc_value no_text = {.text = ""};

static struct jc_table *new_table(struct jc_arena *arena, const struct jc_value *otherwise)
{
    struct jc_table *table = JC_NEW(arena, struct jc_table);
    table->otherwise = otherwise;
    return table;
}

struct jc_gres_list jc_all_gres(struct jc_arena *arena, const struct jc_request *job)
{
    const char *const texts[] = {job->gres, job->gres_per_job, job->gres_per_socket,
                                 job->gres_per_task};
    struct jc_gres_list all = {0};
    JC_EACH (text, texts, JC_COUNT(texts)) {
        struct jc_gres_list list = {0};
        if (jc_gres_parse(arena, *text, &list))
            continue;
        JC_EACH (gres, list.items, list.count)
            *JC_APPEND(arena, all.items, all.count) = *gres;
    }
    return all;
}

static struct jc_strings gpu_types_of(struct jc_eval_ctx *eval)
{
    struct jc_gres_list all = jc_all_gres(eval->arena, eval->job);
    struct jc_strings types = {0};
    JC_EACH (gres, all.items, all.count) {
        if (jc_equal(gres->name, "gpu") && gres->type)
            jc_strings_add_once(eval->arena, &types, gres->type);
    }
    return types;
}

static struct jc_value gpu_types(void *context, const void *record, const struct jc_member *member)
{
    (void)member;
    struct jc_eval_ctx *eval = jc_eval_of(context, record);
    return jc_texts(eval->arena, gpu_types_of(eval));
}

/* What is asked for per job, socket or task is counted on the placement's fullest node. */
static struct jc_value resources(void *context, const void *record, const struct jc_member *member)
{
    (void)member;
    struct jc_eval_ctx *eval = jc_eval_of(context, record);
    const struct jc_request *job = eval->job;
    struct jc_gres_list all = jc_all_gres(eval->arena, job);
    struct jc_table *table = new_table(eval->arena, &zero);
    int64_t gpus = jc_gres_count(all, "gpu", NULL);
    int64_t placed = gpus;
    if (job->gres_per_job || job->gres_per_socket || job->gres_per_task)
        placed = jc_eval_shape(eval).gpus_per_node;
    if (placed == JC_UNSET)
        return jc_unknown(JC_CLUSTER_FACT);
    JC_EACH (gres, all.items, all.count) {
        bool is_gpu = jc_equal(gres->name, "gpu");
        int64_t typed = jc_gres_count(all, gres->name, gres->type);
        jc_table_put(eval->arena, table, gres->name,
                     jc_whole(is_gpu ? placed : jc_gres_count(all, gres->name, NULL)));
        if (gres->type)
            jc_table_put(eval->arena, table,
                         jc_format(eval->arena, "%s:%s", gres->name, gres->type),
                         jc_whole(is_gpu ? jc_divide_up(jc_multiply(typed, placed), jc_max(gpus, 1))
                                         : typed));
    }
    return (struct jc_value){.table = table};
}

static struct jc_value license_counts(void *context, const void *record,
                                      const struct jc_member *member)
{
    (void)member;
    struct jc_eval_ctx *eval = jc_eval_of(context, record);
    struct jc_table *table = new_table(eval->arena, &zero);
    struct jc_license_list list = {0};
    if (!jc_licenses_parse(eval->arena, eval->job->licenses, &list)) {
        JC_EACH (license, list.items, list.count)
            jc_table_put(eval->arena, table, license->name, jc_whole(license->count));
    }
    return (struct jc_value){.table = table};
}

static void add_features(struct jc_arena *arena, const struct jc_features *term,
                         struct jc_strings *names)
{
    if (term->name)
        jc_strings_add_once(arena, names, term->name);
    JC_EACH (inner, term->terms, term->term_count)
        add_features(arena, inner, names);
}

static struct jc_value features(void *context, const void *record, const struct jc_member *member)
{
    (void)member;
    struct jc_eval_ctx *eval = jc_eval_of(context, record);
    struct jc_features expression;
    struct jc_strings names = {0};
    if (!jc_features_parse(eval->arena, eval->job->constraint, &expression))
        add_features(eval->arena, &expression, &names);
    return jc_texts(eval->arena, names);
}

static struct jc_value options(void *context, const void *record, const struct jc_member *member)
{
    (void)member;
    struct jc_eval_ctx *eval = jc_eval_of(context, record);
    struct jc_table *table = new_table(eval->arena, &no_text);
    struct jc_strings lines = jc_split(eval->arena, eval->job->site_options, "\n");
    JC_EACH (line, lines.items, lines.count) {
        size_t length = strcspn(*line, "=");
        jc_table_put(eval->arena, table, jc_copy_bytes(eval->arena, *line, length),
                     jc_text(*line + length + ((*line)[length] == '=')));
    }
    return (struct jc_value){.table = table};
}

static struct jc_value partitions(void *context, const void *record, const struct jc_member *member)
{
    (void)member;
    struct jc_eval_ctx *eval = jc_eval_of(context, record);
    struct jc_strings names = {0};
    JC_EACH (destination, eval->destinations, eval->destination_count) {
        if (!destination->name)
            return jc_unknown(JC_CLUSTER_FACT);
        jc_strings_add(eval->arena, &names, destination->name);
    }
    return jc_texts(eval->arena, names);
}

static struct jc_value arguments(void *context, const void *record, const struct jc_member *member)
{
    (void)member;
    const struct jc_eval_ctx *eval = jc_eval_of(context, record);
    return eval->facts->knows_arguments ? jc_texts(eval->arena, eval->facts->arguments)
                                        : jc_unknown("the script's arguments");
}

const struct jc_member jc_job_collections[] = {
    {"args", &jc_texts_type, arguments, .reads = {0}},
    {"partitions", &jc_texts_type, partitions, JC_READS_PARTITION, .names = "partition"},
    {"gpu_types", &jc_texts_type, gpu_types, .reads.fields = JC_GRES_FIELDS, .names = "GPU type"},
    {"resources", &counts_type, resources, {JC_SHAPE_FIELDS, .recorded = JC_SIZE_FIELDS}},
    {"license_counts", &counts_type, license_counts, .reads.fields = JC_BIT(LICENSES)},
    {"features", &jc_texts_type, features, .reads.fields = JC_BIT(CONSTRAINT), .names = "feature"},
    {"options", &options_type, options, .reads.fields = JC_BIT(SITE_OPTIONS)},
    {0},
};
