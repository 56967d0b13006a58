#include "lib/sbatch/formats.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "lib/sbatch/values.h"

#define DIGITS "0123456789"
#define HEX_DIGITS DIGITS "abcdefABCDEF"

/* What follows the first of `prefixes` that `text` starts with, in any case, or NULL. */
static const char *after_one_of(const char *text, const char *prefixes)
{
    while (*prefixes) {
        size_t length = strcspn(prefixes, " ");
        if (strncasecmp(text, prefixes, length) == 0)
            return text + length;
        prefixes += length + (prefixes[length] == ' ');
    }
    return NULL;
}

static bool is_made_of(const char *text, const char *characters)
{
    return !text[strspn(text, characters)];
}

static bool every_item(struct jc_arena *arena, const char *list, bool (*is_valid)(const char *))
{
    struct jc_strings items = jc_split(arena, list, ",");
    JC_EACH (item, items.items, items.count)
        if (!is_valid(*item))
            return false;
    return true;
}

static bool starts_with_interval(const char *text)
{
    char *end = NULL;
    return strtoll(text, &end, 10) != -1 && end != text;
}

static bool is_interval(const char *text)
{
    static const char *const kinds[] = {"energy=", "task=", "filesystem=", "network="};
    JC_EACH (kind, kinds, JC_COUNT(kinds)) {
        const char *found = strcasestr(text, *kind);
        if (found && starts_with_interval(found + strlen(*kind)))
            return true;
    }
    return starts_with_interval(text);
}

bool jc_is_acctg_freq(struct jc_arena *arena, const char *text)
{
    return every_item(arena, text, is_interval);
}

static bool is_governor(const char *text)
{
    return after_one_of(text, "co perf pow user onde sche");
}

/* Kilohertz, or 0. The names rank above any number, in Slurm's order. */
static uint64_t frequency_rank(const char *text)
{
    static const struct {
        const char *names;
        unsigned rank;
    } levels[] = {{"lo", 1}, {"med", 2}, {"him1 highm1", 4}, {"hi", 3}};
    JC_EACH (level, levels, JC_COUNT(levels))
        if (after_one_of(text, level->names))
            return (uint64_t)INT32_MAX + 1 + level->rank;
    return (uint32_t)strtoull(text, NULL, 10);
}

bool jc_is_cpu_freq(struct jc_arena *arena, const char *text)
{
    const char *governor = strchr(text, ':');
    const char *range = jc_copy_bytes(arena, text, strcspn(text, ":"));
    const char *dash = strchr(range, '-');
    if (!dash)
        return !governor && (is_governor(range) || frequency_rank(range));
    return dash != range && frequency_rank(range) &&
           frequency_rank(range) <= frequency_rank(dash + 1) &&
           (!governor || is_governor(governor + 1));
}

bool jc_is_gpu_bind(const char *text)
{
    const char *rest = after_one_of(text, "verbose,");
    if (rest)
        text = rest;
    if ((rest = after_one_of(text, "map_gpu:")))
        return is_made_of(rest, DIGITS "*,");
    if ((rest = after_one_of(text, "mask_gpu:")))
        return is_made_of(rest, HEX_DIGITS "x*,");
    if ((rest = after_one_of(text, "per_task: single:")))
        return strtoll(rest, NULL, 0) >= 0;
    /* Of "closest" and "none", sbatch compares one letter. */
    return after_one_of(text, "c n");
}

static bool is_gpu_level(const char *text)
{
    static const char *const names[] = {"low", "medium", "high", "highm1"};
    if (jc_equal(text, "verbose"))
        return true;
    if (jc_starts_with(text, "memory="))
        text += strlen("memory=");
    JC_EACH (name, names, JC_COUNT(names))
        if (jc_equal(text, *name))
            return true;
    return *text && is_made_of(text, DIGITS);
}

bool jc_is_gpu_freq(struct jc_arena *arena, const char *text)
{
    return *text && every_item(arena, text, is_gpu_level);
}

static bool is_limit(const char *text)
{
    const char *name = after_one_of(text, "RLIMIT_");
    return jc_sbatch_is_one_of(name ? name : text,
                               "all none as core cpu data fsize memlock nofile nproc rss stack");
}

bool jc_is_limit_list(struct jc_arena *arena, const char *text)
{
    return strpbrk(text, " \t") || every_item(arena, text, is_limit);
}

bool jc_is_mem_bind(struct jc_arena *arena, const char *text)
{
    struct jc_strings items = jc_split(arena, text, ",;");
    bool in_list = false;
    JC_EACH (item, items.items, items.count) {
        if (in_list && (jc_is_digit(**item) || is_made_of(*item, HEX_DIGITS)))
            continue;
        in_list = after_one_of(*item, "map_mem mapmem mask_mem maskmem");
        const char *list = strpbrk(*item, ":=");
        if (in_list ? !list || !list[1]
                    : !jc_sbatch_is_one_of(*item, "help p prefer nosort sort q quiet v verbose no "
                                                  "none rank local"))
            return false;
    }
    return items.count;
}

bool jc_is_profile(const char *text)
{
    static const char *const kinds[] = {"none", "all", "energy", "task", "lustre", "network"};
    JC_EACH (kind, kinds, JC_COUNT(kinds))
        if (strcasestr(text, *kind))
            return true;
    return false;
}
