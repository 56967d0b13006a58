/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Each check follows the Slurm function that reads the value, 22.05 to 26.05:
 *
 *     --acctg-freq   validate_acctg_freq
 *     --cpu-freq     cpu_freq_verify_cmdline
 *     --gpu-bind     tres_bind_verify_cmdline
 *     --gpu-freq     tres_freq_verify_cmdline
 *     --mem-bind     slurm_verify_mem_bind
 *     --profile      acct_gather_profile_from_string
 *     --propagate    parse_rlimits
 *
 * The others are checked in the option's own setter in slurm_opt.c. */
#include "lib/sbatch/formats.h"

#include <stdlib.h>
#include <string.h>

#include "lib/sbatch/values.h"

#define DIGITS "0123456789"
#define HEX_DIGITS DIGITS "abcdefABCDEF"

/* An option's value, which is "" if it has none. */
struct value {
    struct jc_arena *arena;
    int release;
    const char *text;
};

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

static bool is_acctg_freq(struct value value)
{
    return every_item(value.arena, value.text, is_interval);
}

static bool is_governor(const char *text)
{
    return jc_sbatch_after_one_of(text, "co perf pow user onde sche");
}

/* Kilohertz, or 0. The names rank above any number, in Slurm's order. */
static uint64_t frequency_rank(const char *text, int release)
{
    static const struct {
        const char *names;
        unsigned rank;
    } levels[] = {{"lo", 1}, {"med", 2}, {"him1 highm1", 4}, {"hi", 3}};
    JC_EACH (level, levels, JC_COUNT(levels))
        if (jc_sbatch_after_one_of(text, level->names))
            return (uint64_t)INT32_MAX + 1 + level->rank;
    char *end = NULL;
    uint32_t kilohertz = (uint32_t)strtoull(text, &end, 10);
    return *end && release >= 2311 ? 0 : kilohertz;
}

/* The site's CpuFreqGovernors is not known here, so any governor passes. So does a range with no
 * governor, for which the site may have a default. */
static bool is_cpu_freq(struct value value)
{
    const char *governor = strchr(value.text, ':');
    const char *range = jc_copy_bytes(value.arena, value.text, strcspn(value.text, ":"));
    const char *dash = strchr(range, '-');
    const char *first = jc_copy_bytes(value.arena, range, strcspn(range, "-"));
    uint64_t least = frequency_rank(first, value.release);
    /* From 23.11 UserSpace goes with one frequency, and with no range. */
    bool sets_one =
        governor && value.release >= 2311 && jc_sbatch_after_one_of(governor + 1, "user");
    if (!dash)
        return governor ? sets_one && least : is_governor(range) || least;
    return least && least <= frequency_rank(dash + 1, value.release) && !sets_one &&
           (!governor || is_governor(governor + 1));
}

