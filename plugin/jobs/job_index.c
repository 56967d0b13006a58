/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "plugin/jobs/job_index.h"

#include <stdlib.h>
#include <string.h>

#include "plugin/jobs/licenses.h"
#include "plugin/jobs/queue.h"

#define NOBODY UINT32_MAX

enum {
    /* A quick count looks again at this many of a user's active and ended records, and at one more
     * for each REVIEW_INTERVAL microseconds since the last count. That keeps the work under 1% of
     * the time, even though each look misses the processor's cache. */
    ACTIVE_REVIEWS = 256,
    ENDED_REVIEWS = 8,
    REVIEW_INTERVAL = 128,
    /* The queue is walked once the index's entries, or the ids that may lack a record, exceed twice
     * the queue's length by this many. */
    SLACK = 4096,
};

struct entry {
    uint32_t id;
    uint32_t weight; /* when last looked at */
    uint32_t serial; /* rises in the order of indexing, and unlike the id does not wrap */
};

struct list {
    struct entry *entries;
    size_t count;
    size_t capacity;
    size_t cursor; /* the next review goes down from here */
};

struct jc_indexed_user {
    uint32_t uid;
    uint32_t slot;
    int64_t active_jobs;
    int64_t reviewed_at;
    struct list active;
    /* Kept until Slurm purges them, because a requeue revives one without calling the plugin. */
    struct list ended;
};

/* A walk of the whole queue, which makes a new index from the records and the old index. */
struct walk {
    struct jc_job_index *job_index;
    const struct jc_job_index *old;
    uint32_t highest_new; /* of the ids that the old index lacks; 0 if there is none */
};

