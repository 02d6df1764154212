#pragma once

#include <functional>

#include "duplicates/records.h"
#include "duplicates/sorter.h"

namespace corpusmill {

/// Visits, in order, each linked document but the first of its connected cluster, together with that first.
void find_components(Sorter<DuplicateLink>& links, const SortingRoom& room,
                     const std::function<void(DocumentPlace document, DocumentPlace first)>& visit);

}  // namespace corpusmill
