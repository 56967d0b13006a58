/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tests/differential/generate.h"

#include <string.h>

struct generator {
    struct jc_arena *arena;
    const struct jc_dialect *dialect;
    uint64_t state;
    bool is_tame;  /* keeps to usual values, so that enough samples are accepted */
    bool is_sizes; /* keeps to the options that bear on one another */
    struct sample sample;
    struct jc_buffer script;
};

static const struct samples {
    const char *key;
    const char *usual;
    const char *odd;
} samples[] = {
#define SAMPLES(key, usual, odd) {key, usual, odd},
#include "tests/differential/samples.def"
#undef SAMPLES
};

static const char *const readers[] = {
#define OPTION(ID, name, letter, VALUE, clients, SCOPE, first, last, FIELD, reader) #reader,
#include "lib/sbatch/options.def"
#undef OPTION
};

/* splitmix64 */
static size_t below(struct generator *g, size_t bound)
{
    uint64_t mixed = g->state += 0x9e3779b97f4a7c15U;
    mixed = (mixed ^ mixed >> 30U) * 0xbf58476d1ce4e5b9U;
    mixed = (mixed ^ mixed >> 27U) * 0x94d049bb133111ebU;
    return (mixed ^ mixed >> 31U) % bound;
}

static bool one_in(struct generator *g, size_t count)
{
    return below(g, count) == 0;
}

static bool oddly(struct generator *g, size_t count)
{
    return !g->is_tame && one_in(g, count);
}

static const char *pick(struct generator *g, const char *choices)
{
    struct jc_strings list = jc_split(g->arena, choices, " ");
    char *choice = jc_copy(g->arena, list.items[below(g, list.count)]);
    for (char *space = choice; (space = strchr(space, '~'));)
        *space = ' ';
    return choice;
}

static const char *pick_sample(struct generator *g, const char *key)
{
    JC_EACH (row, samples, JC_COUNT(samples))
        if (jc_equal(row->key, key))
            return pick(g, oddly(g, 3) ? row->odd : row->usual);
    return NULL;
}

static const char *pick_value(struct generator *g, const struct jc_option *option)
{
    if (oddly(g, 40))
        return "";
    const char *value = pick_sample(g, option->name);
    if (!value)
        value = pick_sample(g, readers[option->id]);
    return value ? value : pick(g, "1 0 yes no");
}

bool is_generated(const struct jc_option *option)
{
    return option->clients & JC_SBATCH;
}

static bool is_size(const struct jc_option *option)
{
    return option->id == JC_OPTION_HINT || option->id == JC_OPTION_SEGMENT ||
           option->id == JC_OPTION_EXTRA_NODE_INFO ||
           (option->field != JC_NO_FIELD && (JC_FIELD_BIT(option->field) & JC_SIZE_FIELDS));
}

static const struct jc_option *pick_option(struct generator *g)
{
    if (g->is_sizes && one_in(g, 3))
        return jc_dialect_find(g->dialect, pick(g, "nodes ntasks gpus gres")).items;
    const struct jc_option *option = NULL;
    do
        option = &g->dialect->options[below(g, g->dialect->option_count)];
    while (!is_generated(option) || (g->is_sizes && !is_size(option)));
    return option;
}

/* Mostly whole, at times cut short, and now and then misspelt. */
static const char *pick_name(struct generator *g, const struct jc_option *option)
{
    char *name = jc_copy(g->arena, option->name);
    size_t length = strlen(name);
    if (oddly(g, 8))
        name[1 + below(g, length)] = '\0';
    else if (oddly(g, 40))
        name[below(g, length)] = '_';
    return name;
}

static const char *quote(struct generator *g, const char *value)
{
    if (!one_in(g, strpbrk(value, " #") ? 2 : 6))
        return value;
    const char *mark = pick(g, "' \"");
    if (oddly(g, 20))
        return jc_format(g->arena, "%s%s", pick(g, "' \" \\"), value);
    return jc_format(g->arena, "%s%s%s", mark, value, mark);
}

/* Adds an option to `words`, in one of the ways in which it can be written. */
static void add_option(struct generator *g, struct jc_strings *words, bool in_script)
{
    const struct jc_option *option = pick_option(g);
    bool is_short = option->letter && one_in(g, 2);
    const char *name = is_short ? jc_format(g->arena, "-%c", option->letter)
                                : jc_format(g->arena, "--%s", pick_name(g, option));
    bool has_value =
        option->value == JC_VALUE_OPTIONAL ? one_in(g, 2) : option->value == JC_VALUE_REQUIRED;
    /* On the command line a slip would turn another word into the script. After --gres it would
     * name a resource, and which of those exist depends on the site. */
    bool is_gres = option->field != JC_NO_FIELD && (JC_FIELD_BIT(option->field) & JC_GRES_FIELDS);
    if (has_value == (in_script && !is_gres && oddly(g, 40))) {
        jc_strings_add(g->arena, words, name);
        return;
    }
    const char *value = in_script ? quote(g, pick_value(g, option)) : pick_value(g, option);
    if (is_gres && strspn(value, "'\"\\") == strlen(value))
        value = pick_sample(g, option->name);
    if (option->value == JC_VALUE_REQUIRED && (one_in(g, 3) || (is_short && !*value)) &&
        (in_script || is_short || jc_equal(name + 2, option->name))) {
        jc_strings_add(g->arena, words, name);
        jc_strings_add(g->arena, words, value);
    } else {
        jc_strings_add(g->arena, words,
                       jc_format(g->arena, is_short ? "%s%s" : "%s=%s", name, value));
    }
}

