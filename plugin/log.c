#include "plugin/log.h"

#include <stdarg.h>
#include <stdio.h>

#include "plugin/compat.h"

void jc_log(enum jc_log_level level, const char *format, ...)
{
    char line[4096];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    if (level == JC_LOG_ERROR)
        error("jobcheck: %s", line);
    else
        info("jobcheck: %s", line);
}