static bool is_gpu_bind(struct value value)
{
    const char *text = jc_sbatch_after_one_of(value.text, "verbose,");
    bool has_short_names = value.release >= 2311;
    const char *rest = NULL;
    text = text ? text : value.text;
    if ((rest = jc_sbatch_after_one_of(text, has_short_names ? "map_gpu: map:" : "map_gpu:")))
        return is_made_of(rest, DIGITS "*,");
    if ((rest = jc_sbatch_after_one_of(text, has_short_names ? "mask_gpu: mask:" : "mask_gpu:")))
        return is_made_of(rest, HEX_DIGITS "x*,");
    if ((rest = jc_sbatch_after_one_of(text, "per_task: single:")))
        return strtoll(rest, NULL, 0) >= 0;
    return jc_sbatch_after_one_of(text, value.release >= 2302 ? "closest none" : "c n");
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

static bool is_gpu_freq(struct value value)
{
    return *value.text && every_item(value.arena, value.text, is_gpu_level);
}

static bool is_limit(const char *text)
{
    const char *name = jc_sbatch_after_one_of(text, "RLIMIT_");
    return jc_sbatch_is_one_of(name ? name : text,
                               "all none as core cpu data fsize memlock nofile nproc rss stack");
}

bool jc_is_limit_list(struct jc_arena *arena, const char *text)
{
    return strpbrk(text, " \t") || every_item(arena, text, is_limit);
}

static bool is_mem_bind(struct value value)
{
    struct jc_strings items = jc_split(value.arena, value.text, ",;");
    bool in_list = false;
    JC_EACH (item, items.items, items.count) {
        if (in_list && (jc_is_digit(**item) || is_made_of(*item, HEX_DIGITS)))
            continue;
        in_list = jc_sbatch_after_one_of(*item, "map_mem mapmem mask_mem maskmem");
        const char *list = strpbrk(*item, ":=");
        bool is_word =
            jc_sbatch_is_one_of(*item, "help p prefer q quiet v verbose no none rank local") ||
            (value.release < 2511 && jc_sbatch_is_one_of(*item, "sort nosort"));
        if (in_list ? !list || !list[1] : !is_word)
            return false;
    }
    return items.count;
}

static bool is_profile(struct value value)
{
    static const char *const kinds[] = {"none", "all", "energy", "task", "lustre", "network"};
    JC_EACH (kind, kinds, JC_COUNT(kinds))
        if (strcasestr(value.text, *kind))
            return true;
    return false;
}

static bool is_open_mode(struct value value)
{
    return strspn(value.text, "aAtT");
}

static bool is_yes_or_no(struct value value)
{
    return jc_sbatch_is_one_of(value.text, "yes no");
}

static bool is_within(const char *text, int64_t least, int64_t most)
{
    int64_t number = 0;
    return jc_sbatch_count(text, least, &number) && strtoll(text, NULL, 10) <= most;
}

static bool is_zero_or_one(struct value value)
{
    return is_within(value.text, 0, 1);
}

static bool is_port_count(struct value value)
{
    return is_within(value.text, 0, INT32_MAX);
}

static bool is_segment(struct value value)
{
    return is_within(value.text, 0, UINT16_MAX - 2);
}

static bool is_mem_update(struct value value)
{
    const char *at = strchr(value.text, '@');
    int64_t minutes = 0;
    return at && jc_sbatch_minutes(at + 1, &minutes) && minutes <= UINT16_MAX &&
           is_within(jc_copy_bytes(value.arena, value.text, (size_t)(at - value.text)), 1,
                     UINT16_MAX);
}

static bool is_no_kill(struct value value)
{
    return !*value.text || jc_sbatch_is_one_of(value.text, "set off no");
}

static bool is_priority(struct value value)
{
    return strtoull(value.text, NULL, 10) < UINT32_MAX - 1;
}

static bool is_login(struct value value)
{
    return strchr("sSlL", value.text[strspn(value.text, " +-" DIGITS)]);
}

static const struct format {
    const char *option;
    bool (*is_valid)(struct value value);
    const char *hint;
} formats[] = {
    {"acctg-freq", is_acctg_freq, "Write seconds by kind, such as task=30,energy=60."},
    {"cpu-freq", is_cpu_freq,
     "Write kilohertz, low, medium, high, a governor, or LEAST-MOST[:GOVERNOR]."},
    {"get-user-env", is_login, "Write just --get-user-env."},
    {"gpu-bind", is_gpu_bind,
     "Write closest, none, single:TASKS, per_task:GPUS, map_gpu:LIST or mask_gpu:LIST."},
    {"gpu-freq", is_gpu_freq, "Write megahertz, low, medium or high, such as high,memory=low."},
    {"kill-on-invalid-dep", is_yes_or_no, "Write yes or no."},
    {"mem-bind", is_mem_bind, "Write local, none, rank, map_mem:LIST or mask_mem:LIST."},
    {"mem-update", is_mem_update, "Write PERCENT@TIME, such as 20@30."},
    {"no-kill", is_no_kill, "Write just --no-kill, or --no-kill=off."},
    {"oom-kill-step", is_zero_or_one, "Write 0 or 1."},
    {"open-mode", is_open_mode, "Write append or truncate."},
    {"priority", is_priority, "Give a whole number, or TOP."},
    {"profile", is_profile, "Write all, none, or some of energy,task,lustre,network."},
    {"resv-ports", is_port_count, "Write just --resv-ports, or give a number of ports."},
    {"segment", is_segment, "Give a number of nodes."},
    {"wait-all-nodes", is_zero_or_one, "Write 0 or 1."},
};

const char *jc_format_hint(struct jc_arena *arena, int release, const struct jc_use *use)
{
    struct value value = {arena, release, use->value ? use->value : ""};
    JC_EACH (format, formats, JC_COUNT(formats))
        if (jc_equal(format->option, use->option->name))
            return format->is_valid(value) ? NULL : format->hint;
    return NULL;
}
