/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "lib/sbatch/dialect.h"

#include <stdlib.h>
#include <string.h>

/* The abbreviations that options.def uses. */
enum {
    B = JC_SBATCH,
    A = JC_SALLOC,
    R = JC_SRUN,
    BA = B | A,
    BR = B | R,
    AR = A | R,
    BAR = B | A | R,
    NOW = JC_CURRENT,
};
#define JC_FIELD_NONE JC_NO_FIELD

const struct jc_option jc_option_table[JC_OPTION_SITE] = {
#define OPTION(ID, name, letter, VALUE, clients, SCOPE, first, last, FIELD, reader)                \
    {name,    JC_OPTION_##ID,   letter,           JC_VALUE_##VALUE,                                \
     clients, JC_SCOPE_##SCOPE, JC_FIELD_##FIELD, first,                                           \
     last},
#include "lib/sbatch/options.def"
#undef OPTION
};

static int compare_names(const void *a, const void *b)
{
    return strcmp(((const struct jc_option *)a)->name, ((const struct jc_option *)b)->name);
}

static void add_site_option(struct jc_dialect *dialect, const struct jc_site_option *site)
{
    /* Slurm disables a plugin's option whose name is taken (_add_one_option, 22.05 to 26.05). */
    JC_EACH (option, dialect->options, dialect->option_count)
        if (jc_equal(option->name, site->name))
            return;
    dialect->options[dialect->option_count++] = (struct jc_option){
        .name = site->name,
        .id = JC_OPTION_SITE,
        .value = site->value,
        .clients = BAR,
        .scope = JC_SCOPE_JOB,
        .field = JC_FIELD_SITE_OPTIONS,
        .first = JC_OLDEST_RELEASE,
        .last = NOW,
    };
}

const struct jc_dialect *jc_dialect_make(struct jc_arena *arena, int release, enum jc_client client,
                                         const struct jc_site_option *site, size_t site_count)
{
    struct jc_dialect *dialect = JC_NEW(arena, struct jc_dialect);
    dialect->release = (int)jc_min(jc_max(release, JC_OLDEST_RELEASE), JC_NEWEST_RELEASE);
    dialect->client = client;
    dialect->options =
        JC_NEW_ARRAY(arena, struct jc_option, JC_COUNT(jc_option_table) + site_count);
    JC_EACH (option, jc_option_table, JC_COUNT(jc_option_table))
        if ((option->clients & client) && option->first <= dialect->release &&
            dialect->release <= option->last)
            dialect->options[dialect->option_count++] = *option;
    JC_EACH (option, site, site_count)
        add_site_option(dialect, option);

    qsort(dialect->options, dialect->option_count, sizeof *dialect->options, compare_names);
    JC_EACH (option, dialect->options, dialect->option_count)
        if (option->letter)
            dialect->by_letter[(unsigned char)option->letter] = option;
    return dialect;
}

struct jc_option_matches jc_dialect_find(const struct jc_dialect *dialect, const char *name)
{
    size_t low = 0;
    size_t high = dialect->option_count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (strcmp(dialect->options[middle].name, name) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    struct jc_option_matches matches = {dialect->options + low, 0};
    while (low + matches.count < dialect->option_count &&
           jc_starts_with(matches.items[matches.count].name, name)) {
        if (jc_equal(matches.items[matches.count++].name, name))
            break;
    }
    return matches;
}
