/* Sets a node's text as letters in its plane. */
#pragma once

#include "ui/stage.h"
#include "world/node.h"

/* Around all of its lines. */
TextBlock lettering_measure(const Label *label);
void lettering_draw(const Label *label, Pose pose, Stage *stage);
