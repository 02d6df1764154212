#pragma once

#include "plan/graph.h"
#include "settings/schema.h"

namespace corpusmill {

/// Whether anything but a backend would act on the setting in a run with this graph.
bool is_used(std::string_view key, const Graph& graph);

/// A warning for each thing that the command asks for and that has no effect. `backend_heeds` may rule out more.
std::vector<std::string> unused_settings(const Settings& settings, const Graph& graph,
                                         const std::function<bool(const SettingSpec&)>& backend_heeds);

}  // namespace corpusmill
