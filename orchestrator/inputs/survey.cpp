#include "inputs/survey.h"

#include <set>

#include "base/file.h"
#include "base/file_kind.h"
#include "contract/documents.h"
#include "contract/run_folder.h"
#include "inputs/data_path.h"
#include "inputs/downloads.h"
#include "inputs/input_changes.h"
#include "inputs/token_origin.h"
#include "system/installation.h"

namespace corpusmill {
namespace {

/// What a run keeps of its survey.
struct KeptSurvey {
  Json settings;
  std::vector<Source> files;
  std::vector<size_t> path_ends;
  Json cutting;
  std::map<std::string, std::vector<uint64_t>> cuts;
  double documents_per_byte = 0;
  std::vector<uint64_t> dataset_documents;

  NLOHMANN_DEFINE_TYPE_INTRUSIVE(KeptSurvey, settings, files, path_ends, cutting, cuts, documents_per_byte,
                                 dataset_documents)

  static fs::path file(const fs::path& output) { return RunFolder(output).state() / "input.json"; }
  static KeptSurvey read(const fs::path& output) {
    if (auto kept = read_state_as<KeptSurvey>(file(output))) return std::move(*kept);
    warn_if_damaged(file(output), "The next resubmit writes it again, but cannot tell whether input files were lost");
    return {};
  }
};

Json listing_settings(const Settings& settings) {
  Json picked =
      settings.pick({"input.paths", "input.pattern", "input.file_fraction", "retro.data_path", "retro.data_folder"});
  // The first release kept neither.
  for (const char* key : {"input.hf_config", "input.hf_split"}) {
    if (!settings.text(key).empty()) picked[key] = settings.text(key);
  }
  return picked;
}

Json reading_settings(const Settings& settings) { return values_of(settings.as<Reading>()); }

/// What is at its default is left out, as it is in what the first release kept.
Json cutting_settings(const Settings& settings) {
  const auto reading = settings.as<Reading>();
  Json cutting = {piece_bytes(settings), reading.text_unit};
  if (reading.format != Reading().format || !reading.separator.empty() || !reading.encoding.empty()) {
    cutting.push_back({reading.format, reading.separator, reading.encoding});
  }
  return cutting;
}

/// Opening every large file is slow, so what the run found before holds for files that have not changed.
void find_cuts(const Settings& settings, const KeptSurvey& kept, Survey& survey) {
  const uint64_t size = piece_bytes(settings);
  std::map<std::string, Source> known;
  if (kept.cutting == cutting_settings(settings) && !kept.cuts.empty()) {
    for (const Source& file : kept.files) known.emplace(file.path, file);
  }
  std::vector<std::string> paths;
  for (const Source& file : survey.input.files) {
    if (file.size < size + size / 2 || file_kind(file.name).codec != Codec::none) continue;
    if (const auto before = known.find(file.path);
        before != known.end() && before->second == file && kept.cuts.contains(file.path)) {
      survey.cuts.emplace(file.path, kept.cuts.at(file.path));
    } else {
      paths.push_back(file.path);
    }
  }
  if (paths.empty()) return;
  const Json cuts =
      ask_worker("shard", {{"files", paths}, {"settings", reading_settings(settings)}, {"piece_bytes", size}})
          .at("cuts");
  for (size_t i = 0; i < paths.size(); ++i) survey.cuts.emplace(paths[i], cuts.at(i));
}

void list_datasets(const Settings& settings, Survey& survey) {
  for (const WeightedDataset& dataset : parse_data_path(settings)) {
    if (!file_status(dataset.path + ".idx") && !file_status(dataset.path + ".bin")) {
      throw InputAbsent(Cause::usage,
                        "--data-path: {}.idx does not exist. A dataset is named by its path without .bin or .idx",
                        dataset.path);
    }
    survey.dataset_documents.push_back(ask_worker("retro", {{"dataset", dataset.path}}).at("documents"));
    for (const char* extension : {".bin", ".idx"}) {
      const FileStatus status = file_status(dataset.path + extension).value_or(FileStatus{});
      survey.input.files.push_back(
          {dataset.name + extension, dataset.path + extension, status.size, status.modified_ns});
    }
  }
}

/// The listing of the paths that still exist, if it has anything that the run has not seen. Otherwise the run's
/// outputs hold more than the input now does, and there is no cause to replace them.
std::optional<InputListing> changed_rest(std::vector<std::string> paths, const ListingRules& rules,
                                         const KeptSurvey& kept) {
  std::erase_if(paths, [&rules](const std::string& path) {
    try {
      return list_input({path}, rules).files.empty();
    } catch (const Error&) {
      return true;
    }
  });
  if (paths.empty()) return std::nullopt;
  InputListing rest = list_input(paths, rules);
  std::map<std::string_view, const Source*> known;
  for (const Source& file : kept.files) known.emplace(file.path, &file);
  const bool has_news = std::ranges::any_of(rest.files, [&](const Source& file) {
    const auto before = known.find(file.path);
    // A fraction of fewer files may take in others.
    if (before == known.end()) return rules.file_fraction == 1;
    return before->second->size != file.size || before->second->modified_ns != file.modified_ns;
  });
  return has_news ? std::optional(std::move(rest)) : std::nullopt;
}

void gather_input(const Settings& settings, const fs::path& output, Survey& survey) {
  const KeptSurvey kept = KeptSurvey::read(output);
  const bool is_kept = kept.settings == listing_settings(settings);
  Downloads downloads(settings, output);
  const ListingRules rules = downloads.listing_rules(/*asks_servers=*/!is_kept);
  try {
    if (settings.list("input.paths").empty() || !settings.list("retro.data_path").empty()) {
      list_datasets(settings, survey);
      tell_twins_apart(kept.files, survey.input.files);
      return;
    }
    survey.input = list_input(downloads.input_paths(), rules);
  } catch (const InputAbsent& error) {
    if (!is_kept) throw;
    auto rest = changed_rest(downloads.input_paths(), rules, kept);
    if (!rest) {
      survey.input = {kept.files, kept.path_ends, {}, {}};
      survey.cuts = kept.cuts;
      survey.documents_per_byte = kept.documents_per_byte;
      survey.dataset_documents = kept.dataset_documents;
      survey.input_problem = error.what();
      return;
    }
    survey.input = std::move(*rest);
  }
  if (survey.input.has_promises) {
    survey.input.warnings.emplace_back("nothing has been downloaded yet, so a real run may split the work differently");
    return;
  }
  tell_twins_apart(kept.files, survey.input.files);
  survey.lost_files = lost_files(kept.files, survey.input.files, is_kept && rules.file_fraction == 1);
  find_cuts(settings, kept, survey);
  if (settings.number("shard.max_documents") > 0 && settings.text("output.format") == "bert") {
    survey.documents_per_byte = estimate_documents_per_byte(survey.input, settings);
  }
}

void gather_tokenizers(const Settings& settings, const fs::path& output, Survey& survey) {
  survey.tokenizer = GivenTokenizer::gather("tokenizer", settings, output);
  survey.bert_tokenizer = GivenTokenizer::gather("bert_tokenizer", settings, output);
}

std::string find_tokenizer_mismatch(const Survey& survey) {
  std::set<fs::path> folders;
  for (const Source& file : survey.input.files) {
    if (!file.name.ends_with(".pt.gz") && (survey.dataset_documents.empty() || !file.name.ends_with(".bin"))) continue;
    const fs::path real = fs::weakly_canonical(file.path);
    const auto origin = folders.insert(real.parent_path()).second ? TokenOrigin::of(real) : std::nullopt;
    if (origin && origin->differs_from(survey.tokenizer.vocabulary)) {
      return fmt::format("{} was made with another tokenizer than --tokenizer names. That run's tokenizer is {}",
                         file.path, origin->tokenizer.string());
    }
  }
  return "";
}

}  // namespace

double estimate_documents_per_byte(const InputListing& input, const Settings& settings) {
  const size_t count = std::min<size_t>(input.files.size(), 16);
  Json files = Json::array();
  for (size_t i = 0; i < count; ++i) files.push_back(input.files[(2 * i + 1) * input.files.size() / (2 * count)].path);
  return ask_worker("shard", {{"files", files}, {"settings", reading_settings(settings)}}).at("documents_per_byte");
}

uint64_t piece_bytes(const Settings& settings) {
  // A `bert` task reads several pieces, so that the tasks' shares can be evened out.
  const double shards = settings.text("output.format") == "bert" ? settings.real("shard.shards_per_task") / 4 : 1;
  return static_cast<uint64_t>(std::clamp(shards * settings.real("shard.size_mb") * (1 << 20), 65536.0, 1e18));
}

Survey Survey::gather(const Settings& settings, const fs::path& output) {
  Survey survey;
  gather_input(settings, output, survey);
  gather_tokenizers(settings, output, survey);
  survey.filter_files = FilterFiles::gather(settings, output);
  survey.tokenizer_mismatch = find_tokenizer_mismatch(survey);
  return survey;
}

Survey Survey::without_input(const Settings& settings, const fs::path& output) {
  Survey survey;
  survey.input.files.push_back({.name = "input", .path = "", .size = 1});
  gather_tokenizers(settings, output, survey);
  return survey;
}

bool Survey::is_kept_for(const Settings& settings, const fs::path& output) {
  return KeptSurvey::read(output).settings == listing_settings(settings);
}

std::vector<GivenFile> Survey::given_files() const {
  std::vector<GivenFile> files;
  for (const GivenTokenizer* given : {&tokenizer, &bert_tokenizer}) {
    if (!given->bytes.empty()) files.push_back({given->file, given->bytes});
  }
  // So that transformers, too, finds the special tokens that the run used.
  if (tokenizer.needs_roles) files.push_back({GivenTokenizer::kConfigFile, to_text(tokenizer.roles, 2) + "\n", true});
  return files;
}

void Survey::keep(const Settings& settings, const fs::path& output) const {
  tokenizer.keep("tokenizer", settings, output);
  bert_tokenizer.keep("bert_tokenizer", settings, output);
  filter_files.keep(settings, output);
  write_state(KeptSurvey::file(output),
              KeptSurvey{listing_settings(settings), input.files, input.path_ends, cutting_settings(settings), cuts,
                         documents_per_byte, dataset_documents});
}

}  // namespace corpusmill
