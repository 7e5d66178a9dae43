/* How near a text is to the entries that the user keeps. It is as near as its few nearest, not as the
 * library's average: someone who keeps bread and compilers wants either, and nothing halfway between. */
#pragma once

#include <glib.h>

#define LS_NEIGHBOURS 3

typedef struct {
    float cosines[LS_NEIGHBOURS]; /* the highest first */
    guint nearest;                /* the place of the first among the kept entries */
} LsNeighbours;

static inline void ls_neighbours_offer(LsNeighbours *neighbours, guint place, float cosine)
{
    if (cosine > neighbours->cosines[0])
        neighbours->nearest = place;
    for (int i = 0; i < LS_NEIGHBOURS; i++) {
        if (cosine > neighbours->cosines[i]) {
            float displaced = neighbours->cosines[i];
            neighbours->cosines[i] = cosine;
            cosine = displaced;
        }
    }
}

typedef struct {
    float score; /* from 0 to 1 */
    guint nearest;
} LsNearness;

static inline LsNearness ls_neighbours_weigh(const LsNeighbours *neighbours)
{
    const float *cosines = neighbours->cosines;
    return (LsNearness){ 0.4F * cosines[0] + 0.35F * cosines[1] + 0.25F * cosines[2], neighbours->nearest };
}
