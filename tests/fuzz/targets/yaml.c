/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Any YAML document. */
#include "lib/base/yaml.h"
#include "tests/fuzz/harness.h"

void fuzz(struct jc_arena *arena, struct jc_file input)
{
    REQUIRE(jc_yaml_parse(arena, input)->at.line > 0);
}
