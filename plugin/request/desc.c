/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "plugin/request/desc.h"

#include "lib/syntax/gres.h"
#include "lib/syntax/mail.h"
#include "plugin/jobs/licenses.h"
#include "plugin/request/members.h"

#define SPANK_OPTION "_SLURM_SPANK_OPTION_"

/* An owner's update cannot change these fields. In an update `array_inx` holds the limit on running
 * tasks, and not the indices. */
#define FIXED_FIELDS (JC_BIT(ARRAY) | JC_BIT(SUBMIT_HOST) | JC_BIT(SPREAD_JOB))

static struct jc_field_value read_member(struct jc_arena *arena, const job_desc_msg_t *desc,
                                         const struct jc_desc_member *member)
{
    if (member->kind == JC_MEMBER_TEXT || member->kind == JC_MEMBER_GRES) {
        const char *text = *(char *const *)((const char *)desc + member->sent.offset);
        bool is_tres = member->kind == JC_MEMBER_GRES && text && *text;
        return JC_TEXT_VALUE(is_tres ? jc_gres_from_tres(arena, text) : text);
    }
    if (member->kind == JC_MEMBER_BIT)
        return JC_NUMBER_VALUE(desc->bitflags & member->bit ? 1 : JC_UNSET);
    uint64_t value = jc_member_load(desc, member->sent);
    uint64_t unset = jc_member_unset(member);
    if (value == unset || (member->kind == JC_MEMBER_COUNT && (value == 0 || value > unset)))
        return JC_NO_VALUE;
    return JC_NUMBER_VALUE(value > unset || value > INT64_MAX ? JC_UNLIMITED : (int64_t)value);
}

/* The number in a string such as "gres:gpu:4". */
static int64_t read_per_gpu(struct jc_arena *arena, const char *tres)
{
    struct jc_gres_list list = {0};
    if (!tres || jc_gres_parse(arena, jc_gres_from_tres(arena, tres), &list))
        return JC_UNSET;
    return strstr(tres, "gpu") ? jc_gres_count(list, "gpu", NULL) : JC_UNSET;
}

static void read_memory(struct jc_arena *arena, const job_desc_msg_t *desc, struct jc_request *job)
{
    int64_t size = (int64_t)(desc->pn_min_memory & ~MEM_PER_CPU);
    job->mem_per_gpu = read_per_gpu(arena, desc->mem_per_tres);
    if (desc->pn_min_memory == NO_VAL64 || job->mem_per_gpu > 0)
        return;
    job->mem_per_gpu = JC_UNSET;
    *(desc->pn_min_memory & MEM_PER_CPU ? &job->mem_per_cpu : &job->mem) = size;
}

static const char *read_distribution(uint32_t distribution)
{
    if (distribution == NO_VAL)
        return NULL;
    switch (distribution & SLURM_DIST_NODEMASK) {
    case SLURM_DIST_CYCLIC:
        return "cyclic";
    case SLURM_DIST_BLOCK:
        return "block";
    case SLURM_DIST_ARBITRARY:
        return "arbitrary";
    case SLURM_DIST_PLANE:
        return "plane";
    default:
        return NULL;
    }
}

/* A field that an update clears is left as "" or 0 here, and unset by jc_request_tidy(). */
static struct jc_request read_desc(struct jc_arena *arena, const job_desc_msg_t *desc)
{
    struct jc_request job = jc_empty_request;
    for (enum jc_field field = 0; field < JC_FIELD_COUNT; field++)
        if (jc_desc_members[field].kind != JC_MEMBER_NONE)
            jc_request_set(&job, field, read_member(arena, desc, &jc_desc_members[field]));
    read_memory(arena, desc, &job);
    job.cpus_per_gpu = read_per_gpu(arena, desc->cpus_per_tres);
    job.distribution = read_distribution(desc->task_dist);
    /* sbatch turns a time of 0 into INFINITE in arg_set_time_limit(). scontrol and slurmrestd do
     * not. */
    if (job.time == 0)
        job.time = JC_UNLIMITED;
    /* This is NumNodes=ALL, which is meant for growing a running job. It reads as not given. */
    if (job.min_nodes == JC_UNLIMITED)
        job.min_nodes = JC_UNSET;
    if (desc->core_spec < NO_VAL16)
        *(desc->core_spec & CORE_SPEC_THREAD ? &job.thread_spec : &job.core_spec) =
            desc->core_spec & ~CORE_SPEC_THREAD;
    if (desc->shared < JC_COUNT(jc_sharing_names))
        job.sharing = jc_sharing_names[desc->shared];
    if (desc->mail_type != NO_VAL16)
        job.mail_type = jc_mail_spell(arena, desc->mail_type);
    if (desc->nice != NO_VAL)
        job.nice = (int64_t)desc->nice - NICE_OFFSET;
    if (desc->priority != NO_VAL)
        job.hold = desc->priority == 0;
    return job;
}

