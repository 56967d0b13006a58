/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A slurm.conf, which may include itself. */
#include "cli/admin/site_conf.h"
#include "tests/fuzz/harness.h"

void fuzz(struct jc_arena *arena, struct jc_file input)
{
    struct jc_site_conf conf = {0};
    jc_site_conf_read(arena, &conf, input.path);
    REQUIRE(jc_site_conf_get(arena, &conf, "Licenses") ==
            jc_site_conf_get(arena, &conf, "LICENSES"));
}
