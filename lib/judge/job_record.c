/* SPDX-License-Identifier: GPL-2.0-or-later */
/* `job.FIELD`, the value that will apply after Slurm's defaults, and `given.FIELD`. */
#include "lib/base/file.h"
#include "lib/judge/scope.h"

#define TASK_FIELDS (JC_BIT(NTASKS) | JC_BIT(NTASKS_PER_NODE) | JC_BIT(NTASKS_PER_GPU))
#define OUTPUT_FIELDS (JC_BIT(OUTPUT) | JC_BIT(WORK_DIR) | JC_BIT(ARRAY) | JC_BIT(INTERACTIVE))
#define CPU_COUNT_FIELDS (TASK_FIELDS | JC_CPU_FIELDS | JC_BIT(MINCPUS) | JC_BIT(TOTAL_CPUS))

/* `index` is the field. What was not given reads as 0, false or "". */
static struct jc_value plain_field(void *context, const void *record,
                                   const struct jc_member *member)
{
    const struct jc_eval_ctx *eval = jc_eval_of(context, record);
    struct jc_field_value value = jc_request_get(eval->job, (enum jc_field)member->index);
    if ((jc_field_table[member->index].groups & JC_PATH) && value.text)
        return jc_text(jc_tidy_path(eval->arena, value.text));
    if (member->type->kind == JC_KIND_TEXT)
        return jc_text(value.text);
    return jc_whole(jc_or_default(value.number, 0));
}

static struct jc_value placed(int64_t number)
{
    return number == JC_UNSET ? jc_unknown(JC_CLUSTER_FACT) : jc_whole(number);
}

/* `index` is the offset in struct jc_shape. */
static struct jc_value shape_field(void *context, const void *record,
                                   const struct jc_member *member)
{
    struct jc_eval_ctx *eval = jc_eval_of(context, record);
    struct jc_shape shape = jc_eval_shape(eval);
    return placed(*(const int64_t *)(const void *)((const char *)&shape + member->index));
}

static struct jc_value job_time(void *context, const void *record, const struct jc_member *member)
{
    (void)member;
    return placed(jc_eval_of(context, record)->here->time);
}

static struct jc_value job_partition(void *context, const void *record,
                                     const struct jc_member *member)
{
    (void)member;
    const char *name = jc_eval_of(context, record)->here->name;
    return name ? jc_text(name) : jc_unknown(JC_CLUSTER_FACT);
}

static struct jc_value job_exclusive(void *context, const void *record,
                                     const struct jc_member *member)
{
    (void)member;
    const struct jc_eval_ctx *eval = jc_eval_of(context, record);
    const struct jc_partition *partition = eval->here->partition;
    return jc_flag(
        jc_equal(eval->job->sharing, "exclusive") ||
        (partition && (partition->exclusive || partition->allocation == JC_ALLOCATE_NODE)));
}

static struct jc_value job_array_size(void *context, const void *record,
                                      const struct jc_member *member)
{
    (void)member;
    return jc_whole(jc_eval_array_size(jc_eval_of(context, record)));
}

/* `index` is the field. Slurm accepts an account or a QOS in upper or lower case, and stores it in
 * lower case. */
static struct jc_value accounted_field(void *context, const void *record,
                                       const struct jc_member *member)
{
    const struct jc_eval_ctx *eval = jc_eval_of(context, record);
    const struct jc_user *user = &eval->facts->user;
    const char *given = jc_request_get(eval->job, (enum jc_field)member->index).text;
    if (member->index == JC_FIELD_QOS)
        jc_eval_expect_one_qos(eval);
    if (given)
        return jc_text(jc_recase(eval->arena, given, true));
    return jc_accounting_default(eval, member->index == JC_FIELD_QOS ? user->default_qos
                                                                     : user->default_account);
}

static bool asks_for_all_memory(const struct jc_request *job)
{
    return job->mem == 0 || job->mem_per_cpu == 0;
}

static struct jc_value job_all_memory(void *context, const void *record,
                                      const struct jc_member *member)
{
    (void)member;
    return jc_flag(asks_for_all_memory(jc_eval_of(context, record)->job));
}

static struct jc_value job_is_update(void *context, const void *record,
                                     const struct jc_member *member)
{
    (void)member;
    return jc_flag(jc_eval_of(context, record)->stored != NULL);
}

static struct jc_value job_part(void *context, const void *record, const struct jc_member *member)
{
    (void)member;
    return jc_whole(jc_eval_of(context, record)->facts->het_part);
}

/* `index` is the field. The defaults follow _batchfilename() in slurmstepd, which opens a relative
 * path from the working directory. */
