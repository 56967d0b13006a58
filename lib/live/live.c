/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "lib/live/live.h"

#include <stdlib.h>

#include "lib/judge/policy.h"
#include "lib/live/lines.h"

char *jc_live_answer(struct jc_live_reader *reader, enum jc_query query, const char *what,
                     const char *hidden_by)
{
    const struct jc_answer *answer = &reader->input->answers[query];
    bool is_hidden = hidden_by && jc_lists(reader->private_data, hidden_by);
    if (is_hidden || !answer->text)
        jc_strings_add(
            reader->arena, &reader->live->gaps,
            jc_format(reader->arena, "%s, since %s", what,
                      is_hidden ? jc_format(reader->arena, "the site has PrivateData=%s", hidden_by)
                                : answer->problem));
    return is_hidden ? NULL : answer->text;
}

static void read_licenses(struct jc_live_reader *reader)
{
    struct jc_live *live = reader->live;
    struct jc_license_list *list = &reader->records.licenses;
    struct jc_map seen = {0};
    struct jc_pairs pairs;
    char *text = jc_live_answer(reader, JC_QUERY_LICENSES, "licences", NULL);
    reader->records.has_licenses = text != NULL;
    while (jc_next_pairs(&text, "LicenseName", &pairs)) {
        struct jc_license_use use = {pairs.values[0],
                                     jc_shown_number(jc_pair(&pairs, "Total"), UINT32_MAX),
                                     jc_shown_number(jc_pair(&pairs, "Free"), 0)};
        if (jc_map_put(reader->arena, &seen, use.name, use.name))
            continue;
        *JC_APPEND(reader->arena, live->licenses, live->license_count) = use;
        if (!jc_starts_with(use.name, JC_POOL_PREFIX))
            *JC_APPEND(reader->arena, list->items, list->count) =
                (struct jc_license){use.name, use.total};
    }
}

static int compare_windows(const void *first, const void *second)
{
    const struct jc_window *a = first;
    const struct jc_window *b = second;
    return a->start != b->start ? (a->start > b->start) - (a->start < b->start)
                                : strcmp(a->name, b->name);
}

/* A reservation of some cores lists them by node. With groups, it is left to Slurm to say whom one
 * is for. */
static void add_reservation(struct jc_live_reader *reader, const struct jc_pairs *pairs)
{
    struct jc_arena *arena = reader->arena;
    const char *flags = jc_pair(pairs, "Flags");
    const char *nodes = jc_pair(pairs, "Nodes");
    bool is_plain = !jc_pair(pairs, "Groups");
    *JC_APPEND(arena, reader->records.reservations, reader->records.reservation_count) =
        (struct jc_reservation){pairs->values[0], jc_pair(pairs, "PartitionName"),
                                jc_lists(flags, "FLEX") || jc_lists(flags, "ANY_NODES") ? NULL
                                                                                        : nodes,
                                jc_split(arena, is_plain ? jc_pair(pairs, "Users") : NULL, ","),
                                jc_split(arena, is_plain ? jc_pair(pairs, "Accounts") : NULL, ",")};
    *JC_APPEND(arena, reader->live->windows, reader->live->window_count) =
        (struct jc_window){pairs->values[0], jc_pair(pairs, "CoreIDs") ? NULL : nodes,
                           jc_shown_number(jc_pair(pairs, "StartTime"), 0),
                           jc_shown_number(jc_pair(pairs, "EndTime"), 0), jc_lists(flags, "MAINT")};
}

/* Under PrivateData a user is shown those that they may use, which still explain why a job waits.
 */
static void read_reservations(struct jc_live_reader *reader)
{
    struct jc_pairs pairs;
    char *text = reader->input->answers[JC_QUERY_RESERVATIONS].text;
    reader->records.has_reservations =
        jc_live_answer(reader, JC_QUERY_RESERVATIONS, "reservations", "reservations") != NULL;
    while (jc_next_pairs(&text, "ReservationName", &pairs))
        add_reservation(reader, &pairs);
    if (!reader->records.has_reservations)
        reader->records.reservation_count = 0;
    if (reader->live->window_count)
        qsort(reader->live->windows, reader->live->window_count, sizeof(struct jc_window),
              compare_windows);
}

struct jc_live *jc_live_read(struct jc_arena *arena, const struct jc_live_input *input)
{
    struct jc_live *live = JC_NEW(arena, struct jc_live);
    struct jc_live_reader reader = {arena, input, live};
    if (!input->answers[JC_QUERY_CONFIG].text)
        jc_fail(arena, JC_NOWHERE, "%s", input->answers[JC_QUERY_CONFIG].problem);
    jc_live_read_settings(&reader);
    read_licenses(&reader);
    read_reservations(&reader);
    if (reader.settings.accounting)
        jc_live_read_accounting(&reader);
    jc_live_build_cluster(&reader);

    live->hides_jobs = jc_lists(reader.private_data, "jobs");
    char *jobs = jc_live_answer(&reader, JC_QUERY_JOBS, "the jobs in the queue",
                                input->is_other_user ? "jobs" : NULL);
    live->knows_jobs = jobs != NULL;
    live->queue = jc_jobs_read(arena, jobs, input->answers[JC_QUERY_EXCLUDED].text,
                               input->questions.end_of_job);
    return live;
}
