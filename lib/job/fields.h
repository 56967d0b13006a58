/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The one table of a job request's fields. request.h makes the struct, the enum and the sets of
 * fields from it. */
#ifndef JC_JOB_FIELDS_H
#define JC_JOB_FIELDS_H

enum jc_field_group {
    JC_WRITABLE = 1 << 0, /* a rule may rewrite it */
    JC_FILLED = 1 << 1,   /* Slurm stores a default for it, and does not record that it did */
    JC_PLACES = 1 << 2,   /* chooses the partition */
    JC_CHARGES = 1 << 3,  /* chooses the association */
    /* The fields of each of these four groups are different ways to ask for one thing. */
    JC_NODES = 1 << 4,
    JC_CPUS = 1 << 5,
    JC_MEMORY = 1 << 6,
    JC_GRES = 1 << 7,
    JC_SHAPES =
        1 << 8,       /* bears in some other way on the job's size, or on the nodes that it fits */
    JC_PATH = 1 << 9, /* a path, which rules see tidied */
};

/* A row is X(arg, NAME, name, TYPE, option, groups, default_from):
 *
 *   name          the member of struct jc_request, and what rule files and JSON call the field
 *   option        the sbatch option that sets it, or NULL
 *   groups        those that it belongs to
 *   default_from  the groups on which its value depends when it is not given
 *
 * Output lists fields in the order of these rows. Nothing else depends on that order. */
