/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "plugin/reply.h"

#include <inttypes.h>
#include <string.h>

static void add_finding(struct jc_arena *arena, struct jc_strings *lines,
                        const struct jc_finding *finding)
{
    const char *line = jc_format(arena, "[%s] %s", finding->id, finding->message);
    if (finding->hint && finding->level == JC_NOTE)
        line = jc_format(arena, "%s %s", line, finding->hint);
    jc_strings_add(arena, lines, line);
    if (finding->hint && finding->level != JC_NOTE)
        jc_strings_add(arena, lines, jc_format(arena, "  %s", finding->hint));
}

/* A bare address needs a word before it; a sentence is the site's own. */
static void add_help(struct jc_arena *arena, struct jc_strings *lines, const char *help)
{
    struct jc_strings parts = jc_split(arena, help, "\n");
    const char *lead = parts.count == 1 && !strchr(help, ' ') ? "See " : "";
    JC_EACH (part, parts.items, parts.count)
        jc_strings_add(arena, lines, jc_format(arena, "%s%s", lead, jc_printable(arena, *part)));
}

static void add_entry(struct jc_arena *arena, struct jc_strings *lines, const char *event,
                      struct jc_subject subject, const char *detail)
{
    const char *job = subject.job_id ? jc_format(arena, "%" PRIu32, subject.job_id) : "new";
    const char *name = jc_excerpt(arena, subject.name ? subject.name : "");
    jc_strings_add(arena, lines,
                   jc_format(arena, "%s uid=%" PRIu32 " job=%s%s name=%s", event, subject.uid, job,
                             detail, name));
}

static const char *describe_finding(struct jc_arena *arena, const struct jc_finding *finding)
{
    return jc_format(arena, " [%s] %s", finding->id, finding->message);
}

static const char *describe_value(struct jc_arena *arena, enum jc_field field,
                                  struct jc_field_value value)
{
    const char *text = jc_field_spell(arena, field, value);
    return text ? jc_excerpt(arena, text) : "unset";
}

/* From the edits, not the notes, because a quiet rewrite has no note. */
static void add_rewrites(struct jc_arena *arena, struct jc_strings *lines,
                         const struct jc_verdict *verdict, struct jc_subject subject)
{
    for (size_t i = 0; i < verdict->edit_count;) {
        const char *id = verdict->edits[i].id;
        struct jc_buffer detail = {.arena = arena};
        jc_buffer_format(&detail, " [%s]", id);
        for (; i < verdict->edit_count && jc_equal(verdict->edits[i].id, id); i++) {
            const struct jc_edit *edit = &verdict->edits[i];
            jc_buffer_format(&detail, " %s=%s (was %s)", jc_field_table[edit->field].name,
                             describe_value(arena, edit->field, edit->to),
                             describe_value(arena, edit->field, edit->from));
        }
        add_entry(arena, lines, "rewrote", subject, jc_buffer_text(&detail));
    }
}

/* The word for a finding's own line, or NULL if it has none. */
static const char *event_of(const struct jc_finding *finding)
{
    if (finding->unevaluated)
        return "unevaluated";
    if (finding->level == JC_AUDIT)
        return "audit";
    return finding->level == JC_WARNING ? "warned" : NULL;
}

const char *jc_reply_text(struct jc_arena *arena, const struct jc_verdict *verdict,
                          const char *help)
{
    struct jc_strings lines = {0};
    JC_EACH (finding, verdict->findings, verdict->finding_count)
        if (finding->level != JC_AUDIT)
            add_finding(arena, &lines, finding);
    if (!verdict->accepted && help)
        add_help(arena, &lines, help);
    return lines.count ? jc_join(arena, lines, "\n") : NULL;
}

struct jc_strings jc_reply_log(struct jc_arena *arena, const struct jc_verdict *verdict,
                               struct jc_subject subject, const char *refusal)
{
    struct jc_strings lines = {0};
    struct jc_buffer causes = {.arena = arena};
    JC_EACH (finding, verdict->findings, verdict->finding_count) {
        const char *event = event_of(finding);
        if (event)
            add_entry(arena, &lines, event, subject, describe_finding(arena, finding));
        if (finding->level == JC_ERROR)
            jc_buffer_add(&causes, describe_finding(arena, finding));
    }
    if (!verdict->accepted)
        add_entry(arena, &lines, refusal, subject, jc_buffer_text(&causes));
    add_rewrites(arena, &lines, verdict, subject);
    return lines;
}
