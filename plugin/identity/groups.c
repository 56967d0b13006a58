/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "plugin/identity/groups.h"

#include <dlfcn.h>
#include <errno.h>
#include <grp.h>
#include <nss.h>
#include <stdlib.h>
#include <string.h>

#include "lib/base/file.h"
#include "lib/base/text.h"
#include "plugin/log.h"
#include "plugin/system.h"

#define SWITCH_FILE "/etc/nsswitch.conf"
#define SWITCH_LIMIT ((size_t)1 << 20)
#define REMIND_EVERY (3600 * JC_SECOND)

/* What the C library calls in a source's module. Only the second is in every module. */
typedef enum nss_status list_groups(const char *user, gid_t primary, long *count, long *room,
                                    gid_t **gids, long limit, int *error);
typedef enum nss_status find_group(gid_t gid, struct group *group, char *buffer, size_t size,
                                   int *error);

struct source {
    char *name;
    list_groups *list;
    find_group *find;
    bool has_answered;
    int64_t quiet_until;
};

struct question {
    const char *user;
    gid_t primary;
    struct jc_gids groups;
};

/* These last as long as the process, as the C library's own handles on the modules do. */
static struct {
    struct source *items;
    size_t count;
    size_t capacity;
} sources;

/* The words after "DATABASE:", with each action's opening bracket left on. */
static struct jc_strings switch_entry(struct jc_arena *arena, const char *text,
                                      const char *database)
{
    struct jc_strings lines = jc_split(arena, text, "\n");
    JC_EACH (line, lines.items, lines.count) {
        const char *code = jc_copy_bytes(arena, *line, strcspn(*line, "#"));
        struct jc_strings words = jc_split(arena, code, ": \t\r]");
        if (words.count && jc_equal(words.items[0], database))
            return (struct jc_strings){words.items + 1, words.count - 1};
    }
    return (struct jc_strings){0};
}

/* What follows a `[...=return]` is a fallback, which need not be up. */
static struct jc_strings source_names(struct jc_arena *arena)
{
    struct jc_strings names = {0};
    if (jc_is_absent(SWITCH_FILE))
        return names;
    const char *text = jc_read_regular_file(arena, SWITCH_FILE, SWITCH_LIMIT).bytes;
    struct jc_strings words = switch_entry(arena, text, "initgroups");
    if (!words.count)
        words = switch_entry(arena, text, "group");
    JC_EACH (word, words.items, words.count) {
        if (strstr(jc_recase(arena, *word, true), "return"))
            break;
        if (!strpbrk(*word, "[="))
            jc_strings_add(arena, &names, *word);
    }
    return names;
}

/* ISO C has no cast from dlsym()'s pointer to a function's. */
static void bind_function(void *function, void *module, const char *name)
{
    void *address = dlsym(module, name);
    memcpy(function, (const void *)&address, sizeof address);
}

/* NULL if its module is not installed, in which case the C library passes over it too. */
static struct source *open_source(struct jc_arena *arena, const char *name)
{
    JC_EACH (source, sources.items, sources.count)
        if (jc_equal(source->name, name))
            return source;
    void *module = dlopen(jc_format(arena, "libnss_%s.so.2", name), RTLD_LAZY);
    if (!module)
        return NULL;
    struct source source = {0};
    bind_function((void *)&source.list, module, jc_format(arena, "_nss_%s_initgroups_dyn", name));
    bind_function((void *)&source.find, module, jc_format(arena, "_nss_%s_getgrgid_r", name));
    if (!JC_RESERVE(sources.items, sources.capacity, sources.count + 1))
        jc_fail_memory(arena);
    source.name = strdup(name);
    if (!source.name)
        jc_fail_memory(arena);
    sources.items[sources.count] = source;
    return &sources.items[sources.count++];
}

static void add_group(struct jc_arena *arena, struct question *question, gid_t gid)
{
    JC_EACH (known, question->groups.items, question->groups.count)
        if (*known == gid)
            return;
    if (gid != question->primary)
        *JC_APPEND(arena, question->groups.items, question->groups.count) = gid;
}

/* What it lists is kept, for it may be down by the time that the C library asks. */
static enum nss_status ask_for_list(struct jc_arena *arena, const struct source *source,
                                    struct question *question)
{
    long count = 1;
    long room = 64;
    int error = 0;
    gid_t *gids = calloc((size_t)room, sizeof *gids);
    if (!gids)
        jc_fail_memory(arena);
    gids[0] = question->primary;
    enum nss_status status =
        source->list(question->user, question->primary, &count, &room, &gids, -1, &error);
    jc_arena_defer(arena, free, gids);
    JC_EACH (gid, gids, count)
        add_group(arena, question, *gid);
    /* This is how systemd's module says that the user is in none of its groups. */
    return status == NSS_STATUS_UNAVAIL && error == ESRCH ? NSS_STATUS_NOTFOUND : status;
}

/* A group that is too large for the buffer has been found all the same. */
static enum nss_status ask_for_group(const struct source *source, gid_t gid)
{
    struct group group;
    char buffer[1024];
    int error = 0;
    enum nss_status status = source->find(gid, &group, buffer, sizeof buffer, &error);
    return status == NSS_STATUS_TRYAGAIN && error == ERANGE ? NSS_STATUS_SUCCESS : status;
}

/* Distributions name sources that are never started, such as sss, and those say "unavailable" just
 * as one that has broken down does. To fail on that would refuse good jobs for ever. */
static void ask_source(struct jc_arena *arena, struct source *source, struct question *question)
{
    enum nss_status status = NSS_STATUS_NOTFOUND;
    if (source->list)
        status = ask_for_list(arena, source, question);
    else if (source->find)
        status = ask_for_group(source, question->primary);

    /* "Not found" proves nothing: a module may say it of root without asking its server. */
    source->has_answered |= status == NSS_STATUS_SUCCESS;
    if (status != NSS_STATUS_UNAVAIL && status != NSS_STATUS_TRYAGAIN)
        return;
    if (source->has_answered || status == NSS_STATUS_TRYAGAIN)
        jc_fail(arena, JC_NOWHERE, "the group source %s is down", source->name);
    question->groups.partial = true;
    if (jc_now() < source->quiet_until)
        return;
    source->quiet_until = jc_now() + REMIND_EVERY;
    jc_log(JC_LOG_ERROR,
           "the group source %s is unavailable and has given no groups since slurmctld started, "
           "so rules do not see them; start it, or take it out of " SWITCH_FILE,
           source->name);
}

struct jc_gids jc_secondary_groups(struct jc_arena *arena, const char *user, gid_t primary)
{
    struct question question = {.user = user, .primary = primary};
    struct jc_strings names = source_names(arena);
    JC_EACH (name, names.items, names.count) {
        struct source *source = open_source(arena, *name);
        if (source)
            ask_source(arena, source, &question);
    }

    int count = 256;
    gid_t *gids = JC_NEW_ARRAY(arena, gid_t, (size_t)count);
    while (getgrouplist(user, primary, gids, &count) < 0)
        gids = JC_NEW_ARRAY(arena, gid_t, (size_t)count);
    JC_EACH (gid, gids, count)
        add_group(arena, &question, *gid);
    return question.groups;
}
