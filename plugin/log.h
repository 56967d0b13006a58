/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The controller's log. Each call writes one line that begins "jobcheck: ", from any thread.
 * The caller makes any user's text printable. */
#ifndef JC_PLUGIN_LOG_H
#define JC_PLUGIN_LOG_H

#include "lib/base/arena.h"

enum jc_log_level {
    JC_LOG_INFO,
    JC_LOG_ERROR
};

void jc_log(enum jc_log_level level, const char *format, ...) JC_PRINTF(2, 3);

#endif
