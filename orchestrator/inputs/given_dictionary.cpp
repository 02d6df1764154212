#include "inputs/given_dictionary.h"

#include <map>

#include "contract/korean_dictionary.h"
#include "contract/run_folder.h"

namespace corpusmill {
namespace {

struct KeptDictionary {
  std::string folder;
  std::string checksum;

  NLOHMANN_DEFINE_TYPE_INTRUSIVE(KeptDictionary, folder, checksum)

  static fs::path file(const fs::path& output) { return RunFolder(output).state() / "given-dictionary.json"; }
};

}  // namespace

GivenDictionary GivenDictionary::gather(const Settings& settings, const fs::path& output) {
  const std::string folder = settings.text("tokenizer.korean_dictionary");
  if (folder.empty()) return {};
  // Many languages usually share one.
  static std::map<std::string, std::string> checksums;
  try {
    if (!checksums.contains(folder)) checksums.emplace(folder, checked_korean_dictionary(folder));
    return {.checksum = checksums.at(folder)};
  } catch (const Error& error) {
    const auto kept = read_state_as<KeptDictionary>(KeptDictionary::file(output));
    if (!kept || kept->folder != folder) throw;
    return {kept->checksum, error.what()};
  }
}

void GivenDictionary::keep(const Settings& settings, const fs::path& output) const {
  if (checksum.empty()) return;
  write_state(KeptDictionary::file(output), KeptDictionary{settings.text("tokenizer.korean_dictionary"), checksum});
}

}  // namespace corpusmill
