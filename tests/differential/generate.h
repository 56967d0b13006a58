/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Makes up submissions, good and bad, from the option table. A seed always gives the same one. */
#ifndef JC_TESTS_DIFFERENTIAL_GENERATE_H
#define JC_TESTS_DIFFERENTIAL_GENERATE_H

#include "lib/sbatch/sbatch.h"

struct sample {
    const char *script; /* NULL with --wrap, salloc and srun */
    struct jc_strings arguments;
    struct jc_strings environment;
};

struct sample generate(struct jc_arena *arena, const struct jc_dialect *dialect, uint64_t seed);

/* Whether generate() draws on the option. For salloc and srun it keeps to those that sbatch has. */
bool is_generated(const struct jc_option *option);

#endif
