#include "retro/requirements.h"

namespace corpusmill {

void check_for_retro(const IndexedDataset& dataset) {
  const std::string path = dataset.index_path();
  if (dataset.documents() > uint64_t{1} << 32) {
    throw Error(Cause::usage, "{} has {} documents, too many for a uint32 column. Split it into several datasets", path,
                dataset.documents());
  }
  if (dataset.sequences() != dataset.documents()) {
    throw Error(Cause::usage,
                "{} has {} sequences in {} documents, but Retro needs one in each. Tokenize the text again with "
                "--recipe megatron, with each text as one string",
                path, dataset.sequences(), dataset.documents());
  }
  if (dataset.tokens() == 0) throw Error(Cause::usage, "{} has no tokens. Leave it out of --data-path", path);
}

bool bert_lowercases(std::string_view choice, const fs::path& tokenizer) {
  if (choice != "auto") return choice == "on";
  const Json definition = read_user_json(tokenizer);
  return std::ranges::any_of(definition.value("normalizer", Json()).flatten().items(), [](const auto& item) {
    return item.value() == "Lowercase" || (item.key().ends_with("/lowercase") && item.value() == true);
  });
}

}  // namespace corpusmill
