/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "plugin/records/reservations.h"

#include <time.h>

#include "adapter/compat.h"
#include "lib/job/request.h"

struct search {
    time_t now;
    int64_t minutes;
};

/* A reservation that has begun is left out, or else one node in long maintenance would leave no
 * time for any job. A floating reservation is left out too, because its start_time is an offset and
 * so never lies in the future. */
static int note_maintenance(void *item, void *context)
{
    const slurmctld_resv_t *reservation = item;
    struct search *search = context;
    if (reservation->flags & RESERVE_FLAG_MAINT && reservation->start_time > search->now)
        search->minutes = jc_min(search->minutes, (reservation->start_time - search->now) / 60);
    return 0;
}

int64_t jc_until_maintenance(void)
{
    struct search search = {time(NULL), JC_UNLIMITED};
    if (resv_list)
        list_for_each_ro(resv_list, note_maintenance, &search);
    return search.minutes;
}
