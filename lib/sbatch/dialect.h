/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The options that one client of one Slurm release takes at one site, indexed for look-up.
 * options.def lists them all. A dialect is immutable: make one and read any number of scripts. */
#ifndef JC_SBATCH_DIALECT_H
#define JC_SBATCH_DIALECT_H

#include "lib/job/request.h"
#include "lib/job/site_option.h"
#include "lib/syntax/release.h"

enum jc_client {
    JC_SBATCH = 1U << 0U,
    JC_SALLOC = 1U << 1U,
    JC_SRUN = 1U << 2U,
};

enum jc_option_id {
#define OPTION(ID, ...) JC_OPTION_##ID,
#include "lib/sbatch/options.def"
#undef OPTION
    JC_OPTION_SITE, /* any of the site's own */
    JC_OPTION_COUNT
};

enum jc_option_scope {
    JC_SCOPE_PART,    /* forgotten at the next heterogeneous part */
    JC_SCOPE_JOB,     /* carried over to later parts */
    JC_SCOPE_COMMAND, /* about sbatch itself, and ignored in a script */
};

struct jc_option {
    const char *name; /* without dashes */
    enum jc_option_id id;
    char letter; /* or 0 */
    enum jc_option_value value;
    unsigned clients;
    enum jc_option_scope scope;
    enum jc_field field; /* the one that it chiefly sets, or JC_NO_FIELD */
    int first;           /* the releases that have it */
    int last;
};

/* Every release's and client's options, by id. */
extern const struct jc_option jc_option_table[JC_OPTION_SITE];

struct jc_dialect {
    int release;
    enum jc_client client;
    struct jc_option *options; /* sorted by name */
    size_t option_count;
    const struct jc_option *by_letter[128];
};

/* A release outside the known ones is read as the nearest. Refers to the site options' names. */
const struct jc_dialect *jc_dialect_make(struct jc_arena *arena, int release, enum jc_client client,
                                         const struct jc_site_option *site, size_t site_count);

struct jc_option_matches {
    const struct jc_option *items;
    size_t count;
};

/* The option called `name`, or else every one that `name` abbreviates. */
struct jc_option_matches jc_dialect_find(const struct jc_dialect *dialect, const char *name);

#endif
