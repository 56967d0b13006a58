/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The licences and the reservation that a job names. Each test is false, with `obstacle` filled,
 * only if it is certain that the job never starts. The facts must hold a cluster. */
#ifndef JC_JUDGE_NAMED_H
#define JC_JUDGE_NAMED_H

#include "lib/judge/facts.h"
#include "lib/place/obstacle.h"

bool jc_licenses_exist(struct jc_arena *arena, const struct jc_facts *facts,
                       const struct jc_request *request, struct jc_obstacle *obstacle);

/* Whether the job fits the reservation's nodes is left to its placement. */
bool jc_may_use_reservation(struct jc_arena *arena, const struct jc_facts *facts,
                            const struct jc_limits *limits, const struct jc_request *request,
                            struct jc_obstacle *obstacle);

#endif
