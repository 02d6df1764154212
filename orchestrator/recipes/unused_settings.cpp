#include "recipes/unused_settings.h"

namespace corpusmill {
namespace {

std::string why_unplanned(std::string_view key, const Settings& settings) {
  if (key == "input.hf_config") return "no input is a dataset on the hub without a path";
  if (key == "input.hf_split") return "no input is a folder of splits, or a dataset on the hub without a path";
  return fmt::format("no step of this {} run uses it", settings.text("output.format"));
}

}  // namespace

bool is_used(std::string_view key, const Graph& graph) {
  // These say how and where any plan is run.
  constexpr std::array kGeneral = {"recipe",  "output.format", "language", "backend",          "until",
                                   "threads", "retries",       "site.",    "resources.helper."};
  if (key == "site.trainer") return graph.used_settings.contains("model.name");
  return graph.used_settings.contains(key) || std::ranges::any_of(kGeneral, [key](std::string_view general) {
           return general.ends_with('.') ? key.starts_with(general) : key == general;
         });
}

std::vector<std::string> unused_settings(const Settings& settings, const Graph& graph,
                                         const std::function<bool(const SettingSpec&)>& backend_heeds) {
  std::vector<std::string> warnings = settings.warnings();
  std::set<std::string> named;
  for (const auto& [origin, keys] : settings.requests()) {
    const auto is_planned = [&graph](const std::string& key) { return is_used(key, graph); };
    const auto has_effect = [&](const std::string& key) {
      return is_planned(key) && backend_heeds(*find_setting(key));
    };
    if (std::ranges::any_of(keys, has_effect) || !named.insert(keys.front()).second) continue;
    const std::string reason =
        std::ranges::any_of(keys, is_planned) ? "only Slurm jobs use it" : why_unplanned(keys.front(), settings);
    warnings.push_back(fmt::format("{} ({}) has no effect, since {}", keys.front(), origin, reason));
  }
  return warnings;
}

}  // namespace corpusmill