static void add_directives(struct generator *g)
{
    for (size_t lines = 1 + below(g, 5); lines > 0; lines--) {
        struct jc_strings words = {0};
        do
            add_option(g, &words, true);
        while (one_in(g, 5));
        if (oddly(g, 15))
            jc_strings_add(g->arena, &words, pick(g, "#~note \"\"~-n9 stray -- : \\ -HO hetjob"));
        const char *marker = oddly(g, 15) ? pick(g, "#SBATCH ~#SBATCH~ #sbatch~ ##SBATCH~ #SLURM~ "
                                                    "#SBATCH\t \n#SBATCH~ true\n#SBATCH~")
                                          : "#SBATCH ";
        jc_buffer_format(&g->script, "%s%s\n", marker, jc_join(g->arena, words, " "));
    }
}

static void add_foreign_directives(struct generator *g, const char *marker)
{
    for (size_t lines = 1 + below(g, 4); lines > 0; lines--) {
        for (size_t commands = oddly(g, 10) ? 98 + below(g, 5) : 0; commands > 0; commands--)
            jc_buffer_add(&g->script, one_in(g, 4) ? "\n" : "true\n");
        jc_buffer_format(&g->script, "%s %s\n", marker, pick_sample(g, marker));
    }
}

static void add_script(struct generator *g)
{
    jc_buffer_add(&g->script,
                  oddly(g, 50) ? pick(g, "\n#!/bin/sh\n #!/bin/sh\r\n #\n #!\n") : "#!/bin/sh\n");
    add_directives(g);
    while (one_in(g, 10)) {
        jc_buffer_format(&g->script, "#SBATCH %s\n", pick(g, "hetjob hetjob packjob HetJob"));
        add_directives(g);
    }
    if (one_in(g, 30))
        jc_buffer_add(&g->script, "#SBATCH --ignore-pbs\n");
    if (one_in(g, 30))
        jc_strings_add(g->arena, &g->sample.arguments, "--ignore-pbs");
    if (one_in(g, 6))
        add_foreign_directives(g, "#PBS");
    if (one_in(g, 16))
        add_foreign_directives(g, "#BSUB");
    jc_buffer_add(&g->script, "true\n");
    g->sample.script = jc_buffer_text(&g->script);
}

/* The name is guessed, not taken from the reader's table, so that a gap there shows. */
static void add_variable(struct generator *g)
{
    static const char *const irregular[][2] = {
        {"array", "ARRAY_INX"},      {"bb", "BURST_BUFFER"},     {"cpu-freq", "CPU_FREQ_REQ"},
        {"time", "TIMELIMIT"},       {"switches", "REQ_SWITCH"}, {"mem", "MEM_PER_NODE"},
        {"segment", "SEGMENT_SIZE"},
    };
    const struct jc_option *option = pick_option(g);
    char *name = jc_copy(g->arena, option->name);
    for (char *c = name; *c; c++)
        *c = (char)(jc_is_letter(*c) ? *c - 'a' + 'A' : *c == '-' ? '_' : *c);
    for (size_t i = 0; i < JC_COUNT(irregular); i++)
        if (jc_equal(irregular[i][0], option->name))
            name = jc_copy(g->arena, irregular[i][1]);
    enum jc_client client = g->dialect->client;
    const char *prefix = client == JC_SBATCH ? "SBATCH" : client == JC_SALLOC ? "SALLOC" : "SLURM";
    if (one_in(g, 8))
        prefix = pick(g, "SBATCH SALLOC SLURM SRUN");
    const char *start = jc_format(g->arena, "%s_%s=", prefix, name);
    JC_EACH (earlier, g->sample.environment.items, g->sample.environment.count)
        if (jc_starts_with(*earlier, start))
            return;
    jc_strings_add(g->arena, &g->sample.environment,
                   jc_format(g->arena, "%s%s", start, pick_value(g, option)));
}

struct sample generate(struct jc_arena *arena, const struct jc_dialect *dialect, uint64_t seed)
{
    struct generator g = {.arena = arena, .dialect = dialect, .state = seed, .script.arena = arena};
    struct jc_strings *arguments = &g.sample.arguments;
    g.is_tame = one_in(&g, 2);
    g.is_sizes = one_in(&g, 3);
    bool has_script = dialect->client == JC_SBATCH && !one_in(&g, 20);
    if (has_script)
        add_script(&g);
    while (one_in(&g, 3))
        add_variable(&g);
    for (size_t count = has_script ? 0 : 1 + below(&g, 4); count > 0; count--)
        add_option(&g, arguments, false);
    while (one_in(&g, 4)) {
        add_option(&g, arguments, false);
        if (has_script && one_in(&g, 10)) {
            jc_strings_add(arena, arguments, ":");
            add_option(&g, arguments, false);
        }
    }
    if (!has_script)
        jc_strings_add(arena, arguments,
                       dialect->client == JC_SBATCH ? "--wrap=true" : "/bin/true");
    if (dialect->client != JC_SBATCH && one_in(&g, 4))
        jc_strings_add(arena, arguments, pick(&g, "-n9 --help word"));
    return g.sample;
}
