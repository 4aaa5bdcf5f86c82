/* Writes every tuned property to where its value came from, and drops the overrides that are then needless.

   A default is changed only if that changes no other item: an item that is tuned apart from the others of its
   script gets the value in the scene's `properties`. The writer's note says what went where. */
#pragma once

#include "window/workbench/source_writer.h"

void write_values_to_files(SourceWriter *writer, Timeline *timeline);
