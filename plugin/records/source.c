/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "plugin/records/source.h"

#include <stdio.h>

#include "adapter/accounting.h"
#include "adapter/compat.h"
#include "lib/syntax/scan.h"

/* Each map has what has been copied so far, so that a record is read once in a call. */
struct source {
    struct jc_arena *arena;
    uint32_t uid;
    char *last_default_account;
    struct jc_map qos;          /* by the name asked for */
    struct jc_map associations; /* by id */
    struct jc_map charged;      /* by the account and partition asked for */
    struct jc_map reservations;
    bool has_listed;
    struct jc_associations listed;
};

/* One reading under the locks of the accounting records. */
struct reading {
    struct source *source;
    struct jc_accounting_names names;
    const char *name;
    const char *partition;
    const void *found;
    struct jc_user *user;
    void (*read)(struct reading *reading);
};

/* In a map, for a name that nothing has. */
static const char absent;

/* Runs under the list's lock, so it must not allocate. */
static int note_qos(void *record, void *context)
{
    struct jc_accounting_names *names = context;
    names->qos[names->qos_count++] = record;
    return 0;
}

static void read_locked(struct jc_arena *arena, void *context)
{
    struct reading *reading = context;
    if (!assoc_mgr_user_list || !assoc_mgr_assoc_list || !assoc_mgr_qos_list)
        return;
    reading->names =
        (struct jc_accounting_names){assoc_mgr_tres_name_array, g_tres_count, .with_usage = true};
    reading->names.qos =
        JC_NEW_ARRAY(arena, const slurmdb_qos_rec_t *, (size_t)list_count(assoc_mgr_qos_list));
    list_for_each_ro(assoc_mgr_qos_list, note_qos, &reading->names);
    reading->read(reading);
}

/* Told that the locks are held, Slurm's look-ups never fetch a missing list from slurmdbd. A
 * failure is passed on only once they are released. */
static const void *read_records(struct reading reading)
{
    struct jc_arena *arena = reading.source->arena;
    assoc_mgr_lock_t locks = {
        .assoc = READ_LOCK, .qos = READ_LOCK, .tres = READ_LOCK, .user = READ_LOCK};
    assoc_mgr_lock(&locks);
    bool is_read = jc_try(arena, read_locked, &reading);
    assoc_mgr_unlock(&locks);
    if (!is_read)
        jc_fail_again(arena);
    return reading.found;
}

static const void *recall_or_read(struct jc_map *known, const char *key, struct reading reading)
{
    const void *found = jc_map_get(known, key);
    if (!found) {
        found = read_records(reading);
        jc_map_put(reading.source->arena, known, jc_copy(reading.source->arena, key),
                   found ? found : &absent);
    }
    return found == &absent ? NULL : found;
}

static void read_qos(struct reading *reading)
{
    struct jc_arena *arena = reading->source->arena;
    JC_EACH (record, reading->names.qos, reading->names.qos_count) {
        if (!jc_same_name((*record)->name, reading->name))
            continue;
        struct jc_qos *qos = JC_NEW(arena, struct jc_qos);
        *qos = jc_translate_qos(arena, *record, &reading->names);
        reading->found = qos;
        return;
    }
}

static const struct jc_qos *find_qos(void *context, const char *name)
{
    struct source *source = context;
    return recall_or_read(&source->qos, jc_recase(source->arena, name, true),
                          (struct reading){source, .name = name, .read = read_qos});
}

static const struct jc_association *copy_association(const struct reading *reading,
                                                     const slurmdb_assoc_rec_t *record)
{
    struct source *source = reading->source;
    if (!record)
        return NULL;
    struct jc_buffer digits = {.arena = source->arena};
    jc_buffer_add_number(&digits, record->id, 0);
    const char *id = digits.bytes;
    const struct jc_association *known = jc_map_get(&source->associations, id);
    if (known)
        return known;
    struct jc_association *copy = JC_NEW(source->arena, struct jc_association);
    *copy = jc_translate_association(source->arena, record, &reading->names);
    copy->parent =
        copy_association(reading, record->usage ? record->usage->parent_assoc_ptr : NULL);
    if (copy->user)
        jc_drop_stale_limits(copy);
    jc_map_put(source->arena, &source->associations, id, copy);
    return copy;
}

static void read_association(struct reading *reading)
{
    slurmdb_assoc_rec_t wanted = {.uid = reading->source->uid,
                                  .acct = (char *)reading->name,
                                  .partition = (char *)reading->partition};
    slurmdb_assoc_rec_t *record = NULL;
    assoc_mgr_fill_in_assoc(acct_db_conn, &wanted, 0, &record, true);
    reading->found = copy_association(reading, record);
}

