/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "lib/judge/facts.h"

const struct jc_facts jc_no_facts = {
    .user.uid = JC_UNSET, .active_jobs = JC_UNSET, .until_maintenance = JC_UNSET};
