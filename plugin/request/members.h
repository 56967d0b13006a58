/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Where Slurm keeps each field of a request: in a job description, in a queued job's record, and in
 * the environment that sbatch sends. A field that is not simply one member has its own code, in
 * desc.c to read it and in edit.c to write it. */
#ifndef JC_PLUGIN_REQUEST_MEMBERS_H
#define JC_PLUGIN_REQUEST_MEMBERS_H

#include "adapter/compat.h"
#include "lib/job/request.h"

enum jc_member_kind {
    JC_MEMBER_NONE,   /* the field is not one member */
    JC_MEMBER_TEXT,   /* an xmalloc'd string */
    JC_MEMBER_GRES,   /* the same, in a release's spelling of tres */
    JC_MEMBER_NUMBER, /* unset is NO_VAL of its width */
    JC_MEMBER_COUNT,  /* the same, but 0 and INFINITE also mean unset */
    JC_MEMBER_BIT,    /* one of `bitflags` */
};

enum jc_record_part {
    JC_NOT_STORED, /* the record lacks it, or holds it in another form */
    JC_IN_JOB,
    JC_IN_DETAILS,
    JC_IN_CORES,
};

/* A member of one of Slurm's structs. */
struct jc_place_in_struct {
    size_t offset;
    size_t size;
};

struct jc_desc_member {
    enum jc_member_kind kind;
    struct jc_place_in_struct sent; /* in job_desc_msg_t */
    enum jc_record_part part;
    struct jc_place_in_struct stored; /* in that part */
    uint64_t bit;
    /* The variables that sbatch sets for this field, in set_envs() and set_env_from_opts(). Slurm
     * sets the others later, from the edited job. */
    const char *variables[2];
};

extern const struct jc_desc_member jc_desc_members[JC_FIELD_COUNT];

/* Slurm's values of `shared`, by their names in a request. */
extern const char *const jc_sharing_names[5];

/* NO_VAL for a member's width. INFINITE is one more. */
static inline uint64_t jc_member_unset(const struct jc_desc_member *member)
{
    return (UINT64_MAX >> (64 - 8 * member->sent.size)) - 1;
}

uint64_t jc_member_load(const void *record, struct jc_place_in_struct place);
void jc_member_store(void *record, struct jc_place_in_struct place, uint64_t number);

#endif
