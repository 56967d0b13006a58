/* SPDX-License-Identifier: GPL-2.0-or-later */
/* One run of `jobcheck-admin doctor`: what its checks have learnt so far, and how they report. */
#ifndef JC_ADMIN_DOCTOR_DOCTOR_CTX_H
#define JC_ADMIN_DOCTOR_DOCTOR_CTX_H

#include <pwd.h>

#include "cli/admin/conf_lists.h"
#include "cli/common/json.h"
#include "lib/judge/policy.h"

#define JC_RECONFIGURE "scontrol reconfigure"

enum jc_grade {
    JC_GRADE_OK,
    JC_GRADE_SKIP,
    JC_GRADE_WARN,
    JC_GRADE_FAIL
};

/* `{0}` is nothing to report. */
struct jc_doctor_result {
    enum jc_grade grade;
    const char *text;
    const char *advice; /* one step a line; may be NULL */
};

struct jc_doctor_ctx {
    struct jc_arena *arena;
    unsigned seconds; /* to wait for each answer */
    /* From the command line; each may be NULL. */
    const char *given_rules;
    const char *given_plugin;
    const char *next_release; /* of a Slurm that is about to be installed */
    const char *next_folder;  /* of that Slurm's plugins */

    /* Filled in by the checks, in their order. Each stays NULL if it cannot be had. */
    const char *conf_path;
    const struct jc_site_conf *file;
    const struct jc_site_conf *running;
    const char *plugin;
    const struct jc_policy *policy;
    const char *rules;
    struct jc_strings rule_files;
    const struct passwd *slurm_user; /* if this process can try files as that user */
    int64_t blocked_jobs;            /* that wait for a licence of the pool */

    const char *check; /* the name of the one that is running */
    enum jc_grade worst;
    json_t *listed; /* the results so far for --format=json; NULL if they are printed as text */
    int results;    /* of that check */
};

/* Prints a result of the running check, unless it has no text. */
void jc_doctor_report(struct jc_doctor_ctx *doctor, struct jc_doctor_result result);

/* Prints the document of --format=json. */
void jc_doctor_print_json(const struct jc_doctor_ctx *doctor);

/* Gives a subprocess the identity of `user`. */
void jc_doctor_become(struct jc_arena *arena, const struct passwd *user);

void jc_doctor_say(struct jc_doctor_ctx *doctor, enum jc_grade grade, const char *advice,
                   const char *format, ...) JC_PRINTF(4, 5);

/* Reports what `inspect` finds in slurm.conf or, failing that, in the running controller. False if
 * it found something. */
bool jc_doctor_inspect(struct jc_doctor_ctx *doctor,
                       struct jc_doctor_result (*inspect)(struct jc_doctor_ctx *,
                                                          const struct jc_site_conf *));

/* The value in slurm.conf, else in the running controller, else NULL. */
const char *jc_doctor_setting(const struct jc_doctor_ctx *doctor, const char *key);

/* The file, and the line if there is one, in which to change `key`. */
const char *jc_doctor_place(const struct jc_doctor_ctx *doctor, const char *key);

/* The advice to give `key` that value, and to make the controller read it. */
const char *jc_doctor_advise(const struct jc_doctor_ctx *doctor, const char *key,
                             const char *value);

/* Each controller's host name, the primary first. One that a failover manager other than Slurm
 * moves from host to host has several, with commas between them. */
struct jc_strings jc_doctor_controllers(const struct jc_doctor_ctx *doctor);

/* False only if this host is known not to be a controller, so that their files need not be here. */
bool jc_doctor_on_controller(const struct jc_doctor_ctx *doctor);

/* Reports that the running check needs files that only a controller has. */
void jc_doctor_skip_here(struct jc_doctor_ctx *doctor, const char *what);

/* The release of Slurm that is checked for, as 2205: the one given with --slurm, else this one. */
int jc_doctor_release(const struct jc_doctor_ctx *doctor);

/* The checks, in the other files of this folder. */
void jc_check_config(struct jc_doctor_ctx *doctor);
void jc_check_controller(struct jc_doctor_ctx *doctor);
void jc_check_plugin(struct jc_doctor_ctx *doctor);
void jc_check_enabled(struct jc_doctor_ctx *doctor);
void jc_check_rules(struct jc_doctor_ctx *doctor);
void jc_check_access(struct jc_doctor_ctx *doctor);
void jc_check_journal(struct jc_doctor_ctx *doctor);
void jc_check_cluster(struct jc_doctor_ctx *doctor);
void jc_check_limit(struct jc_doctor_ctx *doctor);
void jc_check_qos(struct jc_doctor_ctx *doctor); /* a part of the one above */
void jc_check_settings(struct jc_doctor_ctx *doctor);

#endif
