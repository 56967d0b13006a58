/* SPDX-License-Identifier: GPL-2.0-or-later */
/* sbatch also reads the directives of LSF (#BSUB) and PBS, and lets them override its own. This
 * turns them into uses of sbatch's options (xlate_batch_script, _set_bsub_options and
 * _set_pbs_options, 22.05 to 26.05). */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "lib/sbatch/reading.h"
#include "lib/sbatch/values.h"

struct translator {
    struct jc_reading *reading;
    struct jc_arena *arena;
    struct jc_use source;                /* the foreign option */
    const char *latest[JC_OPTION_COUNT]; /* the last value translated for each */
    int64_t gpus;                        /* this and `chunk_keys` are reset for each -l */
    unsigned chunk_keys;
};

/* A foreign option, or a key of PBS's -l. It is ignored if it has neither `option` nor
 * `translate`. */
struct meaning {
    const char *name;
    char letter;
    enum jc_option_value value;
    const char *option;
    void (*translate)(struct translator *, const char *option, const char *value);
};

static void emit(struct translator *translator, const char *option, const char *value)
{
    struct jc_submission *submission = translator->reading->submission;
    struct jc_use use = {jc_dialect_find(translator->reading->invocation->dialect, option).items,
                         value, translator->source.span, 0, true};
    translator->latest[use.option->id] = value;
    *JC_APPEND(translator->arena, submission->uses, submission->use_count) = use;
}

static void emit_number(struct translator *translator, const char *option, int64_t number)
{
    emit(translator, option, jc_format(translator->arena, "%" PRId64, number));
}

static void refuse(struct translator *translator, const char *value, const char *hint)
{
    struct jc_use use = translator->source;
    use.value = value;
    use.translated = true;
    jc_reading_bad_value(translator->reading, &use, hint);
}

static void apply(struct translator *translator, const struct meaning *meaning, const char *value)
{
    if (meaning->translate)
        meaning->translate(translator, meaning->option, value);
    else if (meaning->option)
        emit(translator, meaning->option, value);
}

static int64_t leading_count(const char *text)
{
    return jc_min(jc_max(strtoll(text, NULL, 10), 0), INT32_MAX);
}

static void lsf_hosts(struct translator *translator, const char *option, const char *value)
{
    struct jc_arena *arena = translator->arena;
    emit(translator, option, jc_join(arena, jc_split(arena, value, " "), ","));
}

static void lsf_memory(struct translator *translator, const char *option, const char *value)
{
    bool is_bare = *value && jc_is_digit(value[strlen(value) - 1]);
    emit(translator, option, jc_format(translator->arena, "%s%s", value, is_bare ? "K" : ""));
}

/* Of "LEAST,MOST", sbatch takes the most. */
static void lsf_tasks(struct translator *translator, const char *option, const char *value)
{
    const char *comma = strchr(value, ',');
    emit(translator, option, comma ? comma + 1 : value);
}

static void pbs_size(struct translator *translator, const char *option, const char *value)
{
    size_t length = strlen(value);
    length -= length && strchr("bB", value[length - 1]);
    emit(translator, option, jc_copy_bytes(translator->arena, value, length));
}

/* Reads a value such as "2:ppn=4+node7:gpus=1". sbatch takes a property, such as "amd", for a
 * node's name (_parse_pbs_nodes_opts). */
static void pbs_nodes(struct translator *translator, const char *option, const char *value)
{
    struct jc_strings pieces = jc_split(translator->arena, value, "+:");
    struct jc_strings names = {0};
    int64_t nodes = 0;
    int64_t per_node = 0;
    JC_EACH (item, pieces.items, pieces.count) {
        const char *piece = *item;
        while (*piece && !jc_is_digit(*piece) && !jc_is_letter(*piece))
            piece++;
        if (jc_starts_with(piece, "gpus="))
            emit(translator, "gpus-per-node", piece + strlen("gpus="));
        else if (jc_starts_with(piece, "ppn="))
            per_node += leading_count(piece + strlen("ppn="));
        else if (jc_is_digit(*piece))
            nodes += leading_count(piece);
        else if (*piece)
            jc_strings_add(translator->arena, &names, piece);
    }
    if (nodes)
        emit_number(translator, option, nodes);
    if (per_node)
        emit_number(translator, "ntasks", jc_multiply(per_node, jc_max(nodes, 1)));
    if (names.count)
        emit(translator, "nodelist", jc_join(translator->arena, names, ","));
}

static void pbs_accelerator(struct translator *translator, const char *option, const char *value)
{
    (void)option;
    if (jc_sbatch_after_one_of(value, "true"))
        translator->gpus = jc_max(translator->gpus, 1);
}

static void pbs_accelerators(struct translator *translator, const char *option, const char *value)
{
    (void)option;
    if (!jc_sbatch_count(value, 1, &translator->gpus))
        refuse(translator, value, "Give naccelerators a whole number, 1 or more.");
}

