/* `job.FIELD`, the value that will apply after Slurm's defaults, and `given.FIELD`. */
#include "lib/judge/scope.h"

#define PLACE_FIELDS (JC_BIT(PARTITION) | JC_BIT(RESERVATION))
#define TASK_FIELDS (JC_BIT(NTASKS) | JC_BIT(NTASKS_PER_NODE) | JC_BIT(NTASKS_PER_GPU))
#define CPU_FIELDS (JC_BIT(CPUS_PER_TASK) | JC_BIT(CPUS_PER_GPU))

/* `index` is the field. What was not given reads as 0, false or "". */
static struct jc_value plain_field(void *context, const void *record,
                                   const struct jc_member *member)
{
    (void)record;
    struct jc_field_value value =
        jc_request_get(((struct jc_trial *)context)->job, (enum jc_field)member->index);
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
    (void)record;
    struct jc_trial *trial = context;
    const char *shape = (const char *)&jc_trial_placement(trial, trial->here)->shape;
    return placed(*(const int64_t *)(const void *)(shape + member->index));
}

static struct jc_value job_time(void *context, const void *record, const struct jc_member *member)
{
    (void)record, (void)member;
    const struct jc_trial *trial = context;
    return placed(jc_effective_time(trial->here->partition, trial->job));
}

static struct jc_value job_partition(void *context, const void *record,
                                     const struct jc_member *member)
{
    (void)record, (void)member;
    const char *name = ((struct jc_trial *)context)->here->name;
    return name ? jc_text(name) : jc_unknown(JC_CLUSTER_FACT);
}

static struct jc_value job_exclusive(void *context, const void *record,
                                     const struct jc_member *member)
{
    (void)record, (void)member;
    const struct jc_trial *trial = context;
    const struct jc_partition *partition = trial->here->partition;
    return jc_flag(
        jc_equal(trial->job->sharing, "exclusive") ||
        (partition && (partition->exclusive || partition->allocation == JC_ALLOCATE_NODE)));
}

static struct jc_value job_array_size(void *context, const void *record,
                                      const struct jc_member *member)
{
    (void)record, (void)member;
    return jc_whole(jc_trial_array_size(context));
}

#define SHAPE(field, type)                                                                         \
    {                                                                                              \
#field, type, shape_field, .reads.fields = JC_SIZE_FIELDS,                                 \
                                   .index = offsetof(struct jc_shape, field)                       \
    }

/* The fields that are worked out. Each hides a request field of its name. */
static const struct derived {
    struct jc_member member;
    jc_fields given; /* the options by which a user asks for it */
} derived_fields[] = {
    {{"time", &jc_time_type, job_time, .reads.fields = JC_BIT(TIME) | PLACE_FIELDS}, JC_BIT(TIME)},
    {{"partition", &jc_text_type, job_partition, .reads.fields = PLACE_FIELDS}, JC_BIT(PARTITION)},
    {{"exclusive", &jc_flag_type, job_exclusive, .reads.fields = JC_BIT(SHARING) | PLACE_FIELDS},
     JC_BIT(SHARING)},
    {{"array_size", &jc_number_type, job_array_size, .reads.fields = JC_BIT(ARRAY)}, JC_BIT(ARRAY)},
    {SHAPE(nodes, &jc_number_type), JC_NODE_FIELDS},
    {SHAPE(max_nodes, &jc_number_type), JC_BIT(MAX_NODES)},
    {SHAPE(tasks, &jc_number_type), TASK_FIELDS},
    {SHAPE(cpus, &jc_number_type), TASK_FIELDS | CPU_FIELDS},
    {SHAPE(max_cpus, &jc_number_type), TASK_FIELDS | CPU_FIELDS},
    {SHAPE(cpus_per_task, &jc_number_type), JC_BIT(CPUS_PER_TASK)},
    {SHAPE(gpus, &jc_number_type), JC_GRES_FIELDS},
    {SHAPE(max_gpus, &jc_number_type), JC_GRES_FIELDS},
    {SHAPE(gpus_per_node, &jc_number_type), JC_BIT(GRES)},
    {SHAPE(mem, &jc_size_type), JC_BIT(MEM)},
    {SHAPE(mem_per_cpu, &jc_size_type), JC_BIT(MEM_PER_CPU)},
};

/* The derived fields say what these would, and cannot be dodged by leaving an option out. */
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

const struct jc_type *jc_job_record(struct jc_arena *arena)
{
    struct jc_member *members =
        JC_NEW_ARRAY(arena, struct jc_member, JC_COUNT(derived_fields) + JC_FIELD_COUNT);
    struct jc_type *record = JC_NEW(arena, struct jc_type);
    *record = (struct jc_type){.kind = JC_KIND_RECORD, .members = members};
    JC_EACH (derived, derived_fields, JC_COUNT(derived_fields))
        members[record->member_count++] = derived->member;
    for (enum jc_field field = 0; field < JC_FIELD_COUNT; field++) {
        const char *name = jc_field_table[field].name;
        if (!(JC_FIELD_BIT(field) & HIDDEN_FIELDS) && !jc_find_member(record, name))
            members[record->member_count++] =
                (struct jc_member){name, jc_field_value_type(field), plain_field,
                                   .reads.fields = JC_FIELD_BIT(field), .index = field};
    }
    return record;
}

/* Slurm does not store whether a value was given or defaulted, so an update cannot tell. */
static struct jc_value was_given(void *context, const void *record, const struct jc_member *member)
{
    (void)record;
    const struct jc_trial *trial = context;
    bool given = (trial->given & member->reads.fields) != 0;
    return given || !trial->stored ? jc_flag(given) : jc_unknown(NULL);
}

const struct jc_type *jc_given_record(struct jc_arena *arena)
{
    const struct jc_type *job = jc_job_record(arena);
    struct jc_member *members = JC_NEW_ARRAY(arena, struct jc_member, job->member_count);
    for (size_t i = 0; i < job->member_count; i++) {
        jc_fields fields =
            i < JC_COUNT(derived_fields) ? derived_fields[i].given : job->members[i].reads.fields;
        members[i] = (struct jc_member){job->members[i].name, &jc_flag_type, was_given,
                                        .reads.fields = fields};
    }
    struct jc_type *record = JC_NEW(arena, struct jc_type);
    *record = (struct jc_type){JC_KIND_RECORD, NULL, members, job->member_count};
    return record;
}
