/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Jobs for which there are nodes, but which some releases never start. quirks.h has the causes. */
#ifndef JC_PLACE_STALLS_H
#define JC_PLACE_STALLS_H
#include "lib/place/place.h"

/* False, with `obstacle` filled, if the job that has that shape is one of them. */
bool jc_avoids_stalls(const struct jc_demand *demand, const struct jc_shape *shape,
                      struct jc_obstacle *obstacle);

#endif
