/* One run of `jobcheck-admin doctor`: what its checks have learnt so far, and how they report. */
#ifndef JC_ADMIN_EXAM_H
#define JC_ADMIN_EXAM_H

#include "cli/admin/conf_lists.h"
#include "lib/judge/policy.h"

#define JC_RECONFIGURE "scontrol reconfigure"

enum jc_grade {
    JC_GRADE_OK,
    JC_GRADE_SKIP,
    JC_GRADE_WARN,
    JC_GRADE_FAIL
};

/* `{0}` is nothing to report. */
struct jc_result {
    enum jc_grade grade;
    const char *text;
    const char *advice; /* one step a line; may be NULL */
};

struct jc_exam {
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
    const struct jc_cluster *cluster; /* the controller's */
    int64_t blocked_jobs;             /* that wait for a licence of the pool */

    const char *check; /* the name of the one that is running */
    enum jc_grade worst;
    int results; /* of that check */
};

/* Prints a result of the running check, unless it has no text. */
void jc_exam_report(struct jc_exam *exam, struct jc_result result);

void jc_exam_say(struct jc_exam *exam, enum jc_grade grade, const char *advice, const char *format,
                 ...) JC_PRINTF(4, 5);

/* Reports what `inspect` finds in slurm.conf or, failing that, in the running controller. False if
 * it found something. */
bool jc_exam_inspect(struct jc_exam *exam,
                     struct jc_result (*inspect)(struct jc_exam *, const struct jc_site_conf *));

/* The value in slurm.conf, else in the running controller, else NULL. */
const char *jc_exam_setting(const struct jc_exam *exam, const char *key);

/* The file, and the line if there is one, in which to change `key`. */
const char *jc_exam_place(const struct jc_exam *exam, const char *key);

/* The advice to give `key` that value, and to make the controller read it. */
const char *jc_exam_advise(const struct jc_exam *exam, const char *key, const char *value);

/* Each controller's host name, the primary first. One that a failover manager other than Slurm
 * moves from host to host has several, with commas between them. */
struct jc_strings jc_exam_controllers(const struct jc_exam *exam);

/* False only if this host is known not to be a controller, so that their files need not be here. */
bool jc_exam_on_controller(const struct jc_exam *exam);

/* Reports that the running check needs files that only a controller has. */
void jc_exam_skip_here(struct jc_exam *exam, const char *what);

/* The release of Slurm that is checked for, as 2205: the one given with --slurm, else this one. */
int jc_exam_release(const struct jc_exam *exam);

/* `word` as it must be typed in a shell. */
const char *jc_shell_word(struct jc_arena *arena, const char *word);

/* The checks, in doctor_*.c. */
void jc_check_config(struct jc_exam *exam);
void jc_check_controller(struct jc_exam *exam);
void jc_check_plugin(struct jc_exam *exam);
void jc_check_enabled(struct jc_exam *exam);
void jc_check_rules(struct jc_exam *exam);
void jc_check_access(struct jc_exam *exam);
void jc_check_cluster(struct jc_exam *exam);
void jc_check_limit(struct jc_exam *exam);
void jc_check_qos(struct jc_exam *exam); /* a part of the one above */
void jc_check_settings(struct jc_exam *exam);

#endif
