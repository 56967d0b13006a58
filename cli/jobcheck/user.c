/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/jobcheck/user.h"

#include <grp.h>
#include <pwd.h>
#include <unistd.h>

#include "lib/judge/records.h"

static void add_group(struct jc_arena *arena, struct jc_strings *names, gid_t id)
{
    const struct group *group = getgrgid(id);
    if (group && !jc_strings_contain(*names, group->gr_name))
        jc_strings_add(arena, names, jc_copy(arena, group->gr_name));
}

/* The primary group comes first even after newgrp, as it does in the plugin. */
static struct jc_strings own_groups(struct jc_arena *arena)
{
    struct jc_strings names = {0};
    const struct passwd *account = getpwuid(getuid());
    if (account)
        add_group(arena, &names, account->pw_gid);
    add_group(arena, &names, getgid());
    int room = (int)jc_max(getgroups(0, NULL), 1);
    gid_t *ids = JC_NEW_ARRAY(arena, gid_t, (size_t)room);
    int count = getgroups(room, ids);
    for (int i = 0; i < count; i++)
        add_group(arena, &names, ids[i]);
    return names;
}

static struct jc_strings groups_of(struct jc_arena *arena, const char *user, gid_t primary)
{
    struct jc_strings names = {0};
    int count = 0;
    getgrouplist(user, primary, NULL, &count);
    int room = count;
    gid_t *ids = JC_NEW_ARRAY(arena, gid_t, (size_t)room);
    getgrouplist(user, primary, ids, &count);
    for (int i = 0; i < jc_min(count, room); i++)
        add_group(arena, &names, ids[i]);
    return names;
}

/* A built-in reads the groups only to see who a partition admits. An expression may do anything. */
static bool names_groups(const struct jc_rule *rules, size_t count)
{
    JC_EACH (rule, rules, count)
        if ((rule->reads.needs & JC_NEEDS_GROUPS) &&
            (!rule->builtin || rule->when || rule->except || rule->limit || rule->message ||
             rule->hint))
            return true;
    return false;
}

static bool groups_matter(const struct jc_policy *policy)
{
    JC_EACH (advice, policy->advice, policy->advice_count)
        if (names_groups(&advice->rule, 1))
            return true;
    for (size_t i = 0; policy->cluster && i < policy->cluster->partition_count; i++)
        if (policy->cluster->partitions[i].allow_groups.count)
            return policy->needs & JC_NEEDS_GROUPS;
    return names_groups(policy->checks, policy->check_count) ||
           names_groups(policy->rewrites, policy->rewrite_count);
}

static bool has_associations(const struct jc_policy *policy)
{
    return policy->cluster && policy->cluster->records.associations;
}

static struct jc_user calling_user(struct jc_arena *arena, const struct jc_policy *policy)
{
    struct jc_user user = jc_no_facts.user;
    user.uid = getuid();
    const struct passwd *account = (policy->needs & JC_NEEDS_USER_NAME) || has_associations(policy)
                                       ? getpwuid(getuid())
                                       : NULL;
    if (account)
        user.name = jc_copy(arena, account->pw_name);
    if (groups_matter(policy))
        user.groups = own_groups(arena);
    jc_user_find_associations(arena, &user, policy->cluster);
    return user;
}

/* Someone who is asked for by name, and whom the cluster file lacks, has no account. */
static struct jc_user named_user(struct jc_arena *arena, const struct jc_policy *policy,
                                 const char *name)
{
    struct jc_user user = jc_no_facts.user;
    user.name = name;
    bool is_filed = jc_user_find_associations(arena, &user, policy->cluster);
    const struct passwd *account = getpwnam(name);
    if (!account && !is_filed)
        jc_fail(arena, JC_NOWHERE,
                "--user: neither this machine nor the cluster file has a user '%s'",
                jc_excerpt(arena, name));
    if (!is_filed && has_associations(policy))
        jc_user_set_associations(&user, (struct jc_associations){0});
    if (account) {
        user.uid = account->pw_uid;
        user.groups = groups_of(arena, name, account->pw_gid);
    }
    return user;
}

struct jc_user jc_find_user(struct jc_arena *arena, const struct jc_policy *policy,
                            const char *name)
{
    return name ? named_user(arena, policy, name) : calling_user(arena, policy);
}

struct jc_user jc_whole_user(struct jc_arena *arena, const char *name)
{
    struct jc_user user = jc_no_facts.user;
    const struct passwd *account = name ? getpwnam(name) : getpwuid(getuid());
    if (!account)
        jc_fail(arena, JC_NOWHERE, "this machine has no user %s",
                name ? jc_excerpt(arena, name) : "with your id");
    user.name = jc_copy(arena, account->pw_name);
    user.uid = account->pw_uid;
    user.groups = name ? groups_of(arena, user.name, account->pw_gid) : own_groups(arena);
    return user;
}

const char *jc_group_of_job(struct jc_arena *arena, const struct jc_user *user)
{
    if (user->uid != getuid())
        return user->groups.count ? user->groups.items[0] : NULL;
    const struct group *group = getgrgid(getgid());
    return group ? jc_copy(arena, group->gr_name) : jc_format(arena, "%u", getgid());
}
