/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Each reader follows one of Slurm's, 22.05 to 26.05:
 *
 *     jc_sbatch_count          parse_int
 *     jc_sbatch_minutes        time_str2mins
 *     jc_sbatch_mebibytes      str_to_mbytes
 *     jc_sbatch_nodes          verify_node_count
 *     jc_sbatch_layout         verify_socket_core_thread_count
 *     jc_sbatch_signal         get_signal_opts
 *     jc_sbatch_distribution   verify_dist_type
 *     jc_sbatch_is_on          slurm_process_option */
#include "lib/sbatch/values.h"

#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const struct {
    const char *name;
    int number;
} signals[] = {
    {"ABRT", SIGABRT}, {"ALRM", SIGALRM}, {"CHLD", SIGCHLD}, {"CONT", SIGCONT}, {"HUP", SIGHUP},
    {"INT", SIGINT},   {"KILL", SIGKILL}, {"PIPE", SIGPIPE}, {"QUIT", SIGQUIT}, {"STOP", SIGSTOP},
    {"TERM", SIGTERM}, {"TSTP", SIGTSTP}, {"TTIN", SIGTTIN}, {"TTOU", SIGTTOU}, {"URG", SIGURG},
    {"USR1", SIGUSR1}, {"USR2", SIGUSR2}, {"XCPU", SIGXCPU},
};

/* Like strtoll: leading spaces and a sign are taken, and no digits give 0 without moving. */
static int64_t scan_integer(const char **cursor)
{
    char *end = NULL;
    int64_t number = strtoll(*cursor, &end, 10);
    *cursor = end;
    return number;
}

static bool skip_one_of(const char **cursor, const char *characters)
{
    bool found = **cursor && strchr(characters, **cursor);
    *cursor += found;
    return found;
}

static const char *after_spaces(const char *text)
{
    while (jc_is_space(*text))
        text++;
    return text;
}

/* What is left of a number once Slurm has stored it in an int. */
static int64_t as_int(uint64_t number)
{
    return (int32_t)(uint32_t)number;
}

bool jc_sbatch_is_one_of(const char *text, const char *words)
{
    while (*words) {
        size_t length = strcspn(words, " ");
        if (strncasecmp(text, words, length) == 0 && !text[length])
            return true;
        words = after_spaces(words + length);
    }
    return false;
}

const char *jc_sbatch_after_one_of(const char *text, const char *prefixes)
{
    while (*prefixes) {
        size_t length = strcspn(prefixes, " ");
        if (strncasecmp(text, prefixes, length) == 0)
            return text + length;
        prefixes = after_spaces(prefixes + length);
    }
    return NULL;
}

bool jc_sbatch_is_on(const char *text)
{
    return !*text || jc_sbatch_is_one_of(text, "yes") || (scan_integer(&text) && !*text);
}

bool jc_sbatch_count(const char *text, int64_t least, int64_t *count)
{
    int64_t number = scan_integer(&text);
    *count = as_int((uint64_t)number);
    return !*text && number >= least && number != INT64_MAX;
}

static bool scan_seconds(const char *text, uint64_t *seconds)
{
    static const uint64_t units[] = {86400, 3600, 60, 1};
    const char *dash = strchr(text, '-');
    const char *colon = strchr(text, ':');
    if (text[strspn(text, "0123456789:-")] || dash != strrchr(text, '-') ||
        !strpbrk(text, "0123456789"))
        return false;
    /* "5-" is five days, and "-5" minus five. */
    if (dash && !colon && (dash == text || !dash[1])) {
        *seconds = (uint64_t)scan_integer(&text) * units[0];
        return true;
    }
    size_t unit = colon == strrchr(text, ':') ? 2 : 1;
    if (dash)
        unit = 0;
    for (*seconds = 0; unit < JC_COUNT(units) && jc_is_digit(*text); unit++) {
        *seconds += (uint64_t)scan_integer(&text) * units[unit];
        if (!skip_one_of(&text, unit ? ":" : "-"))
            return !*text;
    }
    return false;
}

bool jc_sbatch_minutes(const char *text, int64_t *minutes)
{
    uint64_t seconds = 0;
    if (!jc_sbatch_is_one_of(text, "-1 infinite unlimited") && !scan_seconds(text, &seconds))
        return false;
    uint32_t sent = (uint32_t)(as_int(seconds + 59) / 60);
    *minutes = sent == 0 || sent == UINT32_MAX ? JC_UNLIMITED : sent;
    return true;
}

bool jc_sbatch_mebibytes(const char *text, int64_t *mebibytes)
{
    const char *unit = text;
    int64_t number = scan_integer(&unit);
    if (unit == text || number < 0 || number == INT64_MAX)
        return false;
    if (!*unit || jc_sbatch_is_one_of(unit, "m mb"))
        *mebibytes = number;
    else if (jc_sbatch_is_one_of(unit, "k kb"))
        *mebibytes = jc_divide_up(number, 1024);
    else if (jc_sbatch_is_one_of(unit, "g gb"))
        *mebibytes = jc_multiply(number, 1024);
    else if (jc_sbatch_is_one_of(unit, "t tb"))
        *mebibytes = jc_multiply(number, 1024 * 1024);
    else
        return false;
    return true;
}

