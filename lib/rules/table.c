/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "lib/rules/builtin.h"

#define BUILTINS(X)                                                                                \
    X(jc_pick_partition)                                                                           \
    X(jc_fewest_nodes)                                                                             \
    X(jc_time_required)                                                                            \
    X(jc_max_time)                                                                                 \
    X(jc_max_active)                                                                               \
    X(jc_max_running)                                                                              \
    X(jc_fits_cluster)                                                                             \
    X(jc_fits_account)

#define DECLARE(name) extern const struct jc_builtin name;
BUILTINS(DECLARE)

#define ADDRESS(name) &(name),
const struct jc_builtin *const jc_builtins[] = {BUILTINS(ADDRESS) NULL};

const struct jc_builtin *jc_builtin_named(const char *name)
{
    const struct jc_builtin *const *builtin = jc_builtins;
    while (*builtin && !jc_equal((*builtin)->name, name))
        builtin++;
    return *builtin;
}
