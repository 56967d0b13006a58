/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "plugin/request/members.h"

#define MEMBER(kind, name)                                                                         \
    {                                                                                              \
        JC_MEMBER_##kind, offsetof(job_desc_msg_t, name), sizeof(((job_desc_msg_t *)0)->name)      \
    }

const struct jc_desc_member jc_desc_members[JC_FIELD_COUNT] = {
    [JC_FIELD_TIME] = MEMBER(NUMBER, time_limit),
    [JC_FIELD_TIME_MIN] = MEMBER(NUMBER, time_min),
    [JC_FIELD_BEGIN] = MEMBER(COUNT, begin_time),
    [JC_FIELD_DEADLINE] = MEMBER(COUNT, deadline),
    [JC_FIELD_PARTITION] = MEMBER(TEXT, partition),
    [JC_FIELD_ACCOUNT] = MEMBER(TEXT, account),
    [JC_FIELD_QOS] = MEMBER(TEXT, qos),
    [JC_FIELD_RESERVATION] = MEMBER(TEXT, reservation),
    [JC_FIELD_LICENSES] = MEMBER(TEXT, licenses),
    [JC_FIELD_NAME] = MEMBER(TEXT, name),
    [JC_FIELD_COMMENT] = MEMBER(TEXT, comment),
    [JC_FIELD_ADMIN_COMMENT] = MEMBER(TEXT, admin_comment),
    [JC_FIELD_WCKEY] = MEMBER(TEXT, wckey),
    [JC_FIELD_WORK_DIR] = MEMBER(TEXT, work_dir),
    [JC_FIELD_MAIL_USER] = MEMBER(TEXT, mail_user),
    [JC_FIELD_DEPENDENCY] = MEMBER(TEXT, dependency),
    [JC_FIELD_NETWORK] = MEMBER(TEXT, network),
    [JC_FIELD_ARRAY] = MEMBER(TEXT, array_inx),
    [JC_FIELD_CONSTRAINT] = MEMBER(TEXT, features),
    [JC_FIELD_PREFER] = MEMBER(TEXT, prefer),
    [JC_FIELD_NODELIST] = MEMBER(TEXT, req_nodes),
    [JC_FIELD_EXCLUDE] = MEMBER(TEXT, exc_nodes),
    [JC_FIELD_MIN_NODES] = MEMBER(NUMBER, min_nodes),
    [JC_FIELD_MAX_NODES] = MEMBER(COUNT, max_nodes),
    [JC_FIELD_NTASKS] = MEMBER(COUNT, num_tasks),
    [JC_FIELD_NTASKS_PER_NODE] = MEMBER(COUNT, ntasks_per_node),
    [JC_FIELD_NTASKS_PER_SOCKET] = MEMBER(COUNT, ntasks_per_socket),
    [JC_FIELD_NTASKS_PER_CORE] = MEMBER(COUNT, ntasks_per_core),
    [JC_FIELD_NTASKS_PER_GPU] = MEMBER(COUNT, ntasks_per_tres),
    [JC_FIELD_CPUS_PER_TASK] = MEMBER(COUNT, cpus_per_task),
    [JC_FIELD_MINCPUS] = MEMBER(COUNT, pn_min_cpus),
    [JC_FIELD_TOTAL_CPUS] = MEMBER(COUNT, min_cpus),
    [JC_FIELD_SOCKETS_PER_NODE] = MEMBER(COUNT, sockets_per_node),
    [JC_FIELD_CORES_PER_SOCKET] = MEMBER(COUNT, cores_per_socket),
    [JC_FIELD_THREADS_PER_CORE] = MEMBER(COUNT, threads_per_core),
    [JC_FIELD_TMP] = MEMBER(NUMBER, pn_min_tmp_disk),
    [JC_FIELD_GRES] = MEMBER(GRES, tres_per_node),
    [JC_FIELD_GRES_PER_JOB] = MEMBER(GRES, tres_per_job),
    [JC_FIELD_GRES_PER_SOCKET] = MEMBER(GRES, tres_per_socket),
    [JC_FIELD_GRES_PER_TASK] = MEMBER(GRES, tres_per_task),
    [JC_FIELD_OVERCOMMIT] = MEMBER(NUMBER, overcommit),
    [JC_FIELD_CONTIGUOUS] = MEMBER(NUMBER, contiguous),
    [JC_FIELD_SPREAD_JOB] = {JC_MEMBER_BIT, .bit = SPREAD_JOB},
    [JC_FIELD_ENFORCE_BINDING] = {JC_MEMBER_BIT, .bit = GRES_ENFORCE_BIND},
    [JC_FIELD_SWITCHES] = MEMBER(COUNT, req_switch),
    [JC_FIELD_REQUEUE] = MEMBER(NUMBER, requeue),
    [JC_FIELD_SIGNAL] = MEMBER(COUNT, warn_signal),
    [JC_FIELD_SUBMIT_HOST] = MEMBER(TEXT, alloc_node),
};

const char *const jc_sharing_names[] = {"exclusive", "oversubscribe", "user", "mcs", "topo"};

uint64_t jc_member_load(const job_desc_msg_t *desc, const struct jc_desc_member *member)
{
    const void *place = (const char *)desc + member->offset;
    switch (member->size) {
    case sizeof(uint8_t):
        return *(const uint8_t *)place;
    case sizeof(uint16_t):
        return *(const uint16_t *)place;
    case sizeof(uint32_t):
        return *(const uint32_t *)place;
    default:
        return *(const uint64_t *)place;
    }
}

void jc_member_store(job_desc_msg_t *desc, const struct jc_desc_member *member, uint64_t value)
{
    void *place = (char *)desc + member->offset;
    switch (member->size) {
    case sizeof(uint8_t):
        *(uint8_t *)place = (uint8_t)value;
        break;
    case sizeof(uint16_t):
        *(uint16_t *)place = (uint16_t)value;
        break;
    case sizeof(uint32_t):
        *(uint32_t *)place = (uint32_t)value;
        break;
    default:
        *(uint64_t *)place = value;
    }
}
