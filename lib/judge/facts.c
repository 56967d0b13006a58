/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "lib/judge/facts.h"

#include "lib/base/yaml_read.h"

const struct jc_facts jc_no_facts = {
    .user.uid = JC_UNSET, .active_jobs = JC_UNSET, .until_maintenance = JC_UNSET, .now = JC_UNSET};

void jc_facts_read_jobs(struct jc_arena *arena, const struct jc_yaml *list, struct jc_facts *facts)
{
    struct jc_yaml_list items = jc_yaml_list(list);
    struct jc_job_group *group = JC_NEW_ARRAY(arena, struct jc_job_group, items.count);
    facts->job_groups = group;
    facts->job_group_count = items.count;
    facts->active_jobs = 0;
    JC_EACH (item, items.items, items.count) {
        const struct jc_yaml *count = jc_yaml_find(item, "count");
        jc_yaml_expect_keys(arena, item, "partition account qos count");
        *group = (struct jc_job_group){jc_yaml_text_at(arena, item, "partition"),
                                       jc_yaml_text_at(arena, item, "account"),
                                       jc_yaml_text_at(arena, item, "qos"),
                                       count ? jc_yaml_number(arena, count, 0, UINT32_MAX) : 1};
        facts->active_jobs += group++->count;
    }
}