/* A number with an optional k or m, or -1 if there are no digits. */
static int64_t scan_scaled(const char **cursor)
{
    const char *start = *cursor;
    uint64_t number = (uint64_t)scan_integer(cursor);
    if (*cursor == start)
        return -1;
    if (skip_one_of(cursor, "kK"))
        number <<= 10U;
    if (skip_one_of(cursor, "mM"))
        number <<= 20U;
    return as_int(number);
}

/* "1,2,4-8". */
static bool scan_node_list(const char *text, int64_t *least, int64_t *most)
{
    *least = JC_UNLIMITED;
    *most = 0;
    do {
        int64_t low = 0;
        if (!jc_scan_number(&text, &low))
            return false;
        int64_t high = low;
        if ((skip_one_of(&text, "-") && !jc_scan_number(&text, &high)) || high < low)
            return false;
        *least = jc_min(*least, low);
        *most = jc_max(*most, high);
    } while (skip_one_of(&text, ",") && *text);
    return !*text;
}

/* Reads a range with a step, such as "2-16:2". Slurm leaves out the end of such a range, so this
 * one stops at 14 (bitfmt2int). */
static bool scan_node_steps(const char *text, int64_t *least, int64_t *most)
{
    int64_t end = 0;
    int64_t step = 0;
    if (!jc_scan_number(&text, least) || !skip_one_of(&text, "-") || !jc_scan_number(&text, &end) ||
        !skip_one_of(&text, ":") || !jc_parse_number(text, &step) || !step || end < *least)
        return false;
    if (end == *least) {
        *least = *most = -1;
        return true;
    }
    *most = end - 1 - (end - 1 - *least) % step;
    return true;
}

bool jc_sbatch_nodes(const char *text, int release, int64_t *least, int64_t *most)
{
    if (release >= 2302 && strpbrk(text, ",:"))
        return (strchr(text, ':') ? scan_node_steps : scan_node_list)(text, least, most);
    text = after_spaces(text);
    *least = *most = *text == '-' ? 1 : scan_scaled(&text);
    text = after_spaces(text);
    if (skip_one_of(&text, "-"))
        *most = scan_scaled(&text);
    return !*after_spaces(text) && *least >= 0 && (*most == 0 || *most >= *least);
}

bool jc_sbatch_layout(const char *text, int64_t counts[3])
{
    for (int i = 0; i < 3; i++) {
        counts[i] = JC_UNSET;
        if (*text && !strchr("*:", *text)) {
            counts[i] = scan_scaled(&text);
            /* The upper end of a range is checked and then dropped. */
            if (counts[i] < 0 || (skip_one_of(&text, "-") && scan_scaled(&text) <= 0) ||
                (*text && *text != ':'))
                return false;
        }
        text += strcspn(text, ":");
        skip_one_of(&text, ":");
    }
    return true;
}

static int64_t signal_number(const char *name)
{
    const char *end = name;
    int64_t number = scan_integer(&end);
    if (end != name)
        return *after_spaces(end) ? 0 : (uint16_t)number;
    name = after_spaces(name);
    if (strncasecmp(name, "SIG", 3) == 0)
        name += 3;
    JC_EACH (known, signals, JC_COUNT(signals)) {
        size_t length = strlen(known->name);
        if (strncasecmp(name, known->name, length) == 0 && !*after_spaces(name + length))
            return known->number;
    }
    return 0;
}

bool jc_sbatch_signal(struct jc_arena *arena, const char *text, int64_t *number)
{
    skip_one_of(&text, "Rr");
    skip_one_of(&text, "Bb");
    skip_one_of(&text, "Rr");
    skip_one_of(&text, ":");
    const char *rest = text + strcspn(text, "@");
    *number = signal_number(jc_copy_bytes(arena, text, (size_t)(rest - text)));
    int64_t seconds = skip_one_of(&rest, "@") ? scan_integer(&rest) : 0;
    return *number > 0 && !*rest && seconds >= 0 && seconds <= UINT16_MAX;
}

bool jc_sbatch_distribution(struct jc_arena *arena, const char *text, const char **method)
{
    *method = "plane";
    if (strncasecmp(text, "plane", strlen("plane")) == 0) {
        /* Without a size, SLURM_DIST_PLANESIZE may give one. */
        const char *size = strchr(text, '=');
        int64_t count = 0;
        return !size || jc_sbatch_count(size + 1, 1, &count);
    }
    const char *flag = text + strcspn(text, ",");
    struct jc_strings levels =
        jc_split(arena, jc_copy_bytes(arena, text, (size_t)(flag - text)), ":");
    skip_one_of(&flag, ",");
    if (!levels.count || levels.count > 3 || (*flag && !jc_sbatch_is_one_of(flag, "pack nopack")))
        return false;
    for (size_t i = 1; i < levels.count; i++)
        if (!jc_sbatch_is_one_of(levels.items[i], "* block cyclic fcyclic"))
            return false;

    if (jc_sbatch_is_one_of(levels.items[0], "* block"))
        *method = "block";
    else if (jc_sbatch_is_one_of(levels.items[0], "cyclic"))
        *method = "cyclic";
    else if (levels.count == 1 && jc_sbatch_is_one_of(levels.items[0], "arbitrary hostfile"))
        *method = "arbitrary";
    else
        *method = NULL;
    return *method || (levels.count == 1 && jc_sbatch_is_one_of(levels.items[0], "pack nopack"));
}
