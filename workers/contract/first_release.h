#pragma once

#include "contract/counts.h"
#include "contract/fields.h"

// Task files and records of the first release have the same format as today's, but say less. These fill that in.
namespace corpusmill::first_release {

void rename_settings(Json& settings);

/// A task that was queued before an upgrade lists its files without saying which is which.
Task with_named_files(Task task, const Fields& contract);

/// What a record's `dropped_*` counts mean.
std::vector<WordedCount> drop_reasons();

}  // namespace corpusmill::first_release
