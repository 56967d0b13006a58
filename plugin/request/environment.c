/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "plugin/request/environment.h"

#include <inttypes.h>

#include "plugin/request/members.h"

/* Returns "NAME=", with the suffix that env_array_overwrite_het_fmt() gives it in a part of a
 * heterogeneous job. */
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

static void edit_variable(job_desc_msg_t *desc, const char *name, enum jc_member_kind kind,
                          struct jc_field_value value)
{
    if (kind != JC_MEMBER_GRES) {
        remove_variable(desc, name);
        add_variable(desc, name, value);
        return;
    }
    /* srun inside the job would ask again for the GPUs in this variable. sbatch sets it only for
     * one of the --gpus options (set_env_from_opts), so it is renewed but never added. */
    char *gpus = gpus_in(value.text);
    jc_renew_variable(desc, name, gpus);
    xfree(gpus);
}

void jc_edit_environment(job_desc_msg_t *desc, const struct jc_request *edited, jc_fields changed)
{
    JC_EACH_FIELD (field, desc->env_size ? changed : 0) {
        const struct jc_desc_member *member = &jc_desc_members[field];
        JC_EACH (name, member->variables, JC_COUNT(member->variables))
            if (*name)
                edit_variable(desc, *name, member->kind, jc_request_get(edited, field));
    }
}
