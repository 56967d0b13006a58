/* SPDX-License-Identifier: GPL-2.0-or-later */
/* compare sbatch|salloc|srun RELEASE FIRST_SEED COUNT
 *
 * Gives generated submissions to Slurm's client and to jobcheck's reader, and prints those on which
 * they differ. Run it alone in a cluster that has loaded the witness. */
#include <fcntl.h>
#include <inttypes.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "tests/differential/describe.h"
#include "tests/differential/generate.h"

#define SCRIPT "job.sh"
#define REFUSED "refused\n"

enum {
    MOST_TRIES = 10
};

/* What the client says when a refusal depends on the host or the site, which jobcheck cannot see.
 */
static const char *const excuses[] = {
    "--cluster",            /* needs a database */
    "SLURM_CLUSTERS",       /* likewise */
    "permitted by root",    /* --uid, --gid */
    "allowed for admins",   /* --reboot */
    "Invalid --nice value", /* below 0 */
    "--bbf spec",           /* these name a file */
    "--nodefile",
    "chdir(",
    "requires LaunchParameters",
    "SlurmdUser must be root",
    "./none",
    "Could not open user environment file",
};

struct comparison {
    const char *client;
    const struct jc_dialect *dialect;
    const char *directory;
    int witness;
    uint64_t seed;
    size_t accepted, refused, excused, different;
    bool covered[JC_OPTION_COUNT];
};

struct answer {
    const char *requests; /* or REFUSED */
    const char *said;
    bool exited_well;
};

static void write_script(struct jc_arena *arena, const char *script)
{
    FILE *file = fopen(SCRIPT, "we");
    if (!file || fputs(script, file) < 0 || fclose(file))
        jc_fail(arena, JC_NOWHERE, "cannot write " SCRIPT);
}

static char **terminated(struct jc_arena *arena, const char *first, struct jc_strings rest,
                         const char *last)
{
    const char **list = JC_NEW_ARRAY(arena, const char *, rest.count + 3);
    list[0] = first;
    for (size_t i = 0; i < rest.count; i++)
        list[i + 1] = rest.items[i];
    list[rest.count + 1] = last;
    return (char **)list;
}

static const char *without(struct jc_arena *arena, const char *requests, const char *key)
{
    char *kept = jc_copy(arena, requests);
    for (char *field = kept; (field = strstr(field, key));) {
        const char *next = strchr(field, '\t') + 1;
        memmove(field, next, strlen(next) + 1);
    }
    return kept;
}

/* In a heterogeneous job, sbatch may send freed memory for --array, which no such job can have.
 * And before any plugin, the controller adds each part's --nodelist to the others' --exclude.
 * `whole` is our reading of every part: the controller may have stopped before the last. */
static const char *comparable(struct jc_arena *arena, const char *requests, const char *whole)
{
    if (strchr(whole, '\n') == strrchr(whole, '\n'))
        return requests;
    requests = without(arena, requests, "array=");
    return strstr(whole, "nodelist=") ? without(arena, requests, "exclude=") : requests;
}

static struct answer ask_slurm(struct jc_arena *arena, const struct comparison *comparison,
                               const struct sample *sample)
{
    char **arguments =
        terminated(arena, comparison->client, sample->arguments, sample->script ? SCRIPT : NULL);
    char **environment = terminated(arena, jc_format(arena, "SLURM_CONF=%s", getenv("SLURM_CONF")),
                                    sample->environment, "PATH=/usr/bin");
    int output[2];
    if (pipe2(output, O_CLOEXEC))
        jc_fail(arena, JC_NOWHERE, "cannot make a pipe");
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, output[1], STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output[1], STDERR_FILENO);
    pid_t child = 0;
    if (posix_spawnp(&child, comparison->client, &actions, NULL, arguments, environment))
        jc_fail(arena, JC_NOWHERE, "cannot run %s", comparison->client);
    posix_spawn_file_actions_destroy(&actions);
    close(output[1]);
    const char *said = jc_read_stream(arena, output[0], "output", JC_SCRIPT_MAX_BYTES).bytes;
    close(output[0]);
    int status = 0;
    waitpid(child, &status, 0);
    const char *seen = jc_read_stream(arena, comparison->witness, "log", JC_SCRIPT_MAX_BYTES).bytes;
    return (struct answer){*seen ? seen : REFUSED, said, status == 0};
}

static struct answer ask_jobcheck(struct jc_arena *arena, struct comparison *comparison,
                                  const struct sample *sample, int64_t now)
{
    struct jc_file script = {SCRIPT, sample->script, sample->script ? strlen(sample->script) : 0};
    struct jc_invocation invocation = {
        .dialect = comparison->dialect,
        .script = sample->script ? &script : NULL,
        .arguments = sample->arguments,
        .environment = (const char *const *)terminated(arena, "A=1", sample->environment, NULL),
        .directory = comparison->directory,
        .now = now,
        .client_checks_only = true,
    };
    const struct jc_submission *submission = jc_sbatch_read(arena, &invocation);
    JC_EACH (use, submission->uses, submission->use_count)
        comparison->covered[use->option->id] = true;
    if (submission->problem_count)
        return (struct answer){REFUSED, submission->problems->message, false};
    struct jc_buffer requests = {.arena = arena};
    JC_EACH (part, submission->parts, submission->part_count)
        jc_buffer_add(&requests, describe_request(arena, &part->request));
    return (struct answer){jc_buffer_text(&requests), "", true};
}

