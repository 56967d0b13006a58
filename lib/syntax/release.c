/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "lib/syntax/release.h"

#include "lib/base/number.h"
#include "lib/base/text.h"

const int jc_releases[] = {JC_RELEASES};

const char *jc_release_name(struct jc_arena *arena, int release)
{
    return jc_format(arena, "%d.%02d", release / 100, release % 100);
}

int jc_release_parse(const char *text)
{
    int64_t year = 0;
    int64_t month = 0;
    if (!jc_scan_number(&text, &year) || *text++ != '.' || !jc_scan_number(&text, &month))
        return 0;
    if ((*text && *text != '.') || year < 1 || year > 99 || month < 1 || month > 12)
        return 0;
    return (int)(year * 100 + month);
}

int jc_release_or_newest(const char *text)
{
    int release = text ? jc_release_parse(text) : 0;
    return release ? release : JC_NEWEST_RELEASE;
}
