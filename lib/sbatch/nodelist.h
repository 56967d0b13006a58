/* The order in which sbatch sends the names of --nodelist: by what comes before a name's last
 * number, and only then by that number. So n2 goes before n-b1. */
#ifndef JC_SBATCH_NODELIST_H
#define JC_SBATCH_NODELIST_H

#include "lib/base/text.h"

void jc_sbatch_sort_nodes(struct jc_arena *arena, struct jc_strings names);

/* The names in that order, with ranges in brackets. */
const char *jc_sbatch_nodelist(struct jc_arena *arena, struct jc_strings names);

#endif
