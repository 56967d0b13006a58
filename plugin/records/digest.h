/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A 64-bit summary of some values, to notice cheaply that they have changed. Start with 0. */
#ifndef JC_PLUGIN_RECORDS_DIGEST_H
#define JC_PLUGIN_RECORDS_DIGEST_H

#include <stdint.h>
#include <string.h>

static inline void jc_digest_number(uint64_t *digest, uint64_t number)
{
    *digest = (*digest + number + 1) * UINT64_C(0x9e3779b97f4a7c15);
    *digest ^= *digest >> 29U;
}

static inline void jc_digest_bytes(uint64_t *digest, const void *bytes, size_t size)
{
    const unsigned char *next = bytes;
    uint64_t word = 0;
    for (; size >= sizeof word; size -= sizeof word, next += sizeof word) {
        memcpy(&word, next, sizeof word);
        jc_digest_number(digest, word);
    }
    for (word = size; size > 0; size--)
        word = word << 8U | *next++;
    jc_digest_number(digest, word);
}

/* `text` may be NULL. */
static inline void jc_digest_text(uint64_t *digest, const char *text)
{
    jc_digest_bytes(digest, text, text ? strlen(text) : 0);
}

#endif