// clang-format off
#define JC_FIELD_TABLE(X, arg)                                                                     \
    X(arg, TIME, time, MINUTES, "--time", JC_WRITABLE | JC_FILLED, JC_PLACES)                      \
    X(arg, TIME_MIN, time_min, MINUTES, "--time-min", JC_WRITABLE, 0)                              \
    /* Seconds since 1970. */                                                                      \
    X(arg, BEGIN, begin, NUMBER, "--begin", JC_FILLED, 0)                                          \
    X(arg, DEADLINE, deadline, NUMBER, "--deadline", 0, 0)                                         \
                                                                                                   \
    /* One name, or several with commas. */                                                        \
    X(arg, PARTITION, partition, TEXT, "--partition", JC_WRITABLE | JC_PLACES, 0)                  \
    X(arg, ACCOUNT, account, TEXT, "--account", JC_WRITABLE | JC_CHARGES, 0)                       \
    X(arg, QOS, qos, TEXT, "--qos", JC_WRITABLE, JC_PLACES | JC_CHARGES)                           \
    X(arg, RESERVATION, reservation, TEXT, "--reservation", JC_WRITABLE | JC_PLACES, 0)            \
    X(arg, LICENSES, licenses, TEXT, "--licenses", JC_WRITABLE, 0)                                 \
                                                                                                   \
    X(arg, NAME, name, TEXT, "--job-name", JC_WRITABLE, 0)                                         \
    X(arg, COMMENT, comment, TEXT, "--comment", JC_WRITABLE, 0)                                    \
    X(arg, ADMIN_COMMENT, admin_comment, TEXT, NULL, JC_WRITABLE, 0)                               \
    X(arg, WCKEY, wckey, TEXT, "--wckey", JC_WRITABLE, 0)                                          \
    X(arg, WORK_DIR, work_dir, TEXT, "--chdir", JC_PATH, 0)                                        \
    /* NULL stands for Slurm's default. A job from srun or salloc has neither. */                  \
    X(arg, OUTPUT, output, TEXT, "--output", JC_WRITABLE, 0)                                       \
    X(arg, ERROR, error, TEXT, "--error", JC_WRITABLE, 0)                                          \
    /* As jc_mail_spell() writes it. */                                                            \
    X(arg, MAIL_TYPE, mail_type, TEXT, "--mail-type", 0, 0)                                        \
    X(arg, MAIL_USER, mail_user, TEXT, "--mail-user", JC_WRITABLE | JC_FILLED, 0)                  \
    X(arg, DEPENDENCY, dependency, TEXT, "--dependency", 0, 0)                                     \
    X(arg, NETWORK, network, TEXT, "--network", JC_WRITABLE, 0)                                    \
    X(arg, ARRAY, array, TEXT, "--array", 0, 0)                                                    \
                                                                                                   \
    X(arg, CONSTRAINT, constraint, TEXT, "--constraint", JC_WRITABLE | JC_SHAPES, 0)               \
    X(arg, PREFER, prefer, TEXT, "--prefer", JC_WRITABLE | JC_SHAPES, 0)                           \
    X(arg, NODELIST, nodelist, TEXT, "--nodelist", JC_WRITABLE | JC_SHAPES, 0)                     \
    X(arg, EXCLUDE, exclude, TEXT, "--exclude", JC_WRITABLE | JC_SHAPES, 0)                        \
                                                                                                   \
    X(arg, MIN_NODES, min_nodes, NUMBER, "--nodes", JC_WRITABLE | JC_NODES, 0)                     \
    X(arg, MAX_NODES, max_nodes, NUMBER, "--nodes", JC_WRITABLE | JC_NODES, 0)                     \
    X(arg, NTASKS, ntasks, NUMBER, "--ntasks", JC_WRITABLE | JC_SHAPES, 0)                         \
    X(arg, NTASKS_PER_NODE, ntasks_per_node, NUMBER, "--ntasks-per-node", JC_WRITABLE | JC_SHAPES, 0) \
    X(arg, NTASKS_PER_SOCKET, ntasks_per_socket, NUMBER, "--ntasks-per-socket", JC_WRITABLE | JC_SHAPES, 0) \
    X(arg, NTASKS_PER_CORE, ntasks_per_core, NUMBER, "--ntasks-per-core", JC_WRITABLE | JC_SHAPES | JC_FILLED, 0) \
    X(arg, NTASKS_PER_GPU, ntasks_per_gpu, NUMBER, "--ntasks-per-gpu", JC_SHAPES, 0)               \
    X(arg, CPUS_PER_TASK, cpus_per_task, NUMBER, "--cpus-per-task", JC_WRITABLE | JC_CPUS, 0)      \
    X(arg, CPUS_PER_GPU, cpus_per_gpu, NUMBER, "--cpus-per-gpu", JC_WRITABLE | JC_CPUS, 0)         \
    /* The fewest CPUs on each node, which sbatch raises to --cpus-per-task. */                    \
    X(arg, MINCPUS, mincpus, NUMBER, "--mincpus", JC_SHAPES, 0)                                    \
    /* The fewest CPUs in all. sbatch derives it; `scontrol update NumCPUs=` sets it alone. */     \
    X(arg, TOTAL_CPUS, total_cpus, NUMBER, NULL, JC_SHAPES, 0)                                     \
    X(arg, SOCKETS_PER_NODE, sockets_per_node, NUMBER, "--sockets-per-node", JC_WRITABLE | JC_SHAPES, 0) \
    X(arg, CORES_PER_SOCKET, cores_per_socket, NUMBER, "--cores-per-socket", JC_WRITABLE | JC_SHAPES, 0) \
    X(arg, THREADS_PER_CORE, threads_per_core, NUMBER, "--threads-per-core", JC_WRITABLE | JC_SHAPES, 0) \
    X(arg, CORE_SPEC, core_spec, NUMBER, "--core-spec", JC_SHAPES, 0)                              \
    X(arg, THREAD_SPEC, thread_spec, NUMBER, "--thread-spec", JC_SHAPES, 0)                        \
                                                                                                   \
    /* At most one of these three is set. 0 asks for all of a node's memory. */                    \
    X(arg, MEM, mem, SIZE, "--mem", JC_WRITABLE | JC_MEMORY, 0)                                    \
    X(arg, MEM_PER_CPU, mem_per_cpu, SIZE, "--mem-per-cpu", JC_WRITABLE | JC_MEMORY, 0)            \
    X(arg, MEM_PER_GPU, mem_per_gpu, SIZE, "--mem-per-gpu", JC_WRITABLE | JC_MEMORY, 0)            \
    X(arg, TMP, tmp, SIZE, "--tmp", JC_WRITABLE | JC_SHAPES, 0)                                    \
                                                                                                   \
    /* Lists such as "gpu:K20:2,mic", without any release's prefix. `gres` is per node, and holds */ \
    /* --gpus-per-node too. */                                                                     \
    X(arg, GRES, gres, TEXT, "--gres", JC_WRITABLE | JC_GRES, 0)                                   \
    X(arg, GRES_PER_JOB, gres_per_job, TEXT, "--gpus", JC_GRES, 0)                                 \
    X(arg, GRES_PER_SOCKET, gres_per_socket, TEXT, "--gpus-per-socket", JC_GRES, 0)                \
    X(arg, GRES_PER_TASK, gres_per_task, TEXT, "--gpus-per-task", JC_GRES, 0)                      \
                                                                                                   \
    /* "exclusive", "oversubscribe", "user", "mcs" or "topo". */                                   \
    X(arg, SHARING, sharing, TEXT, "--exclusive", JC_WRITABLE | JC_SHAPES, 0)                      \
    X(arg, OVERCOMMIT, overcommit, FLAG, "--overcommit", JC_SHAPES, 0)                             \
    X(arg, CONTIGUOUS, contiguous, FLAG, "--contiguous", JC_WRITABLE | JC_SHAPES, 0)               \
    X(arg, SPREAD_JOB, spread_job, FLAG, "--spread-job", JC_WRITABLE | JC_SHAPES, 0)               \
    X(arg, ENFORCE_BINDING, enforce_binding, FLAG, "--gres-flags", JC_WRITABLE | JC_SHAPES, 0)     \
    /* The part that spreads tasks over nodes: "block", "cyclic", "plane" or "arbitrary". */       \
    X(arg, DISTRIBUTION, distribution, TEXT, "--distribution", JC_SHAPES | JC_FILLED, 0)           \
    X(arg, SWITCHES, switches, NUMBER, "--switches", JC_WRITABLE, 0)                               \
                                                                                                   \
    X(arg, NICE, nice, NUMBER, "--nice", JC_WRITABLE, 0)                                           \
    X(arg, REQUEUE, requeue, FLAG, "--requeue", JC_WRITABLE | JC_FILLED, 0)                        \
    X(arg, HOLD, hold, FLAG, "--hold", JC_WRITABLE, 0)                                             \
    /* The number of the signal that warns of the time limit. */                                   \
    X(arg, SIGNAL, signal, NUMBER, "--signal", 0, 0)                                               \
                                                                                                   \
    /* Set for srun and salloc, which send no script. */                                           \
    X(arg, INTERACTIVE, interactive, FLAG, NULL, 0, 0)                                             \
    X(arg, SUBMIT_HOST, submit_host, TEXT, NULL, 0, 0)                                             \
    /* The site's own (SPANK) options, one a line, as "name" or "name=value". */                   \
    X(arg, SITE_OPTIONS, site_options, TEXT, NULL, 0, 0)
// clang-format on

#endif
