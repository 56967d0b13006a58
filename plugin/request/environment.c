/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "plugin/request/environment.h"

#include <inttypes.h>

struct variable {
    enum jc_field field;
    const char *name;
};

/* What sbatch has already put into a job's environment. The controller sets the rest at launch. */
static const struct variable variables[] = {
    {JC_FIELD_NAME, "SLURM_JOB_NAME"},
    {JC_FIELD_NTASKS, "SLURM_NTASKS"},
    {JC_FIELD_NTASKS, "SLURM_NPROCS"},
    {JC_FIELD_NTASKS_PER_NODE, "SLURM_NTASKS_PER_NODE"},
    {JC_FIELD_NTASKS_PER_SOCKET, "SLURM_NTASKS_PER_SOCKET"},
    {JC_FIELD_NTASKS_PER_CORE, "SLURM_NTASKS_PER_CORE"},
    {JC_FIELD_NTASKS_PER_GPU, "SLURM_NTASKS_PER_GPU"},
    {JC_FIELD_NTASKS_PER_GPU, "SLURM_NTASKS_PER_TRES"},
    {JC_FIELD_CPUS_PER_TASK, "SLURM_CPUS_PER_TASK"},
    {JC_FIELD_CPUS_PER_GPU, "SLURM_CPUS_PER_GPU"},
    {JC_FIELD_THREADS_PER_CORE, "SLURM_THREADS_PER_CORE"},
    {JC_FIELD_MEM, "SLURM_MEM_PER_NODE"},
    {JC_FIELD_MEM_PER_CPU, "SLURM_MEM_PER_CPU"},
    {JC_FIELD_MEM_PER_GPU, "SLURM_MEM_PER_GPU"},
    {JC_FIELD_NETWORK, "SLURM_NETWORK"},
    {JC_FIELD_WCKEY, "SLURM_WCKEY"},
};

/* srun would ask again for the GPUs in these. They are there only after a --gpus option. */
static const struct variable gpu_variables[] = {
    {JC_FIELD_GRES, "SLURM_GPUS_PER_NODE"},
    {JC_FIELD_GRES_PER_JOB, "SLURM_GPUS"},
    {JC_FIELD_GRES_PER_SOCKET, "SLURM_GPUS_PER_SOCKET"},
    {JC_FIELD_GRES_PER_TASK, "SLURM_GPUS_PER_TASK"},
};

/* "NAME=", as this part of the job spells it. */
static char *prefix_of(const job_desc_msg_t *desc, const char *name)
{
    /* scrontab leaves the offset at 0, though its jobs have one part. */
    bool is_part = desc->het_job_offset != NO_VAL && !(desc->bitflags & CRON_JOB);
    return is_part ? xstrdup_printf("%s_HET_GROUP_%u=", name, desc->het_job_offset)
                   : xstrdup_printf("%s=", name);
}

/* Returns whether it was there. */
static bool remove_variable(job_desc_msg_t *desc, const char *name)
{
    char *prefix = prefix_of(desc, name);
    uint32_t count = desc->env_size;
    desc->env_size = 0;
    for (uint32_t i = 0; i < count; i++) {
        char *setting = desc->environment[i];
        desc->environment[i] = NULL;
        if (setting && jc_starts_with(setting, prefix))
            xfree(setting);
        else
            desc->environment[desc->env_size++] = setting;
    }
    xfree(prefix);
    return desc->env_size < count;
}

static void add_variable(job_desc_msg_t *desc, const char *name, struct jc_field_value value)
{
    if (!value.text && value.number == JC_UNSET)
        return;
    char *setting = prefix_of(desc, name);
    if (value.text)
        xstrcat(setting, value.text);
    else
        xstrfmtcat(setting, "%" PRId64, value.number);
    xrecalloc(desc->environment, desc->env_size + 2, sizeof(char *));
    desc->environment[desc->env_size++] = setting;
    desc->environment[desc->env_size] = NULL;
}

/* The GPUs of a list such as "gpu:K20:2,mic", as --gpus takes them. NULL if it has none. */
static char *gpus_in(const char *list)
{
    char *gpus = NULL;
    int name = (int)strlen("gpu");
    while (list && *list) {
        int length = (int)strcspn(list, ",");
        if (jc_starts_with(list, "gpu:") || jc_starts_with(list, "gpu="))
            xstrfmtcat(gpus, "%s%.*s", gpus ? "," : "", length - name - 1, list + name + 1);
        else if (jc_starts_with(list, "gpu") && length == name)
            xstrfmtcat(gpus, "%s1", gpus ? "," : "");
        list += length + (list[length] == ',');
    }
    return gpus;
}

void jc_renew_variable(job_desc_msg_t *desc, const char *name, const char *text)
{
    if (remove_variable(desc, name) && text)
        add_variable(desc, name, JC_TEXT_VALUE(text));
}

void jc_edit_environment(job_desc_msg_t *desc, const struct jc_request *edited, jc_fields changed)
{
    if (desc->env_size == 0)
        return;
    JC_EACH (variable, variables, JC_COUNT(variables)) {
        if (!(changed & JC_FIELD_BIT(variable->field)))
            continue;
        remove_variable(desc, variable->name);
        add_variable(desc, variable->name, jc_request_get(edited, variable->field));
    }
    JC_EACH (variable, gpu_variables, JC_COUNT(gpu_variables)) {
        if (!(changed & JC_FIELD_BIT(variable->field)))
            continue;
        char *gpus = gpus_in(jc_request_get(edited, variable->field).text);
        jc_renew_variable(desc, variable->name, gpus);
        xfree(gpus);
    }
}