static struct jc_value job_file(void *context, const void *record, const struct jc_member *member)
{
    const struct jc_eval_ctx *eval = jc_eval_of(context, record);
    const struct jc_request *job = eval->job;
    const char *path = member->index == JC_FIELD_ERROR && job->error ? job->error : job->output;
    if (job->interactive > 0)
        return jc_text(NULL);
    if (!path)
        path = job->array ? "slurm-%A_%a.out" : "slurm-%j.out";
    if (*path != '/' && job->work_dir)
        path = jc_format(eval->arena, "%s/%s", job->work_dir, path);
    return jc_text(jc_tidy_path(eval->arena, path));
}

static struct jc_value job_mail_type(void *context, const void *record,
                                     const struct jc_member *member)
{
    (void)member;
    const struct jc_eval_ctx *eval = jc_eval_of(context, record);
    return jc_texts(eval->arena, jc_split(eval->arena, eval->job->mail_type, ","));
}

static struct jc_value job_group(void *context, const void *record, const struct jc_member *member)
{
    (void)member;
    const char *group = jc_eval_of(context, record)->facts->group;
    return group ? jc_text(group) : jc_unknown("the job's group");
}

static bool has_gpus(struct jc_eval_ctx *eval)
{
    return jc_gres_count(jc_all_gres(eval->arena, eval->asked), "gpu", NULL) > 0;
}

static bool has_gpus_per_node(struct jc_eval_ctx *eval)
{
    struct jc_gres_list list = {0};
    return !jc_gres_parse(eval->arena, eval->asked->gres, &list) &&
           jc_gres_count(list, "gpu", NULL) > 0;
}

static bool is_exclusive(struct jc_eval_ctx *eval)
{
    return jc_equal(eval->asked->sharing, "exclusive");
}

static bool wants_all_memory(struct jc_eval_ctx *eval)
{
    return asks_for_all_memory(eval->asked);
}

#define ACCOUNTED(name, FIELD, what)                                                               \
    {                                                                                              \
        name, &jc_text_type, accounted_field, {JC_BIT(FIELD), JC_NEEDS_ACCOUNTING},                \
            .index = JC_FIELD_##FIELD, .names = (what)                                             \
    }

#define SHAPE(field, type, known_from)                                                             \
    {                                                                                              \
#field, type, shape_field,                                                                 \
            {JC_SHAPE_FIELDS, .recorded = (known_from) },                                          \
             .index = offsetof(struct jc_shape, field)                                             \
    }

/* The fields that are worked out. Each hides a request field of its name. */
static const struct derived {
    struct jc_member member;
    jc_fields given;                         /* the options by which a user asks for it */
    bool (*meant)(struct jc_eval_ctx *eval); /* where those options can say other things too */
} derived_fields[] = {
    {{"time", &jc_time_type, job_time, {JC_BIT(TIME) | JC_PLACE_FIELDS, .recorded = JC_BIT(TIME)}},
     JC_BIT(TIME),
     NULL},
    {{"partition", &jc_text_type, job_partition, JC_READS_PARTITION, .names = "partition"},
     JC_BIT(PARTITION),
     NULL},
    {{"exclusive",
      &jc_flag_type,
      job_exclusive,
      {JC_BIT(SHARING) | JC_PLACE_FIELDS, .recorded = JC_BIT(SHARING)}},
     JC_BIT(SHARING),
     is_exclusive},
    {{"array_size", &jc_number_type, job_array_size, .reads.fields = JC_BIT(ARRAY)},
     JC_BIT(ARRAY),
     NULL},
    {{"all_memory", &jc_flag_type, job_all_memory, .reads.fields = JC_MEMORY_FIELDS},
     JC_MEMORY_FIELDS,
     wants_all_memory},
    {{"is_update", &jc_flag_type, job_is_update, .reads = {0}}, 0, NULL},
    {{"part", &jc_number_type, job_part, .reads = {0}}, 0, NULL},
    {{"group", &jc_text_type, job_group, .reads.needs = JC_NEEDS_GROUP_OF_JOB}, 0, NULL},
    {{"output", &jc_text_type, job_file, {OUTPUT_FIELDS}, JC_FIELD_OUTPUT}, JC_BIT(OUTPUT), NULL},
    {{"error", &jc_text_type, job_file, {OUTPUT_FIELDS | JC_BIT(ERROR)}, JC_FIELD_ERROR},
     JC_BIT(ERROR),
     NULL},
    {{"mail_type", &jc_texts_type, job_mail_type, {JC_BIT(MAIL_TYPE)}}, JC_BIT(MAIL_TYPE), NULL},
    {ACCOUNTED("account", ACCOUNT, "account"), JC_BIT(ACCOUNT), NULL},
    {ACCOUNTED("qos", QOS, "QOS"), JC_BIT(QOS), NULL},
    {SHAPE(nodes, &jc_number_type, JC_RECORDED_SIZE), JC_NODE_FIELDS, NULL},
    {SHAPE(max_nodes, &jc_number_type, JC_BIT(MAX_NODES)), JC_BIT(MAX_NODES), NULL},
    {SHAPE(tasks, &jc_number_type, JC_SIZE_FIELDS), TASK_FIELDS, NULL},
    {SHAPE(cpus, &jc_number_type, JC_RECORDED_SIZE), CPU_COUNT_FIELDS, NULL},
    {SHAPE(max_cpus, &jc_number_type, JC_SIZE_FIELDS), CPU_COUNT_FIELDS, NULL},
    {SHAPE(cpus_per_task, &jc_number_type, JC_BIT(CPUS_PER_TASK)), JC_BIT(CPUS_PER_TASK), NULL},
    {SHAPE(gpus, &jc_number_type, JC_BIT(GRES_PER_JOB)), JC_GRES_FIELDS, has_gpus},
    {SHAPE(max_gpus, &jc_number_type, JC_SIZE_FIELDS), JC_GRES_FIELDS, has_gpus},
    {SHAPE(gpus_per_node, &jc_number_type, JC_SIZE_FIELDS), JC_BIT(GRES), has_gpus_per_node},
    {SHAPE(mem, &jc_size_type, JC_RECORDED_SIZE | JC_BIT(MEM)), JC_MEMORY_FIELDS, NULL},
    {SHAPE(mem_per_cpu, &jc_size_type, JC_RECORDED_SIZE | JC_BIT(MEM)), JC_BIT(MEM_PER_CPU), NULL},
};