/* A client that exits well without sending a job has printed its help or its version. */
static bool is_excused(const struct answer *slurm, const struct answer *ours)
{
    /* The controller may have stopped at a later part. */
    if (!jc_equal(slurm->requests, REFUSED) && !jc_starts_with(ours->requests, slurm->requests))
        return false;
    /* With --test-only it is asked about one part at a time, and the first is refused. */
    if (!jc_equal(slurm->requests, REFUSED) && strstr(slurm->said, "allocation failure"))
        return true;
    JC_EACH (excuse, excuses, JC_COUNT(excuses))
        if (strstr(slurm->said, *excuse) && !strstr(slurm->said, "is ambiguous"))
            return true;
    return slurm->exited_well;
}

/* jobcheck refuses this spelling for 23.02's controller, which does so only after the witness. */
static bool is_refused_later(const struct comparison *comparison, const struct answer *ours)
{
    return comparison->dialect->release == 2302 && strstr(ours->said, "tres-per-task") &&
           strstr(ours->said, "gres/");
}

/* False if the answers differ and the clock has moved meanwhile: the client reads it anew for each
 * date, so they may be answers for different moments. */
static bool ask_both(struct jc_arena *arena, struct comparison *comparison,
                     const struct sample *sample, struct answer *slurm, struct answer *ours)
{
    int64_t now = time(NULL);
    *slurm = ask_slurm(arena, comparison, sample);
    *ours = ask_jobcheck(arena, comparison, sample, now);
    slurm->requests = comparable(arena, slurm->requests, ours->requests);
    ours->requests = comparable(arena, ours->requests, ours->requests);
    return jc_equal(slurm->requests, ours->requests) || now == time(NULL);
}

static void compare_one(struct jc_arena *arena, void *context)
{
    struct comparison *comparison = context;
    struct sample sample = generate(arena, comparison->dialect, comparison->seed);
    if (sample.script)
        write_script(arena, sample.script);
    struct answer slurm = {0};
    struct answer ours = {0};
    for (int tries = 0; tries < MOST_TRIES; tries++)
        if (ask_both(arena, comparison, &sample, &slurm, &ours))
            break;

    if (jc_equal(slurm.requests, ours.requests)) {
        ++*(ours.exited_well ? &comparison->accepted : &comparison->refused);
    } else if (is_excused(&slurm, &ours) || is_refused_later(comparison, &ours)) {
        comparison->excused++;
    } else {
        comparison->different++;
        printf("seed %" PRIu64 ": %s %s %s\n%sslurm: %.200s\n%sjobcheck: %s\n%s\n",
               comparison->seed, jc_join(arena, sample.environment, " "), comparison->client,
               jc_join(arena, sample.arguments, " "), sample.script ? sample.script : "",
               jc_printable(arena, slurm.said), slurm.requests, ours.said, ours.requests);
    }
}

static size_t report_uncovered(const struct comparison *comparison)
{
    size_t count = 0;
    JC_EACH (option, comparison->dialect->options, comparison->dialect->option_count) {
        if (is_generated(option) && !comparison->covered[option->id]) {
            printf("never tried: --%s\n", option->name);
            count++;
        }
    }
    return count;
}

static enum jc_client client_named(const char *name)
{
    if (jc_equal(name, "sbatch"))
        return JC_SBATCH;
    return jc_equal(name, "srun") ? JC_SRUN : JC_SALLOC;
}

static void compare_all(struct jc_arena *arena, void *context)
{
    char **arguments = context;
    int release = jc_release_parse(arguments[2]);
    const char *log = jc_path_beside(arena, getenv("SLURM_CONF"), WITNESS_LOG);
    struct comparison comparison = {
        .client = arguments[1],
        .dialect = jc_dialect_make(arena, release, client_named(arguments[1]), NULL, 0),
        .directory = getcwd(jc_alloc(arena, BUFSIZ, 1), BUFSIZ),
        .witness = open(log, O_RDONLY | O_CLOEXEC),
        .seed = strtoull(arguments[3], NULL, 10),
    };
    if (!release || lseek(comparison.witness, 0, SEEK_END) < 0)
        jc_fail(arena, JC_NOWHERE, "the release is unknown, or %s cannot be read", log);
    for (size_t left = strtoull(arguments[4], NULL, 10); left > 0; left--, comparison.seed++) {
        struct jc_arena scratch;
        jc_arena_init(&scratch, NULL, 0);
        if (!jc_try(&scratch, compare_one, &comparison))
            jc_fail(arena, JC_NOWHERE, "seed %" PRIu64 ": %s", comparison.seed,
                    scratch.error.message);
        jc_arena_release(&scratch);
    }
    size_t uncovered = report_uncovered(&comparison);
    printf("accepted=%zu refused=%zu excused=%zu different=%zu untried=%zu\n", comparison.accepted,
           comparison.refused, comparison.excused, comparison.different, uncovered);
}

int main(int argc, char **argv)
{
    if (argc != 5 || !getenv("SLURM_CONF")) {
        fputs("Usage, in a cluster: compare sbatch|salloc|srun RELEASE FIRST_SEED COUNT\n", stderr);
        return 2;
    }
    setvbuf(stdout, NULL, _IOLBF, 0);
    struct jc_arena arena;
    jc_arena_init(&arena, NULL, 0);
    bool done = jc_try(&arena, compare_all, argv);
    if (!done)
        fprintf(stderr, "compare: %s\n", arena.error.message);
    jc_arena_release(&arena);
    return done ? 0 : 2;
}
