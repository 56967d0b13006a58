/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Takes the place of malloc() and its like in the whole program, libyaml included, so that a test
 * can make one call fail. */
#ifndef JC_TESTS_HEAP_H
#define JC_TESTS_HEAP_H

#include <stdbool.h>
#include <stddef.h>

/* Lets `calls` allocations succeed, and fails the next one only. */
void heap_fail_after(size_t calls);

/* Stops that, and returns whether an allocation did fail. */
bool heap_recover(void);

#endif
