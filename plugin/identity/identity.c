/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "plugin/identity/identity.h"

#include <errno.h>
#include <grp.h>
#include <inttypes.h>
#include <pwd.h>
#include <stdlib.h>
#include <string.h>

#include "plugin/identity/groups.h"
#include "plugin/log.h"
#include "plugin/system.h"

#define PATIENCE (100 * JC_MILLISECOND)
#define GIVE_UP (10 * JC_SECOND)
#define KEEP_ANSWER (60 * JC_SECOND)
#define KEEP_FAILURE (2 * JC_SECOND)

/* What is looked up: a user, or a group on its own. */
struct key {
    bool is_group;
    uint32_t id;
};

/* For a group, `name` and `groups` both hold its name. In the cache its texts are on the heap: an
 * arena for each user would be mostly empty. */
struct answer {
    struct key key;
    const char *name;   /* NULL if the name service failed */
    const char *groups; /* one a line; NULL if it failed for them */
    bool partial;       /* a source that may yet come up has not been heard */
};

struct entry {
    struct answer answer;
    int64_t wanted_since; /* 0 unless a look-up is due or under way */
    int64_t expires;      /* 0 until the first look-up has ended */
};

struct scratch {
    char *bytes;
    size_t size;
};

/* The thread may be stuck in the name service, so it is never joined. It and the cache last as long
 * as the process, and the plugin is linked so that its code does too. */
static struct {
    pthread_mutex_t mutex;
    pthread_cond_t changed;
    bool started;
    int64_t busy_since; /* 0 while the thread is idle */
    struct entry *entries;
    size_t count;
    size_t capacity;
} cache = {.mutex = PTHREAD_MUTEX_INITIALIZER};

static void enlarge(struct jc_arena *arena, struct scratch *scratch)
{
    scratch->size = scratch->size ? scratch->size * 4 : 16384;
    scratch->bytes = jc_alloc(arena, scratch->size, 1);
}

static const char *group_name(struct jc_arena *arena, struct scratch *scratch, gid_t gid)
{
    struct group group;
    struct group *found = NULL;
    int failure = 0;
    while ((failure = getgrgid_r(gid, &group, scratch->bytes, scratch->size, &found)) == ERANGE)
        enlarge(arena, scratch);
    /* A group with no name is no failure. ENOENT is one: a source that is unavailable. */
    if (failure)
        jc_fail(arena, JC_NOWHERE, "error %d for the group %u", failure, gid);
    return found ? jc_copy(arena, found->gr_name) : jc_format(arena, "%u", gid);
}

static void ask_name_service(struct jc_arena *arena, void *context)
{
    struct answer *answer = context;
    struct scratch scratch = {0};
    struct passwd user;
    struct passwd *found = NULL;
    enlarge(arena, &scratch);
    if (answer->key.is_group) {
        answer->name = answer->groups = group_name(arena, &scratch, answer->key.id);
        return;
    }
    while (getpwuid_r(answer->key.id, &user, scratch.bytes, scratch.size, &found) == ERANGE)
        enlarge(arena, &scratch);
    if (!found)
        jc_fail(arena, JC_NOWHERE, "the name service does not know it");
    answer->name = jc_copy(arena, user.pw_name);

    struct jc_strings groups = {0};
    jc_strings_add(arena, &groups, group_name(arena, &scratch, user.pw_gid));
    struct jc_gids gids = jc_secondary_groups(arena, answer->name, user.pw_gid);
    JC_EACH (gid, gids.items, gids.count)
        jc_strings_add(arena, &groups, group_name(arena, &scratch, *gid));
    answer->partial = gids.partial;
    answer->groups = jc_join(arena, groups, "\n");
}

static struct entry *find_entry(struct key key)
{
    JC_EACH (entry, cache.entries, cache.count)
        if (entry->answer.key.id == key.id && entry->answer.key.is_group == key.is_group)
            return entry;
    return NULL;
}

static struct entry *longest_waiting(void)
{
    struct entry *oldest = NULL;
    JC_EACH (entry, cache.entries, cache.count)
        if (entry->wanted_since && (!oldest || entry->wanted_since < oldest->wanted_since))
            oldest = entry;
    return oldest;
}

