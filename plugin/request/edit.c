/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "plugin/request/edit.h"

#include <inttypes.h>

#include "plugin/request/environment.h"
#include "plugin/request/members.h"

static int64_t clamp(int64_t value, int64_t least, int64_t most)
{
    return jc_max(least, jc_min(value, most));
}

/* Adds the items of `list` to `*tres`, each after `prefix`, but not those that begin `except`. */
static void add_tres(char **tres, const char *prefix, const char *list, const char *except)
{
    while (list && *list) {
        int length = (int)strcspn(list, ",");
        if (length > 0 && !(except && jc_starts_with(list, except)))
            xstrfmtcat(*tres, "%s%s%.*s", *tres ? "," : "", prefix, length, list);
        list += length + (list[length] == ',');
    }
}

static void replace(char **member, char *text)
{
    xfree(*member);
    *member = text;
}

static void set_flag(job_desc_msg_t *desc, uint64_t flag, bool on)
{
    desc->bitflags = on ? desc->bitflags | flag : desc->bitflags & ~flag;
}

static uint64_t member_value(const struct jc_desc_member *member, int64_t number)
{
    uint64_t unset = jc_member_unset(member);
    if (number == JC_UNSET || number == JC_UNLIMITED)
        return unset + (number == JC_UNLIMITED);
    return (uint64_t)jc_max(number, 0) < unset ? (uint64_t)jc_max(number, 0) : unset - 1;
}

/* One field's new text may be another's old one, so all are copied before any is freed. */
static void write_members(job_desc_msg_t *desc, const struct jc_request *job, jc_fields changed)
{
    char *old_texts[JC_FIELD_COUNT] = {0};
    for (enum jc_field field = 0; field < JC_FIELD_COUNT; field++) {
        const struct jc_desc_member *member = &jc_desc_members[field];
        struct jc_field_value value = jc_request_get(job, field);
        if (!(changed & JC_FIELD_BIT(field)) || member->kind == JC_MEMBER_NONE)
            continue;
        if (member->kind == JC_MEMBER_TEXT || member->kind == JC_MEMBER_GRES) {
            char **text = (char **)((char *)desc + member->sent.offset);
            old_texts[field] = *text;
            *text = NULL;
            if (member->kind == JC_MEMBER_GRES)
                add_tres(text, JC_GRES_PREFIX, value.text, NULL);
            else
                *text = xstrdup(value.text);
        } else if (member->kind == JC_MEMBER_BIT) {
            set_flag(desc, member->bit, value.number > 0);
        } else {
            jc_member_store(desc, member->sent, member_value(member, value.number));
        }
    }
    JC_EACH (text, old_texts, JC_FIELD_COUNT)
        xfree(*text);
}

static void write_per_gpu(char **tres, int64_t count)
{
    replace(tres, count < 0 ? NULL : xstrdup_printf(JC_GRES_PREFIX "gpu:%" PRId64, count));
}

static void write_memory(job_desc_msg_t *desc, const struct jc_request *job)
{
    int64_t most = INT64_MAX - 2;
    desc->pn_min_memory = NO_VAL64;
    if (job->mem != JC_UNSET)
        desc->pn_min_memory = (uint64_t)clamp(job->mem, 0, most);
    else if (job->mem_per_cpu != JC_UNSET)
        desc->pn_min_memory = (uint64_t)clamp(job->mem_per_cpu, 0, most) | MEM_PER_CPU;
    write_per_gpu(&desc->mem_per_tres, job->mem_per_gpu);
}

static uint16_t shared_named(const char *name)
{
    for (size_t i = 0; i < JC_COUNT(jc_sharing_names); i++)
        if (jc_equal(name, jc_sharing_names[i]))
            return (uint16_t)i;
    return NO_VAL16;
}

static void write_others(job_desc_msg_t *desc, const struct jc_request *job, jc_fields changed)
{
    /* This is the bound that sbatch applies in arg_set_nice(). */
    int64_t bound = NICE_OFFSET - 3;
    if (changed & JC_MEMORY_FIELDS)
        write_memory(desc, job);
    if (changed & JC_BIT(CPUS_PER_GPU))
        write_per_gpu(&desc->cpus_per_tres, job->cpus_per_gpu);
    if (changed & JC_BIT(SHARING))
        desc->shared = shared_named(job->sharing);
    if (changed & JC_BIT(HOLD))
        desc->priority = job->hold > 0 ? 0 : NO_VAL;
    if (changed & JC_BIT(NICE))
        desc->nice = (uint32_t)(NICE_OFFSET + clamp(jc_or_default(job->nice, 0), -bound, bound));
    if (changed & JC_NODE_FIELDS)
        jc_desc_forget_node_counts(desc);
}

/* From 23.11 tres_per_task repeats --cpus-per-task, so its CPU entry is written again. */
static void update_tres_per_task(job_desc_msg_t *desc)
{
    const char *prefix = JC_TASK_CPUS_PREFIX;
    if (!prefix)
        return;
    char *tres = NULL;
    if (desc->cpus_per_task != NO_VAL16)
        xstrfmtcat(tres, "%s%u", prefix, desc->cpus_per_task);
    add_tres(&tres, "", desc->tres_per_task, "cpu");
    replace(&desc->tres_per_task, tres);
    jc_renew_variable(desc, "SLURM_TRES_PER_TASK", tres);
}

void jc_edit_desc(job_desc_msg_t *desc, const struct jc_request *asked,
                  const struct jc_request *edited)
{
    jc_fields changed = jc_request_compare(asked, edited);
    jc_edit_environment(desc, edited, changed);
    write_others(desc, edited, changed);
    write_members(desc, edited, changed);
    if (changed & (JC_BIT(CPUS_PER_TASK) | JC_BIT(GRES_PER_TASK)))
        update_tres_per_task(desc);
    if (changed & JC_BIT(CPUS_PER_TASK))
        set_flag(desc, JOB_CPUS_SET, edited->cpus_per_task != JC_UNSET);
    if (changed & JC_BIT(NTASKS))
        set_flag(desc, JOB_NTASKS_SET, edited->ntasks != JC_UNSET);
}

void jc_edit_text(char **member, const char *text)
{
    replace(member, xstrdup(text));
}
