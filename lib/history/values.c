/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Reads the values as sacct writes them (print_fields, 22.05 to 26.05). */
#include "lib/history/values.h"

#include <string.h>
#include <strings.h>

#include "lib/base/units.h"

static const struct jc_job_state states[] = {
    {"COMPLETED", JC_ENDED_WELL},       {"FAILED", JC_ENDED_EARLY},
    {"CANCELLED", JC_ENDED_EARLY},      {"TIMEOUT", JC_ENDED_OUT_OF_TIME},
    {"DEADLINE", JC_ENDED_OUT_OF_TIME}, {"OUT_OF_MEMORY", JC_ENDED_OUT_OF_MEMORY},
    {"RUNNING", JC_ENDED_EARLY},        {"PENDING", JC_NOT_STARTED},
    {"NODE_FAIL", JC_ENDED_EARLY},      {"PREEMPTED", JC_ENDED_EARLY},
    {"REQUEUED", JC_ENDED_EARLY},       {"RESIZING", JC_ENDED_EARLY},
    {"SUSPENDED", JC_ENDED_EARLY},      {"COMPLETING", JC_ENDED_EARLY},
    {"REQUEUE_HOLD", JC_ENDED_EARLY},   {"REQUEUE_FED", JC_ENDED_EARLY},
    {"SPECIAL_EXIT", JC_ENDED_EARLY},   {"STOPPED", JC_ENDED_EARLY},
    {"SIGNALING", JC_ENDED_EARLY},      {"STAGE_OUT", JC_ENDED_EARLY},
    {"BOOT_FAIL", JC_NOT_STARTED},      {"CONFIGURING", JC_NOT_STARTED},
    {"REVOKED", JC_NOT_STARTED},        {"RESV_DEL_HOLD", JC_NOT_STARTED},
    {"LAUNCH_FAILED", JC_NOT_STARTED},  {"RECONFIG_FAIL", JC_NOT_STARTED},
    {"EXPEDITING", JC_NOT_STARTED},
};

static const char *const no_values[] = {"Partition_Limit", "INVALID", "Unknown", "None"};

/* NULL if the cell holds no value. Some releases put a ? after a size that they do not know. */
static const char *value_in(struct jc_sacct *rows, enum jc_sacct_column column)
{
    const char *text = jc_sacct_text(rows, column);
    if (!*text || strchr(text, '?') || jc_sacct_is_cut(rows, column))
        return NULL;
    for (size_t i = 0; jc_is_letter(*text) && i < JC_COUNT(no_values); i++)
        if (strcasecmp(text, no_values[i]) == 0)
            return NULL;
    return text;
}

/* Reads any ".5" as 500. */
static int64_t scan_thousandths(const char **cursor)
{
    int64_t thousandths = 0;
    if (**cursor != '.' || !jc_is_digit((*cursor)[1]))
        return 0;
    for (int64_t worth = 100; jc_is_digit(*++*cursor); worth /= 10)
        thousandths += worth * (**cursor - '0');
    return thousandths;
}

/* Reads "8", "15644K" or "1.50G". */
static bool scan_amount(const char **cursor, int64_t *amount)
{
    static const char units[] = "KMGTP";
    if (!jc_scan_number(cursor, amount))
        return false;
    const char *point = *cursor;
    int64_t thousandths = scan_thousandths(cursor);
    const char *unit = **cursor ? strchr(units, **cursor) : NULL;
    if (!unit)
        return *cursor == point || !thousandths;
    ++*cursor;
    int64_t worth = (int64_t)((uint64_t)1024 << (10U * (unsigned)(unit - units)));
    *amount = jc_add(jc_multiply(*amount, worth), thousandths * worth / 1000);
    return *amount != JC_UNLIMITED;
}

static int64_t read_amount(struct jc_sacct *rows, enum jc_sacct_column column,
                           const char *complaint)
{
    const char *text = value_in(rows, column);
    int64_t amount = JC_UNSET;
    if (text && (!scan_amount(&text, &amount) || *text))
        jc_sacct_fail(rows, column, complaint);
    return amount;
}

const struct jc_job_state *jc_sacct_state(struct jc_sacct *rows)
{
    const char *text = jc_sacct_text(rows, JC_SACCT_STATE);
    size_t length = strcspn(text, " +");
    JC_EACH (state, states, JC_COUNT(states))
        if (length && strncasecmp(state->name, text, length) == 0 &&
            (!state->name[length] || text[length] == '+'))
            return state;
    jc_sacct_fail(rows, JC_SACCT_STATE, "is not a state of a job");
}

int64_t jc_sacct_het_part(struct jc_sacct *rows)
{
    const char *plus = strchr(jc_sacct_text(rows, JC_SACCT_JOB_ID), '+');
    int64_t part = 0;
    return plus && jc_parse_number(plus + 1, &part) ? part : JC_UNSET;
}

int64_t jc_sacct_count(struct jc_sacct *rows, enum jc_sacct_column column)
{
    if (strcasecmp(jc_sacct_text(rows, column), "UNLIMITED") == 0)
        return JC_UNLIMITED;
    return read_amount(rows, column, "is not a number");
}

int64_t jc_sacct_bytes(struct jc_sacct *rows, enum jc_sacct_column column)
{
    return read_amount(rows, column, "is not a size such as 15644K");
}

int64_t jc_sacct_milliseconds(struct jc_sacct *rows, enum jc_sacct_column column)
{
    const char *text = value_in(rows, column);
    if (!text)
        return JC_UNSET;
    if (strcasecmp(text, "UNLIMITED") == 0)
        return JC_UNLIMITED;
    char clock[32] = "";
    size_t length = strspn(text, "0123456789:-");
    memcpy(clock, text, length < sizeof clock ? length : 0);
    text += length;
    int64_t thousandths = scan_thousandths(&text);
    int64_t seconds = 0;
    if (*text || !strchr(clock, ':') || !jc_parse_clock(clock, &seconds))
        jc_sacct_fail(rows, column, "is not a time such as 1-02:03:04 or 12:28.926");
    return jc_add(jc_multiply(seconds, JC_MS_PER_SECOND), thousandths);
}

int64_t jc_sacct_tres(struct jc_sacct *rows, enum jc_sacct_column column, const char *name)
{
    size_t length = strlen(name);
    const char *item = jc_sacct_text(rows, column);
    while (strncmp(item, name, length) != 0 || item[length] != '=') {
        item = strchr(item, ',');
        if (!item)
            return JC_UNSET;
        item++;
    }
    if (!strchr(item, ',') && jc_sacct_is_cut(rows, column))
        return JC_UNSET;
    int64_t amount = 0;
    item += length + 1;
    if (!scan_amount(&item, &amount) || (*item && *item != ','))
        jc_sacct_fail(rows, column, "is not a list such as cpu=4,mem=4G");
    return amount;
}

int64_t jc_sacct_requested_bytes(struct jc_sacct *rows, int64_t nodes, int64_t cpus)
{
    const char *text = value_in(rows, JC_SACCT_REQ_MEM);
    int64_t bytes = 0;
    if (!text)
        return JC_UNSET;
    if (!scan_amount(&text, &bytes) || (*text && !jc_equal(text, "n") && !jc_equal(text, "c")))
        jc_sacct_fail(rows, JC_SACCT_REQ_MEM, "is not a size such as 4G, 4Gn or 4000Mc");
    if (!*text)
        return bytes;
    int64_t times = *text == 'n' ? nodes : cpus;
    return times == JC_UNSET ? JC_UNSET : jc_multiply(bytes, times);
}
