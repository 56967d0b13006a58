/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "lib/judge/records.h"

#include "lib/cluster/associations.h"

static const struct jc_cluster_records *records_of(const struct jc_facts *facts)
{
    static const struct jc_cluster_records none;
    return facts->cluster ? &facts->cluster->records : &none;
}

bool jc_knows_qos(const struct jc_facts *facts)
{
    return facts->source ? facts->source->has_accounting : records_of(facts)->has_qos;
}

const struct jc_qos *jc_find_qos(const struct jc_facts *facts, const char *name)
{
    if (!name || !jc_knows_qos(facts))
        return NULL;
    if (facts->source)
        return facts->source->find_qos(facts->source->context, name);
    JC_EACH (qos, records_of(facts)->qos, records_of(facts)->qos_count)
        if (jc_same_name(qos->name, name))
            return qos;
    return NULL;
}

bool jc_knows_associations(const struct jc_facts *facts)
{
    return facts->source ? facts->source->has_accounting : facts->user.knows_associations;
}

struct jc_associations jc_own_associations(const struct jc_facts *facts)
{
    if (facts->source && facts->source->has_accounting)
        return facts->source->list_associations(facts->source->context);
    return facts->user.associations;
}

/* Follows assoc_mgr_fill_in_assoc(), 22.05 to 26.05. */
static const struct jc_association *find_association(const struct jc_facts *facts,
                                                     const char *account, const char *partition)
{
    if (!account || !*account || !jc_knows_associations(facts))
        return NULL;
    if (facts->source)
        return facts->source->find_association(facts->source->context, account, partition);
    const struct jc_association *general = NULL;
    JC_EACH (own, facts->user.associations.items, facts->user.associations.count) {
        if (!jc_same_name((*own)->account, account))
            continue;
        if (jc_same_name((*own)->partition, partition))
            return *own;
        general = (*own)->partition ? general : *own;
    }
    return general;
}

/* Where associations are not enforced, _job_create() falls back on the default account. */
const struct jc_association *jc_charged_association(const struct jc_facts *facts,
                                                    const char *account, const char *partition)
{
    const struct jc_association *named = find_association(facts, account, partition);
    if (named || (account && facts->cluster && facts->cluster->settings.enforces_associations))
        return named;
    return find_association(facts, facts->user.default_account, partition);
}

void jc_user_set_associations(struct jc_user *user, struct jc_associations associations)
{
    user->knows_associations = true;
    user->associations = associations;
    user->default_account = associations.count ? associations.items[0]->account : "";
    JC_EACH (own, associations.items, associations.count)
        if ((*own)->is_default)
            user->default_account = (*own)->account;
}

bool jc_user_find_associations(struct jc_arena *arena, struct jc_user *user,
                               const struct jc_cluster *cluster)
{
    if (!user->name || !cluster || !cluster->records.associations)
        return false;
    struct jc_associations own = jc_associations_read(arena, cluster, user->name);
    if (own.count)
        jc_user_set_associations(user, own);
    return own.count > 0;
}

bool jc_knows_reservations(const struct jc_facts *facts)
{
    return facts->source || records_of(facts)->has_reservations;
}

const struct jc_reservation *jc_find_reservation(const struct jc_facts *facts, const char *name)
{
    if (name && facts->source)
        return facts->source->find_reservation(facts->source->context, name);
    JC_EACH (reservation, records_of(facts)->reservations, records_of(facts)->reservation_count)
        if (jc_equal(reservation->name, name))
            return reservation;
    return NULL;
}

/* Like _get_job_parts(), this finds none for a list of reservations. */
const char *jc_reservation_partition(const struct jc_facts *facts, const char *name)
{
    const struct jc_reservation *reservation = jc_find_reservation(facts, name);
    if (reservation)
        return reservation->partition ? reservation->partition : "";
    return facts->reservation_partition || !jc_knows_reservations(facts)
               ? facts->reservation_partition
               : "";
}

int64_t jc_count_licenses(const struct jc_facts *facts, const char *name)
{
    const struct jc_cluster_records *records = records_of(facts);
    if (facts->source)
        return facts->source->count_licenses(facts->source->context, name);
    JC_EACH (license, records->licenses.items, records->licenses.count)
        if (jc_equal(license->name, name))
            return license->count;
    return records->has_licenses ? 0 : JC_UNSET;
}

struct jc_license_list jc_declared_licenses(struct jc_arena *arena, const struct jc_facts *facts)
{
    struct jc_license_list list = records_of(facts)->licenses;
    if (facts->source && jc_licenses_parse(arena, facts->source->declared_licenses, &list))
        list.count = 0;
    return list;
}

void jc_settle_default_qos(struct jc_arena *arena, struct jc_facts *facts,
                           const struct jc_request *job)
{
    if (!facts->cluster || !jc_knows_associations(facts))
        return;
    const char *name = job->reservation ? jc_reservation_partition(facts, job->reservation) : NULL;
    if (job->partition)
        name = jc_copy_bytes(arena, job->partition, strcspn(job->partition, ","));
    const struct jc_partition *partition =
        jc_cluster_landing(facts->cluster, name && *name ? name : NULL);
    const char *where = partition ? partition->name : NULL;
    const struct jc_association *association = jc_charged_association(facts, job->account, where);
    /* Slurm will refuse an account that is not the user's, and rules need some QOS until it does.
     */
    association = association ? association : jc_charged_association(facts, NULL, where);
    if (association)
        facts->user.default_qos = jc_default_qos(association);
}