/* `letter` is the character that ends the value. The keys of a PBS Pro chunk come first. */
enum {
    CHUNK_KEYS = 3
};
static const struct meaning resources[] = {
    {"select=", ':', .option = "nodes"},
    {"ncpus=", ':', .option = "mincpus"},
    {"mpiprocs=", ':', .option = "ntasks-per-node"},
    {"accelerator=", ',', .translate = pbs_accelerator},
    {"naccelerators=", ',', .translate = pbs_accelerators},
    {"cput=", ',', .option = "time"},
    {"pcput=", ',', .option = "time"},
    {"walltime=", ',', .option = "time"},
    {"file=", ',', .option = "tmp", .translate = pbs_size},
    {"mem=", ',', .option = "mem", .translate = pbs_size},
    {"nice=", ',', .option = "nice"},
    {"nodes=", ',', .option = "nodes", .translate = pbs_nodes},
    {"proc=", ',', .option = "constraint"},
    {.name = "arch=", ','},
    {.name = "host=", ','},
    {.name = "opsys=", ','},
    {.name = "other=", ','},
    {.name = "pmem=", ','},
    {.name = "pvmem=", ','},
    {.name = "software=", ','},
    {.name = "vmem=", ','},
};

/* Reads one key of -l, and returns the rest of the text. sbatch looks for a key at every character,
 * not only after a separator (_parse_pbs_resource_list). */
static const char *read_resource(struct translator *translator, const char *text)
{
    for (unsigned row = 0; row < JC_COUNT(resources); row++) {
        const struct meaning *key = &resources[row];
        bool any_case = row < CHUNK_KEYS || (key->translate && !key->option);
        const char *value = jc_sbatch_after_one_of(text, key->name);
        if (!value || (!any_case && !jc_starts_with(text, key->name)))
            continue;
        const char *end = strchrnul(value, key->letter);
        apply(translator, key, jc_copy_bytes(translator->arena, value, (size_t)(end - value)));
        translator->chunk_keys |= row < CHUNK_KEYS ? 1U << row : 0;
        return end;
    }
    return text + 1;
}

static void pbs_resources(struct translator *translator, const char *option, const char *list)
{
    (void)option;
    translator->gpus = translator->chunk_keys = 0;
    while (*list)
        list = read_resource(translator, list);
    if (translator->chunk_keys == (1U << CHUNK_KEYS) - 1) {
        int64_t cpus = leading_count(translator->latest[JC_OPTION_MINCPUS]);
        int64_t tasks = leading_count(translator->latest[JC_OPTION_NTASKS_PER_NODE]);
        if (tasks && cpus > tasks)
            emit_number(translator, "cpus-per-task", cpus / tasks);
    }
    if (translator->gpus > 0)
        emit(translator, "gres", jc_format(translator->arena, "gpu:%" PRId64, translator->gpus));
}

static void pbs_attribute(struct translator *translator, const char *option, const char *value)
{
    const char *dependency = jc_sbatch_after_one_of(value, "depend=");
    const char *umask = jc_sbatch_after_one_of(value, "umask=");
    if (dependency)
        emit(translator, option, dependency);
    else if (umask && strtoull(umask, NULL, 0) > 0777)
        refuse(translator, value, "Give a umask from 0 to 0777.");
}

static void pbs_mail(struct translator *translator, const char *option, const char *value)
{
    static const char *const events[][2] = {{"bB", "BEGIN"}, {"eE", "END"}, {"aA", "FAIL"}};
    struct jc_strings names = {0};
    for (size_t i = 0; i < JC_COUNT(events); i++)
        if (strpbrk(value, events[i][0]))
            jc_strings_add(translator->arena, &names, events[i][1]);
    if (strpbrk(value, "nN"))
        emit(translator, option, "NONE");
    else
        emit(translator, option, names.count ? jc_join(translator->arena, names, ",") : value);
}

/* Both are sorted by name, as a dialect must be. */
static const struct meaning lsf_options[] = {
    {"cwd", 'c', JC_VALUE_REQUIRED, "chdir", NULL},
    {"error_file", 'e', JC_VALUE_REQUIRED, "error", NULL},
    {"exclusive", 'x', JC_VALUE_NONE, "exclusive", NULL},
    {"hostname", 'm', JC_VALUE_REQUIRED, "nodelist", lsf_hosts},
    {"job_name", 'J', JC_VALUE_REQUIRED, "job-name", NULL},
    {"memory_limit", 'M', JC_VALUE_REQUIRED, "mem-per-cpu", lsf_memory},
    {"ntasks", 'n', JC_VALUE_REQUIRED, "ntasks", lsf_tasks},
    {"output_file", 'o', JC_VALUE_REQUIRED, "output", NULL},
    {"queue_name", 'q', JC_VALUE_REQUIRED, "partition", NULL},
    {"time", 'W', JC_VALUE_REQUIRED, "time", NULL},
};

