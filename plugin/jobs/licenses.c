/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "plugin/jobs/licenses.h"

#include <inttypes.h>
#include <string.h>

#include "lib/judge/policy.h"

#define SEPARATORS ",;|"

/* The highest slot that is read from a job. The job index has an array by slot, which a huge number
 * in an old job's licences must not enlarge. */
enum {
    MAX_SLOT = 1 << 20
};

/* The first name in `licenses` that begins as the pool's do, or NULL. */
static const char *find_pool_name(const char *licenses)
{
    const char *name = licenses;
    while (name && !jc_starts_with(name, JC_POOL_PREFIX)) {
        name = strpbrk(name, SEPARATORS);
        name = name ? name + 1 : NULL;
    }
    return name;
}

const char *jc_slot_name(struct jc_arena *arena, uint32_t slot)
{
    return jc_format(arena, JC_POOL_PREFIX "%" PRIu32, slot);
}

uint32_t jc_slot_in(const char *licenses)
{
    const char *name = find_pool_name(licenses);
    if (!name)
        return 0;
    name += strlen(JC_POOL_PREFIX);
    int64_t slot = 0;
    return jc_scan_number(&name, &slot) && slot <= MAX_SLOT ? (uint32_t)slot : 0;
}

const char *jc_own_licenses(struct jc_arena *arena, const char *licenses)
{
    if (!find_pool_name(licenses))
        return licenses && *licenses ? licenses : NULL;
    struct jc_strings all = jc_split(arena, licenses, SEPARATORS);
    struct jc_strings own = {0};
    JC_EACH (item, all.items, all.count)
        if (!jc_starts_with(*item, JC_POOL_PREFIX))
            jc_strings_add(arena, &own, *item);
    return own.count ? jc_join(arena, own, strchr(licenses, '|') ? "|" : ",") : NULL;
}

const char *jc_licenses_with_slot(struct jc_arena *arena, const char *own, uint32_t slot)
{
    if (!slot)
        return own;
    const char *name = jc_slot_name(arena, slot);
    return own ? jc_format(arena, "%s,%s", own, name) : name;
}
