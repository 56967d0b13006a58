/* SPDX-License-Identifier: GPL-2.0-or-later */
/* QOS, associations, licences and reservations, from whichever source the facts have. A look-up
 * gives NULL or nothing both where there is no such thing and where that is not known, and the
 * jc_knows_ functions tell the two apart. */
#ifndef JC_JUDGE_RECORDS_H
#define JC_JUDGE_RECORDS_H

#include "lib/job/request.h"
#include "lib/judge/facts.h"

bool jc_knows_qos(const struct jc_facts *facts);
const struct jc_qos *jc_find_qos(const struct jc_facts *facts, const char *name);

bool jc_knows_associations(const struct jc_facts *facts);
struct jc_associations jc_own_associations(const struct jc_facts *facts);
/* The one that Slurm charges for a job with that account, or NULL for the default, in that
 * partition. */
const struct jc_association *jc_charged_association(const struct jc_facts *facts,
                                                    const char *account, const char *partition);
/* Makes these the user's, and takes the default account from them. */
void jc_user_set_associations(struct jc_user *user, struct jc_associations associations);
/* The same with those that the cluster file has for the user's name. False, with nothing changed,
 * if it has none: the file may be older than the user, or be read on another machine. */
bool jc_user_find_associations(struct jc_arena *arena, struct jc_user *user,
                               const struct jc_cluster *cluster);

bool jc_knows_reservations(const struct jc_facts *facts);
const struct jc_reservation *jc_find_reservation(const struct jc_facts *facts, const char *name);
/* The partition of a job that names only that reservation: "" for the default, NULL if not known.
 */
const char *jc_reservation_partition(const struct jc_facts *facts, const char *name);

/* JC_UNSET if it is not known. */
int64_t jc_count_licenses(const struct jc_facts *facts, const char *name);
struct jc_license_list jc_declared_licenses(struct jc_arena *arena, const struct jc_facts *facts);

/* Sets the user's default QOS to the one that goes with the job's account and partition. */
void jc_settle_default_qos(struct jc_arena *arena, struct jc_facts *facts,
                           const struct jc_request *job);

#endif
