#pragma once

#include "contract/fields.h"
#include "contract/traits.h"

// The stages that join what parallel tasks wrote.
namespace corpusmill {

constexpr ResourceClass kMergeResources{"merge", 1, 2000, "12:00:00"};

/// Cuts the lines of all text parts into shards of equal counts, and writes some of them.
struct MergeJsonLines {
  static constexpr StageTraits kTraits{.name = "merge",
                                       .program = "merge",
                                       .kind = "jsonl",
                                       .resources = kMergeResources,
                                       .writes_series = true,
                                       .balanced_outputs = "shards"};

  uint64_t all_shards = 5;
  uint64_t first_shard = 0;
  std::vector<RunFile> text_parts;
  std::vector<RunFile> shards;

  void fields(Fields& list) {
    list.setting({"jsonl.shards", "Files to write", 1, 1e6}, all_shards);
    list.planned("first_shard", first_shard);
    list.input("text_parts", text_parts);
    list.output("shards", shards);
  }
};

struct MergeIndexedDatasets {
  static constexpr StageTraits kTraits{
      .name = "merge", .program = "merge", .kind = "megatron", .resources = kMergeResources};

  std::vector<RunFile> parts;  ///< the tokens and then the index of each
  RunFile tokens;
  RunFile index;

  void fields(Fields& list) {
    list.input("parts", parts);
    list.output("tokens", tokens);
    list.output("index", index);
  }
};

struct MergeFlatTokens {
  static constexpr StageTraits kTraits{
      .name = "merge", .program = "merge", .kind = "llama2c", .resources = kMergeResources};

  std::vector<RunFile> parts;
  RunFile tokens;

  void fields(Fields& list) {
    list.input("parts", parts);
    list.output("tokens", tokens);
  }
};

/// Fails if the packing tasks wrote no chunk between them, which no one of them can tell.
struct TallyChunks {
  static constexpr StageTraits kTraits{
      .name = "tally", .program = "merge", .kind = "tally", .resources = kHelperResources};

  std::vector<RunFile> manifests;

  void fields(Fields& list) { list.input("manifests", manifests); }
};

}  // namespace corpusmill
