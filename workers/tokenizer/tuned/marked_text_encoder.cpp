#include "tokenizer/tuned/marked_text_encoder.h"

#include <ranges>

#include "tokenizer/models/merge_queue.h"
#include "tokenizer/text/regex.h"
#include "tokenizer/tuned/chunk_encoder.h"

namespace corpusmill {
namespace {

/// Before each run of spaces. Like `ClassCuts`, it looks back one character at most.
template <typename Block>
class SpaceCuts {
 public:
  uint64_t operator()(const char* bytes, size_t /*left*/) {
    const Block block(bytes);
    const uint64_t space = block.equal(' ');
    // A literal ▁ is a space to the model.
    return space & ~after_space_(space) & ~after_mark_(block);
  }

 private:
  LookBehind<> after_space_;
  AfterSpaceMark after_mark_;
};

/// Also where ASCII letters meet other ASCII, and around digits and newlines. Far fewer chunks are then distinct.
template <typename Block>
class ClassCuts {
 public:
  uint64_t operator()(const char* bytes, size_t left) {
    const Block block(bytes);
    const uint64_t letter = block.between('a', 'z') | block.between('A', 'Z');
    const uint64_t alone = block.between('0', '9') | block.equal('\n');
    const uint64_t symbol = block.between('!', '~') & ~letter & ~alone;
    const uint64_t visible = letter | symbol;
    return spaces_(bytes, left) | after_alone_(alone) | (alone & after_visible_(visible)) |
           (after_letter_(letter) & symbol) | (after_symbol_(symbol) & letter);
  }

 private:
  SpaceCuts<Block> spaces_;
  LookBehind<> after_alone_, after_visible_, after_letter_, after_symbol_;
};

/// No merge can cross a cut if no merged token has a cut inside.
template <template <typename> class Cuts>
bool cuts_are_safe(const Bpe& model) {
  std::vector<bool> is_merged(model.vocabulary().size());
  for (const MergeTable::Merge& merge : model.merges()) {
    if (byte_of_token(model.vocabulary().at(merge.left)) || byte_of_token(model.vocabulary().at(merge.right))) {
      return false;
    }
    is_merged[merge.joined] = true;
  }
  const Regex mark(kSpaceMark, /*literal=*/true);
  Buffer<char> scratch;
  Buffer<char> text;
  return std::ranges::all_of(std::views::iota(size_t{0}, is_merged.size()), [&](size_t id) {
    if (!is_merged[id]) return true;
    text.clear();
    text.append(mark.replace_all(model.vocabulary().tokens()[id], " ", scratch));
    size_t chunks = 0;
    for_each_chunk_window(text.bytes(), Cuts<simd::PortableBlock>(),
                          [&](std::span<const uint32_t> bounds) { chunks += bounds.size() - 1; });
    return chunks == 1;
  });
}

template <template <typename> class Cuts>
class MarkedTextEncoder final : public ChunkEncoder<Cuts> {
 public:
  MarkedTextEncoder(PieceEncoder add_symbols, const MergeTable& merges, LeadingMark leading)
      : add_symbols_(std::move(add_symbols)), queue_(merges), leading_(leading) {}

  void encode(std::string_view text, bool starts_document, Buffer<TokenId>& ids) override {
    const bool lacks_mark = !text.starts_with(' ') && !text.starts_with(kSpaceMark);
    if (leading_ == LeadingMark::always || (leading_ == LeadingMark::unless_present && lacks_mark) ||
        (leading_ == LeadingMark::unless_present_or_later && lacks_mark && starts_document)) {
      spaced_.clear();
      spaced_.push_back(' ');
      spaced_.append(text);
      text = spaced_.bytes();
    }
    this->encode_chunks(text, ids);
  }

 private:
  void encode_chunk(std::string_view chunk, Buffer<TokenId>& ids) override {
    marked_.clear();
    for (const char byte : chunk) byte == ' ' ? marked_.append(kSpaceMark) : marked_.push_back(byte);
    const size_t first = ids.size();
    add_symbols_(marked_.bytes(), ids);
    queue_.add(ids, first);
  }

  void finish(Buffer<TokenId>& ids) override { queue_.finish(ids); }

  PieceEncoder add_symbols_;
  MergeQueue queue_;
  LeadingMark leading_;
  Buffer<char> spaced_;
  Buffer<char> marked_;
};

template <template <typename> class Cuts>
PrepareEncoders encoders_with(const Bpe& model, LeadingMark leading) {
  return [&model, leading] {
    return [&merges = model.table(), symbols = model.tuned_without_merging(), leading] {
      return std::make_unique<MarkedTextEncoder<Cuts>>(symbols, merges, leading);
    };
  };
}

}  // namespace

PrepareEncoders marked_text_encoders(const Bpe& model, LeadingMark leading) {
  if (!model.covers_all_characters() || model.options().prefers_whole_pieces) return {};
  if (cuts_are_safe<ClassCuts>(model)) return encoders_with<ClassCuts>(model, leading);
  if (cuts_are_safe<SpaceCuts>(model)) return encoders_with<SpaceCuts>(model, leading);
  return {};
}

std::optional<Tuning> tune_marked_text(const Steps& steps, const Stages& stages) {
  const auto* model = dynamic_cast<const Bpe*>(stages.model.get());
  if (model == nullptr) return std::nullopt;
  std::span<const Json> normalizers = steps.normalizers;
  const auto take_last = [&normalizers](const Json& step) {
    const bool found = !normalizers.empty() && normalizers.back() == step;
    if (found) normalizers = normalizers.first(normalizers.size() - 1);
    return found;
  };
  LeadingMark leading = LeadingMark::never;
  if (steps.pre_tokenizers.empty() &&
      take_last({{"type", "Replace"}, {"pattern", {{"String", " "}}}, {"content", kSpaceMark}})) {
    if (take_last({{"type", "Prepend"}, {"prepend", kSpaceMark}})) leading = LeadingMark::always;
  } else {
    if (steps.pre_tokenizers.size() != 1) return std::nullopt;
    const Json& step = steps.pre_tokenizers.front();
    if (step.at("type") != "Metaspace" || step.at("replacement") != kSpaceMark || step.at("split").get<bool>()) {
      return std::nullopt;
    }
    if (step.at("prepend_scheme") == "always") leading = LeadingMark::unless_present;
    if (step.at("prepend_scheme") == "first") leading = LeadingMark::unless_present_or_later;
  }
  auto prepare = marked_text_encoders(*model, leading);
  return prepare ? std::optional(Tuning{normalizers.size(), std::move(prepare)}) : std::nullopt;
}

}  // namespace corpusmill
