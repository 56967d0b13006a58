/* Where Slurm may give up on an update. It applies one piece after another, and keeps what it has
 * applied when a piece fails. */
#ifndef JC_PLUGIN_STOPS_H
#define JC_PLUGIN_STOPS_H

#include "lib/job/request.h"
#include "plugin/compat.h"

struct jc_stops {
    jc_fields *applied; /* for each stop, in order, the fields that come before it */
    size_t count;
};

struct jc_stops jc_update_stops(struct jc_arena *arena, const job_record_t *job,
                                const job_desc_msg_t *update);

#endif
