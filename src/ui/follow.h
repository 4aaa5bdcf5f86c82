/* Sends the orbit camera after a thrown item, and home again. */
#pragma once

#include "ui/figures.h"
#include "ui/orbit.h"

typedef struct Follow {
    bool enabled;
    ItemId subject; /* being followed now */
    bool away;      /* following has taken the camera from `home` */
    Orbit home;
} Follow;

void follow_start(Follow *follow, OrbitCamera *camera, const Figures *figures, const Item *item);
/* Leaves the camera where it is. */
void follow_stop(Follow *follow, OrbitCamera *camera);
/* Glides to `view`, which becomes home. */
void follow_return(Follow *follow, OrbitCamera *camera, Orbit view);
/* Keeps the camera's aim on the subject as it is drawn. */
void follow_update(Follow *follow, OrbitCamera *camera, const Figures *figures, const World *world);