static const struct meaning pbs_options[] = {
    {"account", 'A', JC_VALUE_REQUIRED, "account", NULL},
    {"all_env", 'V', JC_VALUE_NONE, NULL, NULL},
    {"array", 't', JC_VALUE_REQUIRED, "array", NULL},
    {"attributes", 'W', JC_VALUE_REQUIRED, "dependency", pbs_attribute},
    {"checkpoint", 'c', JC_VALUE_REQUIRED, NULL, NULL},
    {"destination", 'q', JC_VALUE_REQUIRED, "partition", NULL},
    {"error", 'e', JC_VALUE_REQUIRED, "error", NULL},
    {"hold", 'h', JC_VALUE_NONE, "hold", NULL},
    {"interactive", 'I', JC_VALUE_NONE, NULL, NULL},
    {"job_array", 'J', JC_VALUE_REQUIRED, "array", NULL},
    {"job_name", 'N', JC_VALUE_REQUIRED, "job-name", NULL},
    {"join", 'j', JC_VALUE_REQUIRED, NULL, NULL},
    {"keep", 'k', JC_VALUE_REQUIRED, NULL, NULL},
    {"mail_options", 'm', JC_VALUE_REQUIRED, "mail-type", pbs_mail},
    {"mail_user_list", 'M', JC_VALUE_REQUIRED, "mail-user", NULL},
    {"no_std", 'z', JC_VALUE_NONE, NULL, NULL},
    {"out", 'o', JC_VALUE_REQUIRED, "output", NULL},
    {"priority", 'p', JC_VALUE_REQUIRED, "nice", NULL},
    {"rerunable", 'r', JC_VALUE_REQUIRED, NULL, NULL},
    {"resource_list", 'l', JC_VALUE_REQUIRED, NULL, pbs_resources},
    {"running_user", 'u', JC_VALUE_REQUIRED, NULL, NULL},
    {"script_path", 'S', JC_VALUE_REQUIRED, NULL, NULL},
    {"start_time", 'a', JC_VALUE_REQUIRED, "begin", NULL},
    {"variable_list", 'v', JC_VALUE_REQUIRED, "export", NULL},
    {"working_dir", 'C', JC_VALUE_REQUIRED, NULL, NULL},
};

/* From 23.02 these two letters, which have no long names, are --chdir. */
static const struct jc_option pbs_directories[] = {
    {.name = "chdir", .letter = 'd', .value = JC_VALUE_REQUIRED},
    {.name = "chdir", .letter = 'w', .value = JC_VALUE_REQUIRED},
};

/* Only the first of these that has a line in the script is read. */
static const struct scheduler {
    const char *marker;
    const struct meaning *meanings;
    size_t count;
} schedulers[] = {
    {"#BSUB", lsf_options, JC_COUNT(lsf_options)},
    {"#PBS", pbs_options, JC_COUNT(pbs_options)},
};

static struct jc_dialect *dialect_of(struct jc_arena *arena, const struct scheduler *scheduler,
                                     int release)
{
    struct jc_dialect *dialect = JC_NEW(arena, struct jc_dialect);
    dialect->client = JC_SBATCH;
    dialect->options = JC_NEW_ARRAY(arena, struct jc_option, scheduler->count);
    JC_EACH (meaning, scheduler->meanings, scheduler->count) {
        struct jc_option *option = &dialect->options[dialect->option_count++];
        *option = (struct jc_option){
            .name = meaning->name, .letter = meaning->letter, .value = meaning->value};
        dialect->by_letter[(unsigned char)meaning->letter] = option;
    }
    if (scheduler->meanings == pbs_options && release >= 2302)
        JC_EACH (option, pbs_directories, JC_COUNT(pbs_directories))
            dialect->by_letter[(unsigned char)option->letter] = option;
    return dialect;
}

/* The foreign options are matched into a temporary submission, so that the real one holds only
 * sbatch's own options. */
static void translate(struct jc_reading *reading, const struct scheduler *scheduler,
                      struct jc_words words)
{
    struct jc_arena *arena = reading->arena;
    struct jc_submission found = {0};
    struct jc_invocation invocation = {.dialect = dialect_of(arena, scheduler, reading->release)};
    /* LSF writes -cwd with a single dash. sbatch recognizes it only as the first, third, fifth word
     * and so on, where it expects an option. */
    for (size_t i = 0; scheduler->meanings == lsf_options && i < words.count; i += 2)
        if (jc_equal(words.items[i].text, "-cwd"))
            words.items[i].text = "-c";
    jc_match_options(&(struct jc_reading){arena, &invocation, reading->release, &found, NULL},
                     words);
    JC_EACH (problem, found.problems, found.problem_count) {
        problem->hint = jc_format(
            arena, "sbatch reads %s lines too. Remove this one, or add #SBATCH --ignore-pbs.",
            scheduler->marker);
        problem->translated = true;
        jc_reading_report(reading, *problem);
    }

    struct translator translator = {.reading = reading, .arena = arena};
    JC_EACH (use, found.uses, found.use_count) {
        translator.source = *use;
        if (jc_equal(use->option->name, pbs_directories->name))
            emit(&translator, use->option->name, use->value);
        else
            apply(&translator, &scheduler->meanings[use->option - invocation.dialect->options],
                  use->value);
    }
}

void jc_read_foreign_directives(struct jc_reading *reading)
{
    JC_EACH (scheduler, schedulers, JC_COUNT(schedulers)) {
        struct jc_words words = {0};
        if (jc_read_marked_lines(reading, scheduler->marker, &words)) {
            translate(reading, scheduler, words);
            return;
        }
    }
}