/* A SPANK option arrives as the variable SPANK__SLURM_SPANK_OPTION_plugin_option, in which
 * _opt_env_name() has turned all but letters and digits into `_`. Returns its value if `variable`
 * is this option's. */
static const char *spank_value(const char *variable, const char *option)
{
    const char *name = variable ? strstr(variable, SPANK_OPTION) : NULL;
    const char *end = name ? strchr(name, '=') : NULL;
    size_t length = strlen(option);
    if (!end || (size_t)(end - name) <= strlen(SPANK_OPTION) + length || *(end - length - 1) != '_')
        return NULL;
    for (const char *c = end - length; c < end; c++, option++)
        if (*c != (jc_is_letter(*option) || jc_is_digit(*option) ? *option : '_'))
            return NULL;
    return end + 1;
}

static const char *read_site_options(struct jc_arena *arena, const struct jc_policy *policy,
                                     char *const *variables, size_t count)
{
    struct jc_strings given = {0};
    JC_EACH (option, policy->options, policy->option_count) {
        JC_EACH (variable, variables, count) {
            const char *value = spank_value(*variable, option->name);
            if (value && (!*value || jc_equal(value, "(null)")))
                jc_strings_add(arena, &given, option->name);
            else if (value)
                jc_strings_add(arena, &given, jc_format(arena, "%s=%s", option->name, value));
        }
    }
    return given.count ? jc_join(arena, given, "\n") : NULL;
}

/* This and the next two functions undo _copy_job_desc_to_job_record(): they fill a description from
 * a record. It gets the record's own pointers, so it must not be freed. */
static void fill_from_record(const job_record_t *job, job_desc_msg_t *desc)
{
    desc->bitflags = job->bit_flags;
    desc->cpus_per_tres = job->cpus_per_tres;
    desc->licenses = jc_record_licenses(job);
    desc->mail_type = job->mail_type;
    desc->mem_per_tres = job->mem_per_tres;
    desc->priority = job->priority;
    desc->qos = jc_record_qos(job);
    desc->spank_job_env = job->spank_job_env;
    desc->spank_job_env_size = job->spank_job_env_size;
    desc->time_min = job->time_min ? job->time_min : NO_VAL;
}

/* The scheduler changes some sizes as it tries partitions, so these are read from the orig_
 * members, which keep what was asked. */
static void fill_from_details(const job_record_t *job, job_desc_msg_t *desc)
{
    const jc_job_details *details = job->details;
    desc->core_spec = details->core_spec;
    desc->max_nodes = jc_record_max_nodes(job);
    desc->min_nodes = details->min_nodes > 1 || desc->max_nodes ? details->min_nodes : NO_VAL;
    desc->nice = details->nice == NICE_OFFSET ? NO_VAL : details->nice;
    desc->pn_min_cpus = details->orig_pn_min_cpus > 1 ? (uint16_t)details->orig_pn_min_cpus : 0;
    desc->pn_min_memory = desc->bitflags & JOB_MEM_SET ? details->orig_pn_min_memory : NO_VAL64;
    desc->pn_min_tmp_disk = details->pn_min_tmp_disk ? details->pn_min_tmp_disk : NO_VAL;
    desc->shared = jc_details_shared(details);
    desc->task_dist = details->task_dist;
}

static void fill_plain_members(const job_record_t *job, job_desc_msg_t *desc)
{
    const void *parts[] = {[JC_IN_JOB] = job,
                           [JC_IN_DETAILS] = job->details,
                           [JC_IN_CORES] = job->details ? job->details->mc_ptr : NULL};
    JC_EACH (member, jc_desc_members, JC_FIELD_COUNT)
        if (parts[member->part])
            jc_member_store(desc, member->sent,
                            jc_member_load(parts[member->part], member->stored));
}

struct gres_search {
    size_t member; /* of gres_job_state_t: the count per node, job, socket or task */
    struct jc_gres_list found;
};

/* Runs under the list's lock, so it must not allocate: a failure would jump out. */
static int note_gres(void *item, void *context)
{
    const gres_state_t *state = item;
    const gres_job_state_t *gres = state->gres_data;
    struct gres_search *search = context;
    uint64_t count = *(const uint64_t *)((const char *)gres + search->member);
    if (count > 0)
        search->found.items[search->found.count++] = (struct jc_gres){
            state->gres_name, gres->type_name, count > INT64_MAX ? INT64_MAX : (int64_t)count};
    return 0;
}

/* Replaces `*tres` with a string made from the record's list of gres. On 22.05 the record's own
 * tres_per_* string holds only what was last sent, while the list holds the sum of all updates. */
static void fill_gres(struct jc_arena *arena, const job_record_t *job, size_t member, char **tres)
{
    if (!*tres || !job->gres_list_req)
        return;
    struct gres_search search = {.member = member};
    search.found.items =
        JC_NEW_ARRAY(arena, struct jc_gres, (size_t)list_count(job->gres_list_req));
    list_for_each_ro(job->gres_list_req, note_gres, &search);
    struct jc_buffer text = {.arena = arena};
    JC_EACH (gres, search.found.items, search.found.count)
        jc_buffer_format(&text, "%s" JC_GRES_PREFIX "%s", gres == search.found.items ? "" : ",",
                         jc_gres_spell(arena, (struct jc_gres_list){gres, 1}));
    *tres = (char *)jc_buffer_text(&text);
}

