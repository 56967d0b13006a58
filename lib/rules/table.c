/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "lib/rules/builtin.h"

const struct jc_builtin *const jc_builtins[] = {
    &jc_pick_partition, &jc_fewest_nodes, &jc_time_required, &jc_max_time,
    &jc_max_active,     &jc_max_running,  &jc_fits_cluster,  NULL,
};

const struct jc_builtin *jc_builtin_named(const char *name)
{
    const struct jc_builtin *const *builtin = jc_builtins;
    while (*builtin && !jc_equal((*builtin)->name, name))
        builtin++;
    return *builtin;
}
