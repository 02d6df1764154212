#include "base/corpus_names.h"

#include <fnmatch.h>

#include <algorithm>
#include <filesystem>

#include "base/file_kind.h"

namespace corpusmill {
namespace {

bool is_named(const std::string& name, std::initializer_list<const char*> patterns) {
  return std::ranges::any_of(patterns,
                             [&](const char* pattern) { return fnmatch(pattern, name.c_str(), FNM_CASEFOLD) == 0; });
}

}  // namespace

bool is_paperwork(const std::string& file_name) {
  return is_named(file_name, {"readme*.md", "readme*.txt", "readme*.rst", "licen[cs]e.*", "*sha256*.txt", "*md5*.txt",
                              "checksum*.txt", "dataset_info*.json", "dataset_dict.json", "manifest.json",
                              "metadata.json", "config.json", "*_config.json",
                              // What warc2text and Common Crawl keep beside their texts.
                              "url.gz", "url.zst", "mime.gz", "mime.zst", "html.gz", "html.zst", "*.paths.gz"});
}

bool is_derived_table(const std::string& file_name) { return is_named(file_name, {"cache-*.arrow"}); }

bool is_unfinished_work(const std::string& folder_name) { return folder_name == "_temporary"; }

Membership membership_of(const std::string& file_name) {
  const FileKind kind = file_kind(file_name);
  const std::string inner = kind.codec == Codec::none ? file_name : std::filesystem::path(file_name).stem().string();
  if (is_derived_table(file_name) || is_paperwork(file_name) || is_paperwork(inner)) return Membership::no;
  if (kind.content == Content::csv || kind.content == Content::tsv ||
      is_named(file_name, {"*.tar", "*.tgz", "*.wet"})) {
    return Membership::if_alone;
  }
  // A compressed part may be named anything, such as "en.00017.gz", but some names promise something else.
  const bool is_other = is_named(inner, {"*.htm*", "*.xml", "*.log", "*.bin", "*.idx", "*.npy", "*.pdf"});
  return kind.content != Content::unknown || (kind.codec != Codec::none && !is_other) ? Membership::yes
                                                                                      : Membership::no;
}

bool is_conll_name(const std::string& file_name) {
  const bool is_compressed = file_kind(file_name).codec != Codec::none;
  return is_named(is_compressed ? std::filesystem::path(file_name).stem().string() : file_name,
                  {"*.conll", "*.conll[ux]", "*.conllup", "*.cupt", "*.iob", "*.iob2", "*.bio"});
}

bool may_be_evaluation_set(const std::string& file_name) {
  return is_conll_name(file_name) || membership_of(file_name) != Membership::no;
}

}  // namespace corpusmill
