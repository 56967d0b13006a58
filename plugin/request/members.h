/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The fields of a request that are simply one member of job_desc_msg_t. desc.c reads, and edit.c
 * writes, the others by hand. */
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

struct jc_desc_member {
    enum jc_member_kind kind;
    size_t offset;
    size_t size;
    uint64_t bit;
};

extern const struct jc_desc_member jc_desc_members[JC_FIELD_COUNT];

/* Slurm's values of `shared`, by their names in a request. */
extern const char *const jc_sharing_names[5];

/* NO_VAL for a member's width. INFINITE is one more. */
static inline uint64_t jc_member_unset(const struct jc_desc_member *member)
{
    return (UINT64_MAX >> (64 - 8 * member->size)) - 1;
}

uint64_t jc_member_load(const job_desc_msg_t *desc, const struct jc_desc_member *member);
void jc_member_store(job_desc_msg_t *desc, const struct jc_desc_member *member, uint64_t value);

#endif
