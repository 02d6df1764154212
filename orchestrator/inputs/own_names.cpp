#include "inputs/own_names.h"

#include "base/file.h"

namespace corpusmill {

OwnNames OwnNames::read(const RunFolder& folder) {
  const fs::path path = folder.state() / "outputs.json";
  Json state = read_state(path).value_or(Json::object());
  const auto stages = parsed_as<std::map<std::string, std::string>>(state["outputs"]);
  if (!stages) {
    warn_if_damaged(path, "The next resubmit writes it again, but may leave outputs of earlier settings behind");
    return {};
  }
  OwnNames names{*stages, {}};
  std::erase_if(names.stages, [](const auto& entry) { return !RunFolder::is_inside(entry.first); });
  if (const auto listed = parsed_as<std::set<std::string>>(state["unreceipted"])) {
    names.unreceipted = *listed;
    return names;
  }
  std::map<std::string, bool> has_started = {{std::string(kGivenStage), true}};
  for (const auto& [name, stage] : names.stages) {
    if (!has_started.contains(stage)) {
      has_started[stage] =
          file_status(folder.attempt({stage, 0}).parent_path()) || file_status(folder.record({stage, 0}).parent_path());
    }
    if (has_started[stage] && !RunFolder::is_private(name)) names.unreceipted.insert(name);
  }
  return names;
}

void OwnNames::write(const RunFolder& folder) const {
  write_state(folder.state() / "outputs.json", {{"outputs", stages}, {"unreceipted", unreceipted}});
}

}  // namespace corpusmill