struct jc_request jc_read_submission(struct jc_arena *arena, const struct jc_policy *policy,
                                     const job_desc_msg_t *desc, bool interactive)
{
    struct jc_request job = read_desc(arena, desc);
    job.interactive = interactive;
    job.site_options =
        read_site_options(arena, policy, desc->spank_job_env, desc->spank_job_env_size);
    job.licenses = jc_own_licenses(arena, job.licenses);
    jc_request_tidy(&job);
    return job;
}

/* Indices that make an array of the same size and throttle, or NULL if the job is in no array. */
static char *array_indices(struct jc_arena *arena, const job_record_t *job)
{
    const job_array_struct_t *array = job->array_recs;
    if (!array || !array->task_cnt)
        return job->array_job_id ? jc_format(arena, "%u", job->array_task_id) : NULL;
    if (!array->max_run_tasks)
        return jc_format(arena, "0-%u", array->task_cnt - 1);
    return jc_format(arena, "0-%u%%%u", array->task_cnt - 1, array->max_run_tasks);
}

struct jc_request jc_read_stored(struct jc_arena *arena, const struct jc_policy *policy,
                                 const job_record_t *job)
{
    job_desc_msg_t desc;
    slurm_init_job_desc_msg(&desc);
    fill_plain_members(job, &desc);
    fill_from_record(job, &desc);
    fill_gres(arena, job, offsetof(gres_job_state_t, gres_per_node), &desc.tres_per_node);
    fill_gres(arena, job, offsetof(gres_job_state_t, gres_per_job), &desc.tres_per_job);
    fill_gres(arena, job, offsetof(gres_job_state_t, gres_per_socket), &desc.tres_per_socket);
    fill_gres(arena, job, offsetof(gres_job_state_t, gres_per_task), &desc.tres_per_task);
    if (job->details)
        fill_from_details(job, &desc);
    desc.array_inx = array_indices(arena, job);
    struct jc_request stored = jc_read_submission(arena, policy, &desc, !job->batch_flag);
    stored.defaulted = job->bit_flags & JOB_PART_ASSIGNED ? JC_BIT(PARTITION) : 0;
    /* _get_job_parts() may take the partition from the reservation, and it does not set
     * JOB_PART_ASSIGNED for that. */
    stored.unsure = job->resv_name ? JC_BIT(PARTITION) : 0;
    return stored;
}

/* Whether the update has a count that _update_job() may refuse partway through. Some are invalid,
 * and the last three are for operators only. A request reads several of these values as not given,
 * so the description itself is tested. */
static bool has_bad_count(const job_desc_msg_t *desc)
{
    return desc->min_cpus == 0 || desc->max_cpus < desc->min_cpus || desc->num_tasks == 0 ||
           desc->cpus_per_task == 0 || desc->ntasks_per_node != NO_VAL16 ||
           desc->ntasks_per_socket != NO_VAL16 || desc->core_spec != NO_VAL16;
}

struct jc_update jc_read_update(struct jc_arena *arena, const job_record_t *job,
                                const job_desc_msg_t *desc)
{
    /* An update that clears the memory per GPU leaves the job with its stored memory per node or
     * per CPU, so that is read as part of the update. */
    job_desc_msg_t meant = *desc;
    if (desc->mem_per_tres && desc->pn_min_memory == NO_VAL64 && job->details &&
        job->bit_flags & JOB_MEM_SET)
        meant.pn_min_memory = job->details->orig_pn_min_memory;

    struct jc_update update = {.values = read_desc(arena, &meant)};
    update.named = (jc_request_given(&update.values) & ~FIXED_FIELDS) |
                   (desc->mem_per_tres ? JC_BIT(MEM_PER_GPU) : 0) |
                   (desc->cpus_per_tres ? JC_BIT(CPUS_PER_GPU) : 0);
    update.values.licenses = jc_own_licenses(arena, update.values.licenses);
    update.may_fail_anywhere =
        !IS_JOB_PENDING(job) || jc_desc_has_hidden_changes(desc) || has_bad_count(desc);
    update.cap_is_settled =
        jc_slot_in(job->licenses) || !IS_JOB_PENDING(job) || job->het_job_offset > 0;
    return update;
}

struct jc_strings jc_script_arguments(const job_desc_msg_t *desc, const job_record_t *job)
{
    char **words = job && job->details ? job->details->argv : desc->argv;
    size_t count = job && job->details ? job->details->argc : desc->argc;
    if (count < 2 || !(job ? job->batch_flag : desc->env_size > 0 || desc->script))
        return (struct jc_strings){0};
    struct jc_strings arguments = {(const char **)words + 1};
    while (arguments.count < count - 1 && arguments.items[arguments.count])
        arguments.count++;
    return arguments;
}
