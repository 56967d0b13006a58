/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/common/groups.h"

#include <grp.h>

struct jc_strings jc_group_aliases(struct jc_arena *arena, struct jc_strings groups)
{
    struct jc_strings aliases = {0};
    JC_EACH (name, groups.items, groups.count) {
        const struct group *group = getgrnam(*name);
        group = group ? getgrgid(group->gr_gid) : NULL;
        if (group && !jc_strings_contain(groups, group->gr_name) &&
            !jc_strings_contain(aliases, group->gr_name))
            jc_strings_add(arena, &aliases, jc_copy(arena, group->gr_name));
    }
    return aliases;
}
