/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Reads a script, an environment and a command line into the requests that sbatch would send.
 *
 *     struct jc_invocation call = {.dialect = jc_dialect_make(arena, 2205, JC_SBATCH, NULL, 0),
 *                                  .script = &file, .arguments = words};
 *     const struct jc_submission *job = jc_sbatch_read(arena, &call);
 *     if (!job->problem_count)
 *         judge(&job->parts[0].request);
 *
 * It opens no file, so what depends on one (--nodefile, --bbf) is taken on trust. */
#ifndef JC_SBATCH_SBATCH_H
#define JC_SBATCH_SBATCH_H

#include "lib/base/file.h"
#include "lib/job/finding.h"
#include "lib/sbatch/dialect.h"

/* Four times Slurm's default max_script_size. */
#define JC_SCRIPT_MAX_BYTES ((size_t)16 << 20)
enum {
    JC_MAX_PARTS = 1024,
    JC_MAX_WORDS = 100000, /* in directives; also the most directives */
    JC_MAX_TRANSLATED = 1000,
    JC_MAX_GPU_TYPES = 100, /* in --gpus-per-task */
    JC_MAX_PROBLEMS = 100,  /* later ones are dropped */
};

struct jc_invocation {
    const struct jc_dialect *dialect;
    const struct jc_file *script;   /* NULL with --wrap, salloc and srun; "-" is standard input */
    struct jc_strings arguments;    /* the options, without the program's name or the script's */
    const char *const *environment; /* "NAME=value" up to a NULL; may be NULL */
    const char *directory;          /* the working directory, or NULL */
    int64_t now;                    /* seconds since 1970, for --begin and --deadline */
    bool client_checks_only;        /* skip the checks that only the controller makes */
};

/* One occurrence of an option, whether or not a later one overrides it. */
struct jc_use {
    const struct jc_option *option;
    const char *value;   /* NULL if it has none */
    struct jc_span span; /* with its value, if that is on the same line */
    size_t part;         /* the heterogeneous part, or the section of the command line */
    bool translated;     /* from a #PBS or #BSUB line, which spells it otherwise */
};

/* A line that sbatch reads options from. */
struct jc_directive {
    struct jc_span span;
    size_t part;
};

struct jc_part {
    struct jc_request request;
    /* The option that gave each field, or that it was derived from. NULL if there is none. */
    const struct jc_use *set_by[JC_FIELD_COUNT];
};

struct jc_submission {
    struct jc_part *parts; /* at least one; with problems, they hold what could be read */
    size_t part_count;
    /* Why sbatch itself would refuse the job: the script's in order of place, then the others. */
    struct jc_finding *problems;
    size_t problem_count;
    struct jc_use *uses; /* the script's, the environment's, then the command line's */
    size_t use_count;
    struct jc_directive *directives;
    size_t directive_count;
    size_t body;         /* the offset of the script's first command, where sbatch stops reading */
    const char *wrap;    /* the command given to --wrap, or NULL */
    const char *command; /* the program that salloc or srun is to run, or NULL */
};

/* The result refers to `invocation`'s texts and dialect. Takes time linear in the input, whatever
 * its bytes. Fails only past one of the limits above, or out of memory. */
const struct jc_submission *jc_sbatch_read(struct jc_arena *arena,
                                           const struct jc_invocation *invocation);

/* In a whole command line of sbatch's, the index of the script, which the script's own arguments
 * follow. The number of arguments if there is none, or if a mistake before it leaves it in doubt.
 */
size_t jc_sbatch_find_script(struct jc_arena *arena, const struct jc_invocation *invocation);

/* Finds directives that sbatch accepts, but whose value has a character that was not meant to be
 * there, as in -p=gpu. The findings have no id. */
struct jc_findings jc_sbatch_doubts(struct jc_arena *arena, const struct jc_invocation *invocation,
                                    const struct jc_submission *submission);

#endif