/* Rules cannot read these request fields. They read the derived nodes, tasks and cpus, which a user
 * cannot dodge by leaving an option out. */
#define HIDDEN_FIELDS (JC_BIT(MIN_NODES) | JC_BIT(NTASKS) | JC_BIT(TOTAL_CPUS))

const struct jc_type *jc_field_value_type(enum jc_field field)
{
    static const struct jc_type *const types[] = {
        [JC_FIELD_TYPE_NUMBER] = &jc_number_type, [JC_FIELD_TYPE_MINUTES] = &jc_time_type,
        [JC_FIELD_TYPE_SIZE] = &jc_size_type,     [JC_FIELD_TYPE_FLAG] = &jc_flag_type,
        [JC_FIELD_TYPE_TEXT] = &jc_text_type,
    };
    return types[jc_field_table[field].type];
}

/* sacct shows the number of GPUs, but not which option asked for them. */
static struct jc_reads plain_reads(enum jc_field field)
{
    return (struct jc_reads){JC_FIELD_BIT(field),
                             .recorded = field == JC_FIELD_GRES_PER_JOB ? JC_GRES_FIELDS : 0};
}

const struct jc_type *jc_job_record(struct jc_arena *arena)
{
    struct jc_type *record = jc_record_type(arena);
    JC_EACH (derived, derived_fields, JC_COUNT(derived_fields))
        jc_add_member(arena, record, derived->member);
    for (const struct jc_member *member = jc_job_collections; member->name; member++)
        jc_add_member(arena, record, *member);
    for (enum jc_field field = 0; field < JC_FIELD_COUNT; field++) {
        const char *name = jc_field_table[field].name;
        if (!(JC_FIELD_BIT(field) & HIDDEN_FIELDS) && !jc_find_member(record, name))
            jc_add_member(arena, record,
                          (struct jc_member){name, jc_field_value_type(field), plain_field,
                                             plain_reads(field), .index = field});
    }
    return record;
}

/* `index` is the field's place in `job`. */
static struct jc_value was_given(void *context, const void *record, const struct jc_member *member)
{
    struct jc_eval_ctx *eval = jc_eval_of(context, record);
    jc_fields asked = jc_request_asked(eval->asked) & member->reads.given;
    bool is_derived = member->index < JC_COUNT(derived_fields);
    if (!asked || (is_derived && derived_fields[member->index].meant &&
                   !derived_fields[member->index].meant(eval)))
        return jc_flag(false);
    return asked & ~eval->asked->unsure ? jc_flag(true) : jc_unknown(NULL);
}

/* `given` lacks the rows of jc_job_collections. A rule asks about the field that such a value is
 * read from. */
const struct jc_type *jc_given_record(struct jc_arena *arena, const struct jc_type *job)
{
    struct jc_type *record = jc_record_type(arena);
    for (size_t i = 0; i < job->member_count; i++) {
        const struct jc_member *field = &job->members[i];
        jc_fields fields =
            i < JC_COUNT(derived_fields) ? derived_fields[i].given : field->reads.fields;
        if (fields && (i < JC_COUNT(derived_fields) || field->type->kind < JC_KIND_LIST))
            jc_add_member(arena, record,
                          (struct jc_member){field->name, &jc_flag_type, was_given,
                                             .reads = {.fields = fields, .given = fields},
                                             .index = i});
    }
    return record;
}
