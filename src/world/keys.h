/* Keys by their USB usage code, which is also SDL's scancode, and by SDL's name for it. Mouse buttons are
   keys too, with codes that the keyboard leaves free. */
#pragma once

#include "base/suggest.h"

#include <stdbool.h>
#include <stdint.h>

enum { KEY_NONE = 0, KEY_MOUSE_LEFT = 232, KEY_MOUSE_MIDDLE, KEY_MOUSE_RIGHT, KEY_COUNT = 256 };

/* In any letter case, and with or without the spaces; KEY_NONE when there is no such key. */
int key_from_name(const char *name);
/* NULL for a code with no name. */
const char *key_name(int key);
void key_offer_names(Suggestion *suggestion);

typedef struct KeySet {
    uint64_t bits[KEY_COUNT / 64];
} KeySet;

static inline bool key_set_has(const KeySet *set, int key) {
    return set->bits[key / 64] >> (key % 64) & 1;
}

static inline void key_set_put(KeySet *set, int key, bool member) {
    uint64_t bit = (uint64_t)1 << (key % 64);
    set->bits[key / 64] = member ? set->bits[key / 64] | bit : set->bits[key / 64] & ~bit;
}
