/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Judges sbatch options, typed as one line, on the clusters that the placement tests use. */
#ifndef JC_TESTS_PLACE_JOBS_H
#define JC_TESTS_PLACE_JOBS_H

#include "lib/judge/eval_ctx.h"
#include "tests/unit/judging.h"

/* The start of a rule file, to which a test appends its rules. */
#define PLUTON "version: 1\ncluster: ../../rules/pluton.cluster.yaml\n"
#define MIXED "version: 1\ncluster: mixed.cluster.yaml\n"
#define FITS "checks: [{use: fits-cluster}]\n"
#define FEWEST "network: 1Gbit\nrewrites: [{use: fewest-nodes}]\n"

/* Read as if it stood in tests/data. */
const struct jc_policy *site_of(const char *rules);
const struct jc_policy *shipped_site(const char *path);
/* One of the shapes in tests/data/fit, as if it ran that version of Slurm. */
const struct jc_policy *site_on(const char *version, const char *shape, const char *rules);

/* NULL if sbatch itself refuses the options. */
const struct jc_request *job_of(const char *options);

const struct jc_verdict *verdict_at(const struct jc_policy *site, const char *options);
bool is_accepted_at(const struct jc_policy *site, const char *options);

/* Every finding's message and hint, joined by spaces. */
const char *told(const struct jc_verdict *verdict);

/* The alternatives of a hint, and the options of a user who has taken one. */
struct jc_strings offers_in(const char *hint);
const char *after_taking(const char *options, const char *offer);

/* What became of each request on a real, idle cluster. */
/* NULL if the sbatch of the site's release refuses the options. */
const struct jc_request *job_at(const struct jc_policy *site, const char *options);

struct recorded {
    const char *options;
    bool ran;
    const char *user; /* in a recording that has users */
};

struct recording {
    const char *version; /* of Slurm */
    struct recorded *rows;
    size_t count;
};

struct recording recording_in(const char *path);
struct recording pluton_recording(void);

/* jc_place() under the limits that the cluster alone gives. */
struct jc_placement place_in(const struct jc_cluster *cluster, const struct jc_partition *partition,
                             const struct jc_request *request);

#endif
