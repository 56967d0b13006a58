/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What the steps of jc_sbatch_read() share, in the order in which they run. */
#ifndef JC_SBATCH_READING_H
#define JC_SBATCH_READING_H

#include "lib/sbatch/sbatch.h"

struct jc_reading {
    struct jc_arena *arena;
    const struct jc_invocation *invocation;
    int release;
    struct jc_submission *submission;
    const struct jc_use *checked_dependency; /* so that parts that share it check it once */
    bool ends_at_script;                     /* the command line goes on past its options */
};

/* problems.c: records a problem, unless it is a repeat or there are too many. */
void jc_reading_report(struct jc_reading *reading, struct jc_finding problem);
void jc_reading_conflict(struct jc_reading *reading, const struct jc_use *a, const struct jc_use *b,
                         const char *message, const char *hint);
/* Two options that exclude each other. Does nothing unless both are given. */
void jc_reading_exclude(struct jc_reading *reading, const struct jc_use *a, const struct jc_use *b);
void jc_reading_missing(struct jc_reading *reading, const struct jc_use *use, const char *message,
                        const char *hint);
void jc_reading_bad_value(struct jc_reading *reading, const struct jc_use *use, const char *hint);
/* Fails unless `within`. `limit` is such as "16 MiB". */
void jc_reading_limit(struct jc_reading *reading, bool within, const char *limit);
void jc_reading_sort_problems(struct jc_reading *reading);

/* diagnose.c: gives the sorted problems their real causes and repairs, and drops those that only
 * follow from an earlier one. */
void jc_diagnose(struct jc_reading *reading);

/* An argument as getopt would get it: quotes and escapes are gone. */
struct jc_word {
    const char *text;
    struct jc_span span;
    size_t part;
};

struct jc_words {
    struct jc_word *items;
    size_t count;
};

/* script.c: checks the file as a whole, finds its directives and cuts them into words. */
struct jc_words jc_read_script(struct jc_reading *reading);
/* A byte that is not valid UTF-8 counts as one. */
int jc_count_characters(const char *bytes, size_t length);

/* Cuts the lines that start with `marker` into words. False if there is no such line. */
bool jc_read_marked_lines(struct jc_reading *reading, const char *marker, struct jc_words *words);

/* foreign.c: adds the uses that #BSUB or #PBS lines stand for. */
void jc_read_foreign_directives(struct jc_reading *reading);

/* match.c: adds the options among `words` to the submission's uses. */
void jc_match_options(struct jc_reading *reading, struct jc_words words);

/* environment.c: adds those that variables set. */
void jc_read_environment(struct jc_reading *reading);
/* The value of a variable, or NULL. */
const char *jc_reading_variable(const struct jc_reading *reading, const char *name);

/* The options in force for one part. */
struct jc_settings {
    struct jc_reading *reading;
    struct jc_part part;
    const struct jc_use *last[JC_OPTION_COUNT];
    /* Options from later sections of the command line. sbatch resets their values after its first
     * pass, but some checks still count them as given (slurm_reset_all_options). */
    const struct jc_use *previewed[JC_OPTION_COUNT];
    struct jc_strings site_options;
    const struct jc_use *hint; /* the --hint that jc_derive() followed, or NULL */
    /* The option that makes sbatch send a list of what each task needs, or NULL. */
    const struct jc_use *task_list;
};

/* settings.c: takes in one more option, and forgets those that do not carry over to a new part. */
void jc_settings_apply(struct jc_settings *settings, const struct jc_use *use);
void jc_settings_next_part(struct jc_settings *settings);

/* derive.c: settles conflicts and works out what sbatch adds, in these steps among others. */
void jc_derive(struct jc_settings *settings);
/* dependency.c: reports a --dependency that the controller would refuse. */
void jc_check_dependency(struct jc_settings *settings);
/* gres_options.c: turns the options that ask for resources into fields. */
void jc_gather_gres(struct jc_settings *settings);
/* How this release spells --tres-per-task. */
const char *jc_task_list_hint(const struct jc_settings *settings);
/* sizes.c: fills in tasks, nodes and CPUs from one another. */
void jc_derive_sizes(struct jc_settings *settings);
/* gres.c: checks the resources, and fills in the tasks, nodes and CPUs that they imply. */
void jc_derive_from_gres(struct jc_settings *settings);

static inline bool jc_settings_since(const struct jc_settings *settings, int release)
{
    return settings->reading->release >= release;
}

static inline bool jc_settings_are_for(const struct jc_settings *settings, enum jc_client client)
{
    return settings->reading->invocation->dialect->client == client;
}

static inline void jc_settings_put(struct jc_settings *settings, enum jc_field field,
                                   struct jc_field_value value, const struct jc_use *use)
{
    jc_request_set(&settings->part.request, field, value);
    settings->part.set_by[field] = value.text || value.number != JC_UNSET ? use : NULL;
}

static inline void jc_settings_put_number(struct jc_settings *settings, enum jc_field field,
                                          int64_t number, const struct jc_use *use)
{
    jc_settings_put(settings, field, JC_NUMBER_VALUE(number), use);
}

static inline void jc_settings_clear(struct jc_settings *settings, enum jc_field field)
{
    jc_settings_put(settings, field, JC_NO_VALUE, NULL);
}

/* Whether the option is from the command line or a directive, and not from a variable. Slurm treats
 * those two alike. */
static inline bool jc_use_is_typed(const struct jc_use *use)
{
    return use && use->span.origin != JC_FROM_ENVIRONMENT;
}

#endif