/* After a failure the last answer, if there was one, serves on. */
static void store(struct entry *entry, const struct answer *answer)
{
    char *name = answer->name ? strdup(answer->name) : NULL;
    char *groups = name && answer->groups ? strdup(answer->groups) : NULL;
    entry->wanted_since = 0;
    entry->expires = jc_now() + (groups && !answer->partial ? KEEP_ANSWER : KEEP_FAILURE);
    if (!name || (!groups && entry->answer.groups)) {
        free(name);
        return;
    }
    free((char *)entry->answer.name);
    free((char *)entry->answer.groups);
    entry->answer = (struct answer){answer->key, name, groups, answer->partial};
}

/* Called with the mutex, which it lets go of while it asks. */
static void look_up(struct key key)
{
    struct answer answer = {key};
    struct jc_arena arena;
    jc_arena_init(&arena, NULL, 0);
    cache.busy_since = jc_now();
    pthread_mutex_unlock(&cache.mutex);
    if (!jc_try(&arena, ask_name_service, &answer))
        jc_log(JC_LOG_ERROR, "cannot look up %s=%" PRIu32 ": %s", key.is_group ? "gid" : "uid",
               key.id, arena.error.message);
    pthread_mutex_lock(&cache.mutex);
    cache.busy_since = 0;
    store(find_entry(key), &answer);
    pthread_cond_broadcast(&cache.changed);
    jc_arena_release(&arena);
}

static void *serve(void *unused)
{
    pthread_detach(pthread_self());
    pthread_mutex_lock(&cache.mutex);
    while (cache.started) {
        const struct entry *entry = longest_waiting();
        if (entry)
            look_up(entry->answer.key);
        else
            pthread_cond_wait(&cache.changed, &cache.mutex);
    }
    return unused;
}

/* Has the user looked up if that is due. NULL for want of a thread or of memory. */
static struct entry *request(struct key key, int64_t now)
{
    if (!cache.started) {
        pthread_t thread;
        jc_condition_init(&cache.changed);
        cache.started = jc_thread_start(&thread, "jobcheck-names", serve, NULL);
    }
    struct entry *entry = find_entry(key);
    if (!entry && cache.started && JC_RESERVE(cache.entries, cache.capacity, cache.count + 1)) {
        entry = &cache.entries[cache.count++];
        *entry = (struct entry){.answer.key = key};
    }
    if (entry && !entry->wanted_since && now >= entry->expires) {
        entry->wanted_since = now;
        pthread_cond_broadcast(&cache.changed);
    }
    return entry;
}

struct search {
    struct key key;
    struct jc_user *user;
    bool settled;
};

static void search_cache(struct jc_arena *arena, void *context)
{
    struct search *search = context;
    int64_t now = jc_now();
    const struct entry *entry = request(search->key, now);
    if (!entry)
        return;
    int64_t deadline = (cache.busy_since ? cache.busy_since : entry->wanted_since) + PATIENCE;
    for (bool in_time = true; in_time && !entry->answer.groups && entry->wanted_since;) {
        in_time = jc_wait_until(&cache.changed, &cache.mutex, deadline);
        entry = find_entry(search->key);
    }
    search->settled =
        entry->answer.groups || !entry->wanted_since || now - entry->wanted_since > GIVE_UP;
    search->user->name = jc_copy(arena, entry->answer.name);
    search->user->groups = jc_split(arena, entry->answer.groups, "\n");
}

static bool find(struct jc_arena *arena, struct key key, struct jc_user *user)
{
    struct search search = {key, user, true};
    pthread_mutex_lock(&cache.mutex);
    bool done = jc_try(arena, search_cache, &search);
    pthread_mutex_unlock(&cache.mutex);
    if (!done)
        jc_fail_again(arena);
    return search.settled;
}

bool jc_identity_find(struct jc_arena *arena, uint32_t uid, struct jc_user *user)
{
    return find(arena, (struct key){false, uid}, user);
}

bool jc_identity_find_group(struct jc_arena *arena, uint32_t gid, const char **name)
{
    struct jc_user group = {0};
    bool settled = find(arena, (struct key){true, gid}, &group);
    *name = group.name;
    return settled;
}
