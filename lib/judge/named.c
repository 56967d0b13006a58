/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "lib/judge/named.h"

#include <inttypes.h>

#include "lib/base/nearest.h"
#include "lib/judge/policy.h"
#include "lib/judge/records.h"
#include "lib/syntax/hostlist.h"

static const char *nearest_license(struct jc_arena *arena, const struct jc_facts *facts,
                                   const char *typed)
{
    struct jc_license_list declared = jc_declared_licenses(arena, facts);
    struct jc_nearest nearest = {.typed = typed};
    JC_EACH (license, declared.items, declared.count)
        if (license->count && !jc_starts_with(license->name, JC_POOL_PREFIX))
            jc_nearest_offer(&nearest, license->name);
    return nearest.best;
}

/* Follows license_validate(). The pool's licences are the plugin's own affair, and from 25.05 a
 * name may stand for a whole hierarchy, whose count is not known here. */
bool jc_licenses_exist(struct jc_arena *arena, const struct jc_facts *facts,
                       const struct jc_request *request, struct jc_obstacle *obstacle)
{
    struct jc_license_list list = {0};
    if (facts->cluster->settings.allows_missing_licenses ||
        jc_licenses_parse(arena, request->licenses, &list) || list.any)
        return true;
    JC_EACH (license, list.items, list.count) {
        int64_t total = jc_count_licenses(facts, license->name);
        if (total == JC_UNSET || license->count <= total || license->symbol ||
            strchr(license->name, '(') || jc_starts_with(license->name, JC_POOL_PREFIX))
            continue;
        *obstacle = (struct jc_obstacle){
            JC_LACKS_LICENSES,
            JC_FIELD_LICENSES,
            license->count,
            total,
            .name = license->name,
            .type = total ? NULL : nearest_license(arena, facts, license->name)};
        return false;
    }
    return true;
}

static bool has_exceptions(struct jc_strings names)
{
    JC_EACH (name, names.items, names.count)
        if (**name == '-')
            return true;
    return false;
}

static bool is_excepted(struct jc_arena *arena, struct jc_strings names, const char *name)
{
    return name && jc_names_contain(names, jc_format(arena, "-%s", name));
}

/* Follows _valid_job_access_resv(). Where a reservation has both names and exceptions, only the
 * exceptions are sure. An account's place covers those below it if associations are enforced. */
static bool is_for_job(struct jc_arena *arena, const struct jc_facts *facts,
                       const struct jc_limits *limits, struct jc_obstacle *obstacle)
{
    const struct jc_reservation *reservation = limits->reservation;
    const struct jc_user *user = &facts->user;
    bool is_plain = !has_exceptions(reservation->users) && !has_exceptions(reservation->accounts);
    if (facts->by_administrator || user->uid == 0)
        return true;
    if (is_excepted(arena, reservation->users, user->name) ||
        (is_plain && reservation->users.count && user->name &&
         !jc_names_contain(reservation->users, user->name) &&
         !jc_strings_contain(reservation->users, jc_format(arena, "%" PRId64, user->uid))))
        return jc_blame(obstacle, JC_RESERVATION_BARRED, JC_FIELD_RESERVATION, reservation->name);
    if (!limits->association || !facts->cluster->settings.enforces_associations)
        return true;
    if (is_excepted(arena, reservation->accounts, limits->account_name) ||
        (is_plain && reservation->accounts.count &&
         !jc_is_under(limits->association, reservation->accounts)))
        return jc_blame(obstacle, JC_RESERVATION_BARRED, JC_FIELD_ACCOUNT, reservation->name);
    return true;
}

/* job_test_resv() needs every node of --nodelist in it. A list that is longer than the job is one
 * to choose from. */
static bool holds_named_nodes(struct jc_arena *arena, const struct jc_limits *limits,
                              const struct jc_request *request, struct jc_obstacle *obstacle)
{
    struct jc_strings named = {0};
    struct jc_strings reserved = {0};
    struct jc_map set = {0};
    if (!request->nodelist || !limits->reserved_nodes || strpbrk(request->nodelist, "/{*") ||
        jc_hostlist_expand(arena, request->nodelist, &named) ||
        (int64_t)named.count >
            jc_or_default(request->min_nodes, jc_or_default(request->ntasks, JC_UNLIMITED)) ||
        jc_hostlist_expand(arena, limits->reservation->nodes, &reserved))
        return true;
    JC_EACH (name, reserved.items, reserved.count)
        jc_map_put(arena, &set, *name, *name);
    JC_EACH (name, named.items, named.count)
        if (!jc_map_get(&set, *name) && !jc_equal(*name, "ALL") && !jc_equal(*name, "localhost"))
            return jc_blame(obstacle, JC_NODE_NOT_RESERVED, JC_FIELD_NODELIST, *name);
    return true;
}

bool jc_may_use_reservation(struct jc_arena *arena, const struct jc_facts *facts,
                            const struct jc_limits *limits, const struct jc_request *request,
                            struct jc_obstacle *obstacle)
{
    if (!request->reservation || strchr(request->reservation, ',') || !limits->partition ||
        !jc_knows_reservations(facts))
        return true;
    if (!limits->reservation)
        return jc_blame(obstacle, JC_UNKNOWN_RESERVATION, JC_FIELD_RESERVATION,
                        request->reservation);
    if (is_for_job(arena, facts, limits, obstacle) &&
        holds_named_nodes(arena, limits, request, obstacle))
        return true;
    obstacle->limits = limits;
    return false;
}
