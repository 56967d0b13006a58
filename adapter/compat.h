/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Slurm's headers, and every way in which they differ from one release to the next. No other file
 * tests the release that it is compiled for.
 *
 * Code that must also compile without Slurm's source defines JC_PUBLIC_SLURM_ONLY first. */
#ifndef JC_ADAPTER_COMPAT_H
#define JC_ADAPTER_COMPAT_H

#ifndef JC_PUBLIC_SLURM_ONLY
#include <config.h>
#endif

#include <slurm/slurm.h>
#include <slurm/slurm_errno.h>

#define JC_SINCE(major, minor) (SLURM_VERSION_NUMBER >= SLURM_VERSION_NUM(major, minor, 0))

#if !JC_SINCE(22, 5)
#error "jobcheck needs Slurm 22.05 or later"
#endif

/* As lib/sbatch numbers releases: 2205. */
#define JC_SLURM_RELEASE                                                                           \
    (SLURM_VERSION_MAJOR(SLURM_VERSION_NUMBER) * 100 + SLURM_VERSION_MINOR(SLURM_VERSION_NUMBER))

/* Whether the controller searches slurm.conf's Licenses from the end. */
#define JC_LICENSES_SEARCHED_BACKWARDS (!JC_SINCE(25, 5))

/* Older releases keep MaxTRESRunMinsPerUser and MaxTRESRunMinsPerAccount, and never look at them.
 */
#define JC_ENFORCES_RUN_MINUTES_PER_USER JC_SINCE(24, 5)

/* The PriorityFlags under which a job is billed for its largest resource alone. */
#ifdef PRIORITY_FLAGS_MAX_TRES_GRES
#define JC_BILLS_LARGEST (PRIORITY_FLAGS_MAX_TRES | PRIORITY_FLAGS_MAX_TRES_GRES)
#else
#define JC_BILLS_LARGEST PRIORITY_FLAGS_MAX_TRES
#endif

#if !JC_SINCE(25, 11)
#define SELECT_SOCKET CR_SOCKET
#define SELECT_CORE CR_CORE
#define SELECT_MEMORY CR_MEMORY
#define SELECT_ONE_TASK_PER_CORE CR_ONE_TASK_PER_CORE
#endif

/* For each member that old releases lack, one macro reads it from a public or a private record.
 * The other copies it from the private one in the public one's initialiser, or else clears a
 * member that nothing reads. */
#if JC_SINCE(23, 2)
#define JC_MAX_CPUS_PER_SOCKET(part) ((part)->max_cpus_per_socket)
#define JC_WITH_MAX_CPUS_PER_SOCKET(part) .max_cpus_per_socket = (part)->max_cpus_per_socket
#else
#define JC_MAX_CPUS_PER_SOCKET(part) INFINITE
#define JC_WITH_MAX_CPUS_PER_SOCKET(part) .total_cpus = 0
#endif

#if JC_SINCE(24, 5)
#define JC_RESTRICTED_CORES(node) ((node)->res_cores_per_gpu)
#define JC_WITH_RESTRICTED_CORES(node) .res_cores_per_gpu = (node)->res_cores_per_gpu
#else
#define JC_RESTRICTED_CORES(node) 0
#define JC_WITH_RESTRICTED_CORES(node) .weight = 0
#endif

#ifndef JC_PUBLIC_SLURM_ONLY

#include <src/common/assoc_mgr.h>
#include <src/common/bitstring.h>
#include <src/common/cron.h>
#include <src/common/list.h>
#include <src/common/log.h>
#include <src/common/node_conf.h>
#include <src/common/read_config.h>
#include <src/common/xmalloc.h>
#include <src/common/xstring.h>
#include <src/slurmctld/slurmctld.h>

/* These rely on slurmctld.h. */
#include <src/slurmctld/fed_mgr.h>
#include <src/slurmctld/licenses.h>
#include <src/slurmctld/reservation.h>

#include <string.h>

#if JC_SINCE(23, 2)
#include <src/interfaces/gres.h>
#else
#include <src/common/gres.h>
#endif

#if JC_SINCE(23, 2)
typedef job_details_t jc_job_details;
#define JC_MODIFY_REPLY_PARAMETER , char **err_msg
#define JC_MODIFY_REPLY err_msg
/* An update with one of these flags clears the job's licences without naming any. */
#define JC_LICENSE_RESET_FLAGS (RESET_LIC_TASK | RESET_LIC_JOB)
#else
typedef struct job_details jc_job_details;
#define JC_MODIFY_REPLY_PARAMETER
#define JC_MODIFY_REPLY NULL
#define JC_LICENSE_RESET_FLAGS 0
#endif

/* The flag of `sbatch --external`. */
#if JC_SINCE(25, 5)
#define JC_EXTERNAL_JOB EXTERNAL_JOB
#else
#define JC_EXTERNAL_JOB 0
#endif

