/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "plugin/log.h"

#include <stdarg.h>
#include <stdio.h>

#include "adapter/compat.h"

void jc_log(enum jc_log_level level, const char *format, ...)
{
    char line[4096];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    /* Not error(), which the linker would take for the C library's function of that name. */
    log_var(level == JC_LOG_ERROR ? LOG_LEVEL_ERROR : LOG_LEVEL_INFO, "jobcheck: %s", line);
}
