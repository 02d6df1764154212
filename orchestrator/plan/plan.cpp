#include "plan/plan.h"

namespace corpusmill {

GraphBuilder::GraphBuilder(const Settings& settings, const Survey& survey)
    : settings_(settings), facts_(survey), writes_jsonl_(settings.text("output.format") == "jsonl") {
  graph_.intermediate_folders = {".corpusmill/"};
  for (size_t file = 0; file < survey.input.files.size(); ++file) {
    Source piece = survey.input.files[file];
    if (const auto cuts = survey.cuts.find(piece.path); cuts != survey.cuts.end()) {
      for (const uint64_t cut : cuts->second) {
        pieces_.emplace_back(piece).end = cut;
        piece.begin = cut;
      }
    }
    pieces_.push_back(std::move(piece));
    file_of_piece_.resize(pieces_.size(), file);
  }
}

Stage& GraphBuilder::add_stage(const std::string& name, std::string worker, std::string_view resources) {
  return graph_.stages.emplace_back(
      Stage{name, std::move(worker), Resources::of(resources.empty() ? name : resources, settings_)});
}

Task& GraphBuilder::add_task(Stage& stage, std::string_view writes, Json settings) {
  Task& task = stage.add_task(std::move(settings));
  task.options["writes"] = writes;
  return task;
}

Input GraphBuilder::add_output(Task& task, std::string path) {
  return {task.outputs.emplace_back(std::move(path)), task.id};
}

Input GraphBuilder::add_part(Task& task, std::string_view kind, std::string_view extension) {
  return add_output(task, fmt::format(".corpusmill/parts/{}-{:05}.{}", kind, task.id.index, extension));
}

size_t GraphBuilder::subset_of(const Share& share) const {
  const std::vector<size_t>& ends = facts_.input.path_ends;
  return writes_jsonl_
             ? static_cast<size_t>(std::ranges::upper_bound(ends, file_of_piece_[share.front()]) - ends.begin())
             : 0;
}

uint64_t GraphBuilder::most_tasks() const {
  return writes_jsonl_ || shuffles() || settings_.number("shard.max_documents") > 0 ? 256 : 4096;
}

std::vector<Share> GraphBuilder::even_shares() const {
  const uint64_t total = facts_.input.bytes();
  const uint64_t count =
      std::clamp<uint64_t>((total + piece_bytes(settings_) / 2) / piece_bytes(settings_), 1, most_tasks());
  std::vector<Share> shares;
  std::pair<uint64_t, size_t> last;
  uint64_t before = 0;
  for (size_t piece = 0; piece < pieces_.size(); before += pieces_[piece++].bytes()) {
    // A piece goes to the share that its middle lies in.
    const std::pair place((before + pieces_[piece].bytes() / 2) / (total / count + 1), subset_of({piece}));
    if (std::exchange(last, place) != place || shares.empty()) shares.emplace_back();
    shares.back().push_back(piece);
  }
  return shares;
}

std::vector<Share> GraphBuilder::file_shares() const {
  std::vector<Share> shares(facts_.input.files.size());
  for (size_t piece = 0; piece < pieces_.size(); ++piece) shares[file_of_piece_[piece]].push_back(piece);
  return shares;
}

Task& GraphBuilder::add_reading_task(Stage& stage, std::string_view writes, const Share& share) const {
  Task& task = add_task(stage, writes,
                        settings_.pick({"seed", "input.text_field", "input.text_unit", "shard.sample_power",
                                        "text.trim", "text.keep_empty"}));
  task.options.update(settings_.pick({"input.max_bad_percent", "input.max_document_mb", "input.batch_size"}));
  if (settings_.flag("input.skip_github")) task.settings["github_field"] = settings_.text("input.meta_field");
  for (const size_t piece : share) task.sources.push_back(pieces_[piece]);
  return task;
}

bool GraphBuilder::needs_counts(const std::vector<Share>& shares) const {
  if (settings_.number("shard.max_documents") > 0 || settings_.real("jsonl.subset_percent") < 100) return true;
  // A document without an id gets its number in its subset.
  return writes_jsonl_ && std::ranges::adjacent_find(
                              shares, {}, [this](const Share& share) { return subset_of(share); }) != shares.end();
}

Stage& GraphBuilder::read_input(const std::vector<Share>& shares, const std::string& name, std::string worker,
                                std::string_view writes) {
  const auto filter_by_length = [this](Task& task) {
    if (settings_.number("jsonl.min_tokens") == 0) return;
    task.settings.update(settings_.pick({"jsonl.min_tokens"}));
    encode_in(task);
  };
  std::vector<Input> counts;
  if (needs_counts(shares)) {
    Stage& counting = add_stage("count", "shard", "shard");
    for (const Share& share : shares) {
      Task& task = add_reading_task(counting, "count", share);
      if (settings_.number("shard.max_documents") > 0) filter_by_length(task);
      counts.push_back(add_part(task, "count", "json"));
    }
  }
  Stage& stage = add_stage(name, std::move(worker));
  for (const Share& share : shares) {
    Task& task = add_reading_task(stage, writes, share);
    task.settings.update(settings_.pick({"shard.max_documents"}));
    task.inputs = counts;
    filter_by_length(task);
    if (!writes_jsonl_) continue;
    const auto subset =
        std::ranges::equal_range(shares, subset_of(share), {}, [this](const Share& other) { return subset_of(other); });
    task.settings.update(settings_.pick({"jsonl.subset_percent"}));
    task.settings.update(
        {{"ids", true}, {"subset.tasks", {subset.begin() - shares.begin(), subset.end() - shares.begin()}}});
  }
  return stage;
}

Stage& GraphBuilder::shuffle_input(const std::vector<Share>& shares, uint64_t parts, std::string_view writes) {
  std::vector<Input> spills;
  for (Task& task : read_input(shares, "shard", "shard", "spill").tasks) {
    task.settings.update(settings_.pick({"shuffle.dedup", "shuffle.memory_mb"}));
    for (const size_t piece : shares[task.id.index]) task.settings["file_numbers"].push_back(file_of_piece_[piece]);
    spills.push_back(add_part(task, "spill", "bin"));
  }
  Stage& stage = add_stage("shuffle", "shard");
  for (uint64_t part = 0; part < parts; ++part) {
    Task& task = add_task(stage, writes, settings_.pick({"seed", "shuffle.dedup"}));
    task.settings.update({{"shuffle.parts", parts}, {"ids", writes_jsonl_}});
    task.options.update(settings_.pick({"shuffle.memory_mb"}));
    task.inputs = spills;
  }
  for (Stage& piling : std::span(graph_.stages).last(2)) {
    constexpr uint64_t kBesidesThePile = 1000;
    piling.resources.memory_mb =
        std::max(piling.resources.memory_mb, settings_.number("shuffle.memory_mb") + kBesidesThePile);
  }
  return stage;
}

void GraphBuilder::depend_on_tokenizer(Task& task) const {
  if (has_given_tokenizer()) {
    task.options["tokenizer.file"] = facts_.tokenizer.file;
    task.settings["tokenizer.checksum"] = facts_.tokenizer.checksum;
  } else {
    task.options["tokenizer.file"] = trained_tokenizer_.path;
    task.inputs.push_back(trained_tokenizer_);
  }
}

void GraphBuilder::encode_in(Task& task) const {
  task.settings.update(settings_.pick({"text.cut_runs", "text.lowercase", "tokenizer.special_tokens_as_text"}));
  task.options.update(settings_.pick({"tokenizer.plain"}));
  depend_on_tokenizer(task);
}

std::string GraphBuilder::prefix(const std::string& fallback) const {
  std::string name = settings_.text("output.prefix");
  if (name.empty()) name = fallback;
  if (name.starts_with('.') || name.find_first_of("/\n") != std::string::npos || name.size() > 150) {
    throw Error(Cause::usage,
                "--prefix must be the start of a file's name: no folder, no leading dot and at most 150 bytes, not {}",
                name);
  }
  return name;
}

}  // namespace corpusmill
