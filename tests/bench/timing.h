/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The clock and the median, for the benchmark's programs. */
#ifndef JC_BENCH_TIMING_H
#define JC_BENCH_TIMING_H

#include <stddef.h>

double jc_microseconds(void);

/* Sorts `samples`, of which there must be at least one. */
double jc_median(double *samples, size_t count);

#endif