/* How the tres_per_* strings begin a generic resource. */
#if JC_SINCE(23, 11)
#define JC_GRES_PREFIX "gres/"
#else
#define JC_GRES_PREFIX "gres:"
#endif

/* How tres_per_task repeats --cpus-per-task, or NULL where it does not. */
#if JC_SINCE(24, 5)
#define JC_TASK_CPUS_PREFIX "cpu="
#elif JC_SINCE(23, 11)
#define JC_TASK_CPUS_PREFIX "cpu:"
#else
#define JC_TASK_CPUS_PREFIX NULL
#endif

/* Whether an update that names a QOS and no time gives the job all the time that the QOS allows
 * (_update_job). */
#define JC_QOS_UPDATE_SETS_TIME                                                                    \
    ((SLURM_VERSION_NUMBER >= SLURM_VERSION_NUM(25, 5, 6) && !JC_SINCE(25, 11)) ||                 \
     (SLURM_VERSION_NUMBER >= SLURM_VERSION_NUM(25, 11, 1) &&                                      \
      SLURM_VERSION_NUMBER <= SLURM_VERSION_NUM(25, 11, 4)))

/* The id that the submitter chose for the job, or NO_VAL. */
static inline uint32_t jc_desc_job_id(const job_desc_msg_t *desc)
{
#if JC_SINCE(25, 11)
    return desc->step_id.job_id;
#else
    return desc->job_id;
#endif
}

/* A list of allowed node counts overrides min_nodes and max_nodes. */
static inline void jc_desc_forget_node_counts(job_desc_msg_t *desc)
{
#if JC_SINCE(23, 2)
    xfree(desc->job_size_str);
#else
    (void)desc;
#endif
}

/* Whether an update sets something that no field of a request shows and that Slurm may refuse. */
static inline bool jc_desc_has_hidden_changes(const job_desc_msg_t *update)
{
#if JC_SINCE(23, 2)
    if (update->extra || update->job_size_str)
        return true;
#endif
    return update->end_time || update->clusters || update->cluster_features;
}

/* What the job's submitter sent as `licenses`: from 23.02 a record's also has those per task. */
static inline char *jc_record_licenses(const job_record_t *job)
{
#if JC_SINCE(23, 2)
    return job->lic_req;
#else
    return job->licenses;
#endif
}

/* The job's QOS, or NULL. From 24.11 it may wait with a list of them. */
static inline char *jc_record_qos(const job_record_t *job)
{
#if JC_SINCE(24, 11)
    if (job->qos_list && IS_JOB_PENDING(job) && job->details)
        return job->details->qos_req;
#endif
    return job->qos_ptr ? job->qos_ptr->name : NULL;
}

/* The most nodes that the job's submitter allowed, or 0. From 26.05 Slurm fills in its tasks. */
static inline uint32_t jc_record_max_nodes(const job_record_t *job)
{
#if JC_SINCE(26, 5)
    if (job->bit_flags & JOB_IMPLICIT_MAX_NODES)
        return 0;
#endif
    return job->details->max_nodes;
}

/* What the job's submitter sent as `shared`. */
static inline uint16_t jc_details_shared(const jc_job_details *details)
{
#if JC_SINCE(24, 5)
    if (details->whole_node & WHOLE_TOPO)
        return JOB_SHARED_TOPO;
    if (details->whole_node & WHOLE_NODE_USER)
        return JOB_SHARED_USER;
    if (details->whole_node & WHOLE_NODE_MCS)
        return JOB_SHARED_MCS;
#else
    if (details->whole_node == WHOLE_NODE_USER)
        return JOB_SHARED_USER;
    if (details->whole_node == WHOLE_NODE_MCS)
        return JOB_SHARED_MCS;
#endif
    if (details->whole_node & WHOLE_NODE_REQUIRED)
        return JOB_SHARED_NONE;
    return details->share_res == 1 ? JOB_SHARED_OK : NO_VAL16;
}

/* How many of a partition's allow_uids there are. In 22.05 a 0 ends them, unless validate_group()
 * has added a user in its place. */
static inline size_t jc_part_uid_count(const part_record_t *part)
{
#if JC_SINCE(23, 2)
    return part->allow_uids ? (size_t)part->allow_uids_cnt : 0;
#else
    size_t room = part->allow_uids ? xsize(part->allow_uids) / sizeof(uid_t) : 0;
    size_t count = 0;
    while (count < room && part->allow_uids[count])
        count++;
    return count;
#endif
}

/* Whether every thread that submits a job ends when it has answered its one request. */
static inline bool jc_threads_end_with_requests(void)
{
#if JC_SINCE(24, 11)
    return false;
#else
    return !fed_mgr_fed_rec && !xstrcasestr(slurm_conf.slurmctld_params, "enable_rpc_queue");
#endif
}

#endif
#endif
