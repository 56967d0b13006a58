/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The values in a row of sacct's output. A number is JC_UNSET if its column is absent, empty or
 * cut, or if Slurm did not know it. Anything else that cannot be read fails, naming the line. */
#ifndef JC_HISTORY_VALUES_H
#define JC_HISTORY_VALUES_H

#include "lib/base/number.h"
#include "lib/history/sacct.h"

/* Times are in milliseconds and sizes in bytes. */
enum {
    JC_MS_PER_SECOND = 1000,
    JC_MS_PER_MINUTE = 60 * JC_MS_PER_SECOND,
    JC_MEBIBYTE = 1024 * 1024
};

enum jc_ending {
    JC_ENDED_WELL,
    JC_ENDED_OUT_OF_TIME,
    JC_ENDED_OUT_OF_MEMORY,
    JC_ENDED_EARLY, /* or has yet to end */
    JC_NOT_STARTED,
};

struct jc_job_state {
    const char *name;
    enum jc_ending ending;
};

/* From "COMPLETED", "CANCELLED by 5" or "OUT_OF_ME+". The result is static. */
const struct jc_job_state *jc_sacct_state(struct jc_sacct *rows);

/* From a JobID such as "12+1". JC_UNSET unless the job is heterogeneous. */
int64_t jc_sacct_het_part(struct jc_sacct *rows);

/* From "8", or "2K" for 2048. */
int64_t jc_sacct_count(struct jc_sacct *rows, enum jc_sacct_column column);

/* From "12:28.926" or "1-02:03:04". May be JC_UNLIMITED. */
int64_t jc_sacct_milliseconds(struct jc_sacct *rows, enum jc_sacct_column column);

/* From "15644K" or "1.50G". */
int64_t jc_sacct_bytes(struct jc_sacct *rows, enum jc_sacct_column column);

/* An item of a list such as "cpu=4,mem=4G,node=1". Memory is in bytes. */
int64_t jc_sacct_tres(struct jc_sacct *rows, enum jc_sacct_column column, const char *name);

/* ReqMem for the whole job, in bytes. Before 21.08 it was for a node ("4Gn") or a CPU ("4000Mc"),
 * which takes `nodes` or `cpus`; they may be JC_UNSET. */
int64_t jc_sacct_requested_bytes(struct jc_sacct *rows, int64_t nodes, int64_t cpus);

#endif