static size_t position_of(const struct jc_job_index *job_index, uint32_t uid)
{
    size_t low = 0;
    for (size_t high = job_index->user_count; low < high;) {
        size_t middle = (low + high) / 2;
        if (job_index->users[middle].uid < uid)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static struct jc_indexed_user *find_user(const struct jc_job_index *job_index, uint32_t uid)
{
    size_t place = position_of(job_index, uid);
    bool found = place < job_index->user_count && job_index->users[place].uid == uid;
    return found ? &job_index->users[place] : NULL;
}

static struct jc_indexed_user *ensure_user(struct jc_job_index *job_index, uint32_t uid)
{
    struct jc_indexed_user *user = find_user(job_index, uid);
    if (user || !JC_RESERVE(job_index->users, job_index->user_capacity, job_index->user_count + 1))
        return user;
    size_t place = position_of(job_index, uid);
    user = &job_index->users[place];
    memmove(user + 1, user, (job_index->user_count++ - place) * sizeof *user);
    *user = (struct jc_indexed_user){.uid = uid};
    return user;
}

/* Lends the slot to the user, unless another user holds it. Returns false only if memory ran
 * out. */
static bool lend(struct jc_job_index *job_index, uint32_t uid, uint32_t slot)
{
    if (!slot)
        return true;
    struct jc_indexed_user *user = ensure_user(job_index, uid);
    if (!user || !JC_RESERVE(job_index->borrowers, job_index->slot_capacity, (size_t)slot + 1))
        return false;
    while (job_index->slot_count <= slot)
        job_index->borrowers[job_index->slot_count++] = NOBODY;
    if (job_index->borrowers[slot] == NOBODY)
        job_index->borrowers[slot] = uid;
    if (job_index->borrowers[slot] == uid && !user->slot)
        user->slot = slot;
    return true;
}

static bool add_entry(struct jc_job_index *job_index, struct jc_indexed_user *user,
                      struct entry entry)
{
    struct list *list = entry.weight ? &user->active : &user->ended;
    if (!JC_RESERVE(list->entries, list->capacity, list->count + 1))
        return false;
    list->entries[list->count++] = entry;
    user->active_jobs += entry.weight;
    job_index->entry_count++;
    return true;
}

static void drop_entry(struct jc_job_index *job_index, struct jc_indexed_user *user,
                       struct list *list, size_t index)
{
    user->active_jobs -= list->entries[index].weight;
    list->entries[index] = list->entries[--list->count];
    job_index->entry_count--;
}

static bool list_holds(const struct list *list, uint32_t id)
{
    JC_EACH (entry, list->entries, list->count)
        if (entry->id == id)
            return true;
    return false;
}

static bool is_indexed(const struct jc_job_index *job_index, const struct jc_record *record)
{
    const struct jc_indexed_user *user = find_user(job_index, record->uid);
    return user && (list_holds(&user->active, record->id) || list_holds(&user->ended, record->id));
}

static bool index_record(struct jc_job_index *job_index, const struct jc_record *record,
                         uint32_t serial)
{
    struct jc_indexed_user *user = ensure_user(job_index, record->uid);
    return user && add_entry(job_index, user, (struct entry){record->id, record->weight, serial}) &&
           lend(job_index, record->uid, jc_slot_in(record->licenses));
}

static bool index_arrival(struct jc_job_index *job_index, const struct jc_record *record)
{
    if (!record->split)
        jc_inflight_credit(&job_index->inflight, record->uid);
    return index_record(job_index, record, job_index->next_serial++);
}

static void free_index(struct jc_job_index *job_index)
{
    JC_EACH (user, job_index->users, job_index->user_count) {
        free(user->active.entries);
        free(user->ended.entries);
    }
    free(job_index->users);
    free(job_index->borrowers);
}

static int compare_ids(const void *one, const void *other)
{
    uint32_t left = ((const struct entry *)one)->id;
    uint32_t right = ((const struct entry *)other)->id;
    return (left > right) - (left < right);
}

static void sort_by_id(struct list *list)
{
    if (list->count > 0)
        qsort(list->entries, list->count, sizeof *list->entries, compare_ids);
}

static const struct entry *search_by_id(const struct list *sorted, uint32_t id)
{
    struct entry key = {.id = id};
    return sorted->count ? bsearch(&key, sorted->entries, sorted->count, sizeof key, compare_ids)
                         : NULL;
}

static bool reindex_record(const struct jc_record *record, void *context)
{
    struct walk *walk = context;
    const struct jc_indexed_user *user = find_user(walk->old, record->uid);
    const struct entry *known = user ? search_by_id(&user->active, record->id) : NULL;
    if (user && !known)
        known = search_by_id(&user->ended, record->id);
    if (known)
        return index_record(walk->job_index, record, known->serial);
    if (!walk->old->built)
        return index_record(walk->job_index, record, walk->job_index->next_serial++);
    walk->highest_new = (uint32_t)jc_max(walk->highest_new, record->id);
    return index_arrival(walk->job_index, record);
}

static void note_taken_id(struct jc_sequence *sequence, uint32_t id)
{
    if (id >= sequence->next && id < sequence->end)
        sequence->end = id;
}

static void find_end_of_sequence(struct jc_job_index *job_index)
{
    struct jc_sequence *sequence = &job_index->sequence;
    sequence->end = sequence->next ? jc_queue_end_of_ids(sequence->next) : 0;
    JC_EACH (user, job_index->users, job_index->user_count) {
        JC_EACH (entry, user->active.entries, user->active.count)
            note_taken_id(sequence, entry->id);
        JC_EACH (entry, user->ended.entries, user->ended.count)
            note_taken_id(sequence, entry->id);
    }
}

static bool rebuild(struct jc_job_index *job_index, uint32_t *highest_new)
{
    struct jc_job_index old = *job_index;
    *job_index = (struct jc_job_index){.inflight = old.inflight,
                                       .epoch = jc_queue_epoch(),
                                       .sequence = old.sequence,
                                       .next_serial = old.next_serial ? old.next_serial : 1};
    JC_EACH (user, old.users, old.user_count) {
        sort_by_id(&user->active);
        sort_by_id(&user->ended);
    }
    struct walk walk = {.job_index = job_index, .old = &old};
    bool built = jc_queue_walk(reindex_record, &walk);
    free_index(&old);
    *highest_new = walk.highest_new;
    JC_EACH (admitted, job_index->inflight.jobs, job_index->inflight.count)
        built = built && lend(job_index, admitted->caller.uid, admitted->slot);
    return built;
}

static bool is_unchanged(const struct jc_job_index *job_index)
{
    return job_index->built && job_index->epoch == jc_queue_epoch() && job_index->stamp &&
           job_index->stamp == jc_queue_stamp();
}

/* Whether records may have been made, and purged again, since the last call. */
static bool has_lost_track(const struct jc_job_index *job_index, const struct jc_caller *caller)
{
    return !job_index->built || job_index->epoch != jc_queue_epoch() ||
           caller->now - job_index->updated_at >= jc_queue_shortest_life();
}

static bool is_worth_a_walk(const struct jc_job_index *job_index)
{
    size_t most = 2 * jc_queue_length() + SLACK;
    return job_index->entry_count > most || job_index->sequence.unrecorded > most;
}

/* Root, and the other clusters of a federation, submit jobs with ids from outside the sequence. */
static bool index_chosen_ids(struct jc_job_index *job_index)
{
    struct jc_record record;
    JC_EACH (admitted, job_index->inflight.jobs, job_index->inflight.count) {
        if (!admitted->job_id || !jc_queue_find(admitted->job_id, &record))
            continue;
        admitted->job_id = 0;
        if (is_indexed(job_index, &record))
            continue;
        admitted->weight = 0;
        note_taken_id(&job_index->sequence, record.id);
        job_index->length++;
        if (!index_record(job_index, &record, job_index->next_serial++))
            return false;
    }
    return true;
}

/* Moves the sequence on to `id`, over ids that were used and left no record. */
static void skip_to(struct jc_job_index *job_index, uint32_t id)
{
    if (job_index->sequence.exact)
        job_index->inflight.vanished += id - job_index->sequence.next;
    job_index->sequence.next = id;
}

/* Looks up the ids that Slurm may have given since the last call. Each accepted job may have used
 * an id and left no record, so the search ends only after more than `unrecorded` missing ids in a
 * row. Returns false if new records may have been missed. */
static bool index_new_ids(struct jc_job_index *job_index)
{
    struct jc_sequence *sequence = &job_index->sequence;
    size_t length = job_index->length;
    struct jc_record record;
    for (uint32_t id = sequence->next; id - sequence->next <= sequence->unrecorded; id++) {
        if (id >= sequence->end)
            return false;
        if (!jc_queue_find(id, &record))
            continue;
        skip_to(job_index, id);
        sequence->next++;
        sequence->proven = true;
        length++;
        if (!index_arrival(job_index, &record))
            return job_index->built = false;
    }
    if (length > job_index->length)
        sequence->unrecorded = (uint32_t)job_index->inflight.count;
    return jc_queue_length() <= length;
}

/* Reads Slurm's counter of ids, since nothing else shows that an accepted job has used an id and
 * left no record. Returns 0 if the counter is not needed or cannot be read. */
static uint32_t ask_for_next_id(const struct jc_job_index *job_index,
                                const struct jc_caller *caller, bool caught_up)
{
    bool needed = !caught_up || !job_index->sequence.exact || job_index->inflight.count > 0;
    return needed && !caller->heterogeneous ? jc_queue_next_id() : 0;
}

/* Catches up by looking up the next ids. If that may have missed a record, or the sequence is not
 * yet proven, it rebuilds the index from the whole queue. Returns false if memory ran out. */
static bool index_queue(struct jc_job_index *job_index, const struct jc_caller *caller)
{
    struct jc_sequence *sequence = &job_index->sequence;
    job_index->built = job_index->built && index_chosen_ids(job_index);
    bool unchanged = is_unchanged(job_index);
    bool trusted = unchanged || sequence->proven;
    bool caught_up = unchanged || (!has_lost_track(job_index, caller) &&
                                   !is_worth_a_walk(job_index) && index_new_ids(job_index));
    uint32_t next = ask_for_next_id(job_index, caller, caught_up);
    caught_up = caught_up && (!next || next - sequence->next <= sequence->unrecorded);
    if (caught_up && next) {
        skip_to(job_index, next);
        sequence->unrecorded = (uint32_t)job_index->inflight.count;
    }
    sequence->exact = next || (sequence->exact && job_index->inflight.count == 0);
    if (caught_up && trusted)
        return true;

    uint32_t highest_new = 0;
    if (!rebuild(job_index, &highest_new))
        return false;
    if (!caught_up || highest_new) {
        uint32_t guess = highest_new ? highest_new + 1 : 0;
        *sequence = (struct jc_sequence){.next = next ? next : guess,
                                         .unrecorded = (uint32_t)job_index->inflight.count,
                                         .exact = next != 0};
    }
    find_end_of_sequence(job_index);
    return true;
}

static bool find_own(const struct jc_indexed_user *user, uint32_t id, struct jc_record *record)
{
    return jc_queue_find(id, record) && record->uid == user->uid;
}

/* Looks again at up to `budget` records, going on from where the last review stopped. */
static bool review(struct jc_job_index *job_index, struct jc_indexed_user *user, struct list *list,
                   size_t budget)
{
    if (budget >= list->count)
        budget = list->cursor = list->count;
    while (budget-- > 0) {
        if (list->cursor == 0 || list->cursor > list->count)
            list->cursor = list->count;
        struct entry entry = list->entries[--list->cursor];
        struct jc_record record;
        bool exists = find_own(user, entry.id, &record);
        if (exists && record.weight == entry.weight)
            continue;
        drop_entry(job_index, user, list, list->cursor);
        if (exists &&
            !add_entry(job_index, user, (struct entry){entry.id, record.weight, entry.serial}))
            return false;
    }
    return true;
}

/* Drops purged records until it meets one that exists. */
static bool has_record(struct jc_job_index *job_index, struct jc_indexed_user *user,
                       struct list *list)
{
    struct jc_record record;
    while (list->count > 0 && !find_own(user, list->entries[list->count - 1].id, &record))
        drop_entry(job_index, user, list, list->count - 1);
    return list->count > 0;
}

bool jc_job_index_catch_up(struct jc_job_index *job_index, const struct jc_caller *caller)
{
    job_index->built = index_queue(job_index, caller);
    job_index->length = jc_queue_length();
    job_index->stamp = jc_queue_stamp();
    job_index->updated_at = caller->now;
    if (job_index->built)
        jc_inflight_settle(&job_index->inflight, caller);
    return job_index->built;
}

bool jc_job_index_count(struct jc_job_index *job_index, const struct jc_caller *caller, bool exact,
                        struct jc_count *count)
{
    *count = (struct jc_count){0, jc_inflight_unseen(&job_index->inflight, caller->uid), true};
    struct jc_indexed_user *user = find_user(job_index, caller->uid);
    if (!user)
        return true;
    size_t extra = (size_t)(caller->now - user->reviewed_at) / REVIEW_INTERVAL;
    size_t budget = exact ? SIZE_MAX : ACTIVE_REVIEWS + extra;
    user->reviewed_at = caller->now;
    count->exact = budget >= user->active.count;
    job_index->built = review(job_index, user, &user->active, budget) &&
                       review(job_index, user, &user->ended, ENDED_REVIEWS + extra);
    count->active = user->active_jobs;
    return job_index->built;
}

int64_t jc_job_index_cron_jobs(const struct jc_job_index *job_index, uint32_t uid, uint32_t before)
{
    const struct jc_indexed_user *user = find_user(job_index, uid);
    int64_t jobs = 0;
    struct jc_record record;
    for (size_t i = 0; user && i < user->active.count; i++)
        if (find_own(user, user->active.entries[i].id, &record) && record.cron &&
            user->active.entries[i].serial < before)
            jobs += record.weight;
    return jobs;
}

const struct jc_job_group *jc_job_index_groups(struct jc_arena *arena,
                                               const struct jc_job_index *job_index, uint32_t uid,
                                               struct jc_replaced replaced, size_t *count)
{
    const struct jc_indexed_user *user = find_user(job_index, uid);
    *count = 0;
    if (!user)
        return NULL;
    struct jc_job_group *groups = JC_NEW_ARRAY(arena, struct jc_job_group, user->active.count);
    struct jc_record record;
    JC_EACH (entry, user->active.entries, user->active.count)
        if (find_own(user, entry->id, &record) && record.id != replaced.id &&
            !(record.cron && entry->serial < replaced.cron_before))
            groups[(*count)++] =
                (struct jc_job_group){record.partition, record.account, record.qos, record.weight};
    return groups;
}

static void take_back_if_unused(struct jc_job_index *job_index, struct jc_indexed_user *user,
                                size_t slot)
{
    if (has_record(job_index, user, &user->active) || has_record(job_index, user, &user->ended) ||
        jc_inflight_holds(&job_index->inflight, user->uid))
        return;
    job_index->borrowers[slot] = NOBODY;
    user->slot = 0;
}

uint32_t jc_job_index_slot(struct jc_job_index *job_index, uint32_t uid, uint32_t size)
{
    struct jc_indexed_user *user = find_user(job_index, uid);
    if (user && user->slot > size)
        take_back_if_unused(job_index, user, user->slot);
    if (user && user->slot)
        return user->slot;
    for (uint32_t slot = 1; slot <= size; slot++)
        if (slot >= job_index->slot_count || job_index->borrowers[slot] == NOBODY)
            return slot;
    return 0;
}

void jc_job_index_reclaim(struct jc_job_index *job_index)
{
    for (size_t slot = 1; slot < job_index->slot_count; slot++) {
        struct jc_indexed_user *user = find_user(job_index, job_index->borrowers[slot]);
        if (user)
            take_back_if_unused(job_index, user, slot);
    }
}

bool jc_job_index_admit(struct jc_job_index *job_index, struct jc_inflight_job admitted)
{
    job_index->sequence.unrecorded++;
    return lend(job_index, admitted.caller.uid, admitted.slot) &&
           jc_inflight_add(&job_index->inflight, admitted);
}

void jc_job_index_clear(struct jc_job_index *job_index)
{
    jc_inflight_clear(&job_index->inflight);
    free_index(job_index);
    *job_index = (struct jc_job_index){0};
}
