/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "plugin/request/members.h"

// NOLINTBEGIN(bugprone-sizeof-expression): some members are pointers
#define PLACE(type, name)                                                                          \
    {                                                                                              \
        offsetof(type, name), sizeof(((type *)0)->name)                                            \
    }
#define SENT(kind, name) JC_MEMBER_##kind, PLACE(job_desc_msg_t, name)
#define JOB(name) JC_IN_JOB, PLACE(job_record_t, name)
#define DETAILS(name) JC_IN_DETAILS, PLACE(jc_job_details, name)
#define CORES(name) JC_IN_CORES, PLACE(multi_core_data_t, name)

const struct jc_desc_member jc_desc_members[JC_FIELD_COUNT] = {
    [JC_FIELD_TIME] = {SENT(NUMBER, time_limit), JOB(time_limit)},
    [JC_FIELD_TIME_MIN] = {SENT(NUMBER, time_min)},
    [JC_FIELD_BEGIN] = {SENT(COUNT, begin_time), DETAILS(begin_time)},
    [JC_FIELD_DEADLINE] = {SENT(COUNT, deadline), JOB(deadline)},
    [JC_FIELD_PARTITION] = {SENT(TEXT, partition), JOB(partition)},
    [JC_FIELD_ACCOUNT] = {SENT(TEXT, account), JOB(account)},
    [JC_FIELD_QOS] = {SENT(TEXT, qos)},
    [JC_FIELD_RESERVATION] = {SENT(TEXT, reservation), JOB(resv_name)},
    [JC_FIELD_LICENSES] = {SENT(TEXT, licenses)},
    [JC_FIELD_NAME] = {SENT(TEXT, name), JOB(name), .variables = {"SLURM_JOB_NAME"}},
    [JC_FIELD_COMMENT] = {SENT(TEXT, comment), JOB(comment)},
    [JC_FIELD_ADMIN_COMMENT] = {SENT(TEXT, admin_comment), JOB(admin_comment)},
    [JC_FIELD_WCKEY] = {SENT(TEXT, wckey), JOB(wckey), .variables = {"SLURM_WCKEY"}},
    [JC_FIELD_WORK_DIR] = {SENT(TEXT, work_dir), DETAILS(work_dir)},
    [JC_FIELD_OUTPUT] = {SENT(TEXT, std_out), DETAILS(std_out)},
    [JC_FIELD_ERROR] = {SENT(TEXT, std_err), DETAILS(std_err)},
    [JC_FIELD_MAIL_USER] = {SENT(TEXT, mail_user), JOB(mail_user)},
    [JC_FIELD_DEPENDENCY] = {SENT(TEXT, dependency), DETAILS(orig_dependency)},
    [JC_FIELD_NETWORK] = {SENT(TEXT, network), JOB(network), .variables = {"SLURM_NETWORK"}},
    [JC_FIELD_ARRAY] = {SENT(TEXT, array_inx)},
    [JC_FIELD_CONSTRAINT] = {SENT(TEXT, features), DETAILS(features)},
    [JC_FIELD_PREFER] = {SENT(TEXT, prefer), DETAILS(prefer)},
    [JC_FIELD_NODELIST] = {SENT(TEXT, req_nodes), DETAILS(req_nodes)},
    [JC_FIELD_EXCLUDE] = {SENT(TEXT, exc_nodes), DETAILS(exc_nodes)},
    [JC_FIELD_MIN_NODES] = {SENT(NUMBER, min_nodes)},
    [JC_FIELD_MAX_NODES] = {SENT(COUNT, max_nodes)},
    [JC_FIELD_NTASKS] = {SENT(COUNT, num_tasks), DETAILS(num_tasks),
                         .variables = {"SLURM_NTASKS", "SLURM_NPROCS"}},
    [JC_FIELD_NTASKS_PER_NODE] = {SENT(COUNT, ntasks_per_node), DETAILS(ntasks_per_node),
                                  .variables = {"SLURM_NTASKS_PER_NODE"}},
    [JC_FIELD_NTASKS_PER_SOCKET] = {SENT(COUNT, ntasks_per_socket), CORES(ntasks_per_socket),
                                    .variables = {"SLURM_NTASKS_PER_SOCKET"}},
    [JC_FIELD_NTASKS_PER_CORE] = {SENT(COUNT, ntasks_per_core), CORES(ntasks_per_core),
                                  .variables = {"SLURM_NTASKS_PER_CORE"}},
    [JC_FIELD_NTASKS_PER_GPU] = {SENT(COUNT, ntasks_per_tres), DETAILS(ntasks_per_tres),
                                 .variables = {"SLURM_NTASKS_PER_GPU", "SLURM_NTASKS_PER_TRES"}},
    [JC_FIELD_CPUS_PER_TASK] = {SENT(COUNT, cpus_per_task), DETAILS(orig_cpus_per_task),
                                .variables = {"SLURM_CPUS_PER_TASK"}},
    [JC_FIELD_MINCPUS] = {SENT(COUNT, pn_min_cpus)},
    [JC_FIELD_TOTAL_CPUS] = {SENT(COUNT, min_cpus), DETAILS(orig_min_cpus)},
    [JC_FIELD_SOCKETS_PER_NODE] = {SENT(COUNT, sockets_per_node), CORES(sockets_per_node)},
    [JC_FIELD_CORES_PER_SOCKET] = {SENT(COUNT, cores_per_socket), CORES(cores_per_socket)},
    [JC_FIELD_THREADS_PER_CORE] = {SENT(COUNT, threads_per_core), CORES(threads_per_core),
                                   .variables = {"SLURM_THREADS_PER_CORE"}},
    [JC_FIELD_TMP] = {SENT(NUMBER, pn_min_tmp_disk)},
    [JC_FIELD_GRES] = {SENT(GRES, tres_per_node), JOB(tres_per_node),
                       .variables = {"SLURM_GPUS_PER_NODE"}},
    [JC_FIELD_GRES_PER_JOB] = {SENT(GRES, tres_per_job), JOB(tres_per_job),
                               .variables = {"SLURM_GPUS"}},
    [JC_FIELD_GRES_PER_SOCKET] = {SENT(GRES, tres_per_socket), JOB(tres_per_socket),
                                  .variables = {"SLURM_GPUS_PER_SOCKET"}},
    [JC_FIELD_GRES_PER_TASK] = {SENT(GRES, tres_per_task), JOB(tres_per_task),
                                .variables = {"SLURM_GPUS_PER_TASK"}},
    [JC_FIELD_OVERCOMMIT] = {SENT(NUMBER, overcommit), DETAILS(overcommit)},
    [JC_FIELD_CONTIGUOUS] = {SENT(NUMBER, contiguous), DETAILS(contiguous)},
    [JC_FIELD_SPREAD_JOB] = {JC_MEMBER_BIT, .bit = SPREAD_JOB},
    [JC_FIELD_ENFORCE_BINDING] = {JC_MEMBER_BIT, .bit = GRES_ENFORCE_BIND},
    [JC_FIELD_SWITCHES] = {SENT(COUNT, req_switch), JOB(req_switch)},
    [JC_FIELD_REQUEUE] = {SENT(NUMBER, requeue), DETAILS(requeue)},
    [JC_FIELD_SIGNAL] = {SENT(COUNT, warn_signal), JOB(warn_signal)},
    [JC_FIELD_SUBMIT_HOST] = {SENT(TEXT, alloc_node), JOB(alloc_node)},
    [JC_FIELD_CPUS_PER_GPU] = {.variables = {"SLURM_CPUS_PER_GPU"}},
    [JC_FIELD_MEM] = {.variables = {"SLURM_MEM_PER_NODE"}},
    [JC_FIELD_MEM_PER_CPU] = {.variables = {"SLURM_MEM_PER_CPU"}},
    [JC_FIELD_MEM_PER_GPU] = {.variables = {"SLURM_MEM_PER_GPU"}},
};
// NOLINTEND(bugprone-sizeof-expression)

const char *const jc_sharing_names[] = {"exclusive", "oversubscribe", "user", "mcs", "topo"};

/* Every member fits one of these, including a pointer. */
union value {
    uint8_t u8;
    uint16_t u16;
    uint32_t u32;
    uint64_t u64;
};

uint64_t jc_member_load(const void *record, struct jc_place_in_struct place)
{
    union value value = {0};
    memcpy(&value, (const char *)record + place.offset, place.size);
    if (place.size < sizeof value.u32)
        return place.size == sizeof value.u8 ? value.u8 : value.u16;
    return place.size == sizeof value.u32 ? value.u32 : value.u64;
}

void jc_member_store(void *record, struct jc_place_in_struct place, uint64_t number)
{
    union value value = {.u64 = number};
    if (place.size == sizeof value.u8)
        value.u8 = (uint8_t)number;
    else if (place.size == sizeof value.u16)
        value.u16 = (uint16_t)number;
    else if (place.size == sizeof value.u32)
        value.u32 = (uint32_t)number;
    memcpy((char *)record + place.offset, &value, place.size);
}
