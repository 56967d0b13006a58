#include "cli/jobcheck/user.h"

#include <grp.h>
#include <pwd.h>
#include <unistd.h>

#include "lib/judge/policy.h"

static void add_group(struct jc_arena *arena, struct jc_strings *names, gid_t id)
{
    const struct group *group = getgrgid(id);
    if (group && !jc_strings_contain(*names, group->gr_name))
        jc_strings_add(arena, names, jc_copy(arena, group->gr_name));
}

static struct jc_strings own_groups(struct jc_arena *arena)
{
    struct jc_strings names = {0};
    add_group(arena, &names, getgid());
    int room = (int)jc_max(getgroups(0, NULL), 1);
    gid_t *ids = JC_NEW_ARRAY(arena, gid_t, (size_t)room);
    int count = getgroups(room, ids);
    for (int i = 0; i < count; i++)
        add_group(arena, &names, ids[i]);
    return names;
}

struct jc_user jc_calling_user(struct jc_arena *arena, unsigned needs)
{
    struct jc_user user = jc_no_facts.user;
    user.uid = getuid();
    const struct passwd *account = needs & JC_NEEDS_USER_NAME ? getpwuid(getuid()) : NULL;
    if (account)
        user.name = jc_copy(arena, account->pw_name);
    if (needs & JC_NEEDS_GROUPS)
        user.groups = own_groups(arena);
    return user;
}