static const struct jc_association *find_association(void *context, const char *account,
                                                     const char *partition)
{
    struct source *source = context;
    const char *parts[] = {partition ? partition : "", account};
    const char *key = jc_join(source->arena, (struct jc_strings){parts, JC_COUNT(parts)}, ",");
    return recall_or_read(&source->charged, key,
                          (struct reading){source, .name = account, .partition = partition,
                                           .read = read_association});
}

/* This goes through everyone's, so it is done only for a job that is refused. */
static void read_own_associations(struct reading *reading)
{
    struct source *source = reading->source;
    size_t count = 0;
    const void **all = jc_list_items(source->arena, assoc_mgr_assoc_list, &count);
    struct jc_associations own = {0};
    JC_EACH (item, all, count) {
        const slurmdb_assoc_rec_t *record = *item;
        if (record->uid == source->uid && record->user) {
            const struct jc_association *copy = copy_association(reading, record);
            *JC_APPEND(source->arena, own.items, own.count) = copy;
        }
    }
    source->listed = jc_sort_associations(own);
}

static struct jc_associations list_associations(void *context)
{
    struct source *source = context;
    if (!source->has_listed)
        read_records((struct reading){source, .read = read_own_associations});
    source->has_listed = true;
    return source->listed;
}

/* Slurm's node lock covers the reservations. */
static const struct jc_reservation *find_reservation(void *context, const char *name)
{
    struct source *source = context;
    const struct jc_reservation *known = jc_map_get(&source->reservations, name);
    const slurmctld_resv_t *record = known || !resv_list ? NULL : find_resv_name((char *)name);
    if (!record)
        return known;
    struct jc_reservation *copy = JC_NEW(source->arena, struct jc_reservation);
    *copy =
        jc_translate_reservation(source->arena, &(reserve_info_t){.name = record->name,
                                                                  .partition = record->partition,
                                                                  .node_list = record->node_list,
                                                                  .flags = record->flags,
                                                                  .users = record->users,
                                                                  .groups = record->groups,
                                                                  .accounts = record->accounts});
    jc_map_put(source->arena, &source->reservations, copy->name, copy);
    return copy;
}

static int64_t count_licenses(void *context, const char *name)
{
    (void)context;
    return get_total_license_cnt((char *)name);
}

static const char *find_default_account(const struct source *source)
{
    slurmdb_assoc_rec_t wanted = {.uid = source->uid, .acct = source->last_default_account};
    slurmdb_assoc_rec_t *record = NULL;
    if (*wanted.acct)
        assoc_mgr_fill_in_assoc(acct_db_conn, &wanted, 0, &record, true);
    if (record && record->is_def == 1)
        return record->acct;
    slurmdb_user_rec_t user = {.uid = source->uid};
    assoc_mgr_fill_in_user(acct_db_conn, &user, 0, NULL, true);
    const char *account = user.default_acct ? user.default_acct : "";
    snprintf(source->last_default_account, JC_REMEMBERED_NAME_BYTES, "%s", account);
    return account;
}

/* The default QOS is that of a user with no association (assoc_mgr_get_default_qos_info). */
static void read_defaults(struct reading *reading)
{
    struct jc_arena *arena = reading->source->arena;
    const char *qos = jc_qos_named_by(arena, &reading->names,
                                      assoc_mgr_root_assoc ? assoc_mgr_root_assoc->def_qos_id : 0);
    reading->user->default_account = jc_copy(arena, find_default_account(reading->source));
    reading->user->default_qos = qos ? qos : "normal";
    reading->found = reading->user;
}

void jc_attach_record_source(struct jc_arena *arena, struct jc_facts *facts,
                             struct jc_default_accounts *remembered)
{
    struct source *source = JC_NEW(arena, struct source);
    struct jc_record_source *functions = JC_NEW(arena, struct jc_record_source);
    *source = (struct source){arena, (uint32_t)facts->user.uid,
                              remembered->by_uid[facts->user.uid % JC_REMEMBERED_ACCOUNTS]};
    *functions = (struct jc_record_source){
        source,           false,          find_qos,           find_association, list_associations,
        find_reservation, count_licenses, slurm_conf.licenses};
    if (slurm_with_slurmdbd())
        functions->has_accounting = read_records((struct reading){source, .user = &facts->user,
                                                                  .read = read_defaults}) != NULL;
    else
        facts->user.default_account = facts->user.default_qos = "";
    facts->source = functions;
}
