/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/admin/controller/records.h"

#include <unistd.h>

#include "adapter/accounting.h"
#include "cli/admin/controller/ask.h"
#include "lib/cluster/associations.h"
#include "lib/cluster/records_file.h"
#include "lib/judge/policy.h"

/* The pool of max-running is left out, since no job may ask for it. */
static struct jc_license_list load_licenses(struct jc_arena *arena)
{
    license_info_msg_t *answer = NULL;
    struct jc_license_list list = {0};
    jc_require_answer(arena, slurm_load_licenses(0, &answer, SHOW_ALL), "the licences");
    struct jc_map seen = {0};
    JC_EACH (license, answer->lic_array, answer->num_lic)
        if (!jc_starts_with(license->name, JC_POOL_PREFIX) &&
            !jc_map_put(arena, &seen, license->name, license))
            *JC_APPEND(arena, list.items, list.count) =
                (struct jc_license){license->name, license->total};
    return list;
}

static void load_reservations(struct jc_arena *arena, struct jc_cluster_records *records)
{
    reserve_info_msg_t *answer = NULL;
    jc_require_answer(arena, slurm_load_reservations(0, &answer), "the reservations");
    records->has_reservations = true;
    JC_EACH (reservation, answer->reservation_array, answer->record_count)
        *JC_APPEND(arena, records->reservations, records->reservation_count) =
            jc_translate_reservation(arena, reservation);
}

static struct jc_associations link_associations(struct jc_arena *arena, void *list,
                                                const struct jc_accounting_names *names)
{
    struct jc_associations all = {0};
    struct jc_map by_id = {0};
    const slurmdb_assoc_rec_t **records =
        (const slurmdb_assoc_rec_t **)jc_list_items(arena, list, &all.count);
    struct jc_association *copies = JC_NEW_ARRAY(arena, struct jc_association, all.count);
    all.items = JC_NEW_ARRAY(arena, const struct jc_association *, all.count);
    for (size_t i = 0; i < all.count; i++) {
        copies[i] = jc_translate_association(arena, records[i], names);
        all.items[i] = &copies[i];
        jc_map_put(arena, &by_id, jc_format(arena, "%u", records[i]->id), &copies[i]);
    }
    for (size_t i = 0; i < all.count; i++)
        copies[i].parent = jc_map_get(&by_id, jc_format(arena, "%u", records[i]->parent_id));
    JC_EACH (copy, copies, all.count)
        if (copy->user)
            jc_drop_stale_limits(copy);
    return jc_sort_associations(all);
}

/* Slurm leaves out what PrivateData hides, and does not say so. A file made from that would refuse
 * good jobs. */
static bool sees_everyone(const slurm_conf_t *conf)
{
    return getuid() == 0 || getuid() == conf->slurm_user_id ||
           !(conf->private_data & (PRIVATE_DATA_USAGE | PRIVATE_DATA_RESERVATIONS));
}

void jc_write_controller_records(struct jc_buffer *out, const slurm_conf_t *conf,
                                 const struct jc_cluster_settings *settings, bool with_accounts)
{
    struct jc_arena *arena = out->arena;
    struct jc_cluster_records records = {.has_licenses = true, .licenses = load_licenses(arena)};
    struct jc_associations associations = {0};
    with_accounts = with_accounts && sees_everyone(conf);
    if (settings->accounting) {
        assoc_mgr_info_request_msg_t request = {
            .flags = ASSOC_MGR_INFO_FLAG_QOS | (with_accounts ? ASSOC_MGR_INFO_FLAG_ASSOC : 0)};
        assoc_mgr_info_msg_t *answer = NULL;
        jc_require_answer(arena, slurm_load_assoc_mgr_info(&request, &answer), "the QOS");
        struct jc_accounting_names names = {answer->tres_names, answer->tres_cnt};
        names.qos =
            (const slurmdb_qos_rec_t **)jc_list_items(arena, answer->qos_list, &names.qos_count);
        records.has_qos = names.qos_count > 0;
        JC_EACH (qos, names.qos, names.qos_count)
            *JC_APPEND(arena, records.qos, records.qos_count) =
                jc_translate_qos(arena, *qos, &names);
        associations = link_associations(arena, answer->assoc_list, &names);
    }
    if (with_accounts)
        load_reservations(arena, &records);
    jc_records_write(out, &records);
    if (associations.count)
        jc_associations_write(out, associations);
}
