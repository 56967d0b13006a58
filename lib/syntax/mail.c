/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "lib/syntax/mail.h"

#include <strings.h>

/* In the order of the bits from MAIL_JOB_BEGIN on, which are part of Slurm's protocol. */
static const struct event {
    const char *name;
    bool is_in_all;
} known[] = {
    {"BEGIN", true},          {"END", true},
    {"FAIL", true},           {"REQUEUE", true},
    {"TIME_LIMIT", false},    {"TIME_LIMIT_90", false},
    {"TIME_LIMIT_80", false}, {"TIME_LIMIT_50", false},
    {"STAGE_OUT", true},      {"ARRAY_TASKS", false},
    {"INVALID_DEPEND", true},
};

/* Like parse_mail_type(), this ignores unknown names, and lets NONE cancel the whole list. */
bool jc_mail_parse(struct jc_arena *arena, const char *text, unsigned *events)
{
    struct jc_strings names = jc_split(arena, text, ",");
    *events = 0;
    JC_EACH (name, names.items, names.count) {
        if (strcasecmp(*name, "NONE") == 0) {
            *events = 0;
            return true;
        }
        bool is_all = strcasecmp(*name, "ALL") == 0;
        for (unsigned bit = 0; bit < JC_COUNT(known); bit++)
            if (is_all ? known[bit].is_in_all : strcasecmp(*name, known[bit].name) == 0)
                *events |= 1U << bit;
    }
    return *events != 0;
}

const char *jc_mail_spell(struct jc_arena *arena, unsigned events)
{
    struct jc_strings names = {0};
    for (unsigned bit = 0; bit < JC_COUNT(known); bit++)
        if (events & 1U << bit)
            jc_strings_add(arena, &names, known[bit].name);
    return jc_join(arena, names, ",");
}
