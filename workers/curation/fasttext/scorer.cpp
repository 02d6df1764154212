#include "curation/fasttext/scorer.h"

#include "curation/fasttext/lanes.h"
#include "tokenizer/tuned/chunk_cuts.h"

namespace corpusmill::fasttext {
namespace {

/// Tokens and the gaps between them take turns.
constexpr size_t kWindowTokens = kWindowChunks / 2 + 1;

bool is_separator(char byte) { return byte == ' ' || byte == '\0' || (byte >= '\t' && byte <= '\r'); }

}  // namespace

Scorer::Scorer(std::shared_ptr<const Model> model)
    : model_(std::move(model)), cache_(*model_), partial_sum_(model_->arguments().dimension) {
  end_token_.append(kEndToken);
}

std::span<const float> Scorer::scores(std::string_view text) {
  sum_.assign(partial_sum_.size(), 0);
  rows_ = 0;
  word_runs_.clear();
  simd::with_simd([&]<typename Block> { add_text<Block>(text); });
  if (rows_ == 0) {
    scores_.assign(model_->labels().size(), 0);
    return scores_;
  }
  std::ranges::transform(sum_, partial_sum_.begin(),
                         [this](double sum) { return static_cast<float>(sum / static_cast<double>(rows_)); });
  const std::span<const float> scores = model_->output().scores(partial_sum_, scores_);
  if (scores.empty()) throw DamagedFile(model_->path(), "a weight of this fastText model is not a number");
  return scores;
}

template <typename Block>
void Scorer::add_text(std::string_view text) {
  bool has_ended = false;
  const auto edges_in = [follows = LookBehind()](const char* bytes, size_t /*left*/) mutable {
    const Block block(bytes);
    const uint64_t separators = block.equal(' ') | block.equal('\0') | block.between('\t', '\r');
    return separators ^ follows(separators);
  };
  for_each_chunk_window(text, edges_in, [&](std::span<const uint32_t> bounds) {
    std::array<std::string_view, kWindowTokens> tokens;
    size_t count = 0;
    for (size_t chunk = is_separator(text[bounds[0]]) ? 1 : 0; chunk + 1 < bounds.size() && !has_ended; chunk += 2) {
      const std::string_view token(&text[bounds[chunk]], bounds[chunk + 1] - bounds[chunk]);
      // Testing the size first would be a branch that cannot be predicted.
      has_ended = load<uint32_t>(token.data()) == load<uint32_t>(kEndToken.data()) && token.size() == kEndToken.size();
      if (!has_ended) tokens[count++] = token;
    }
    add_tokens<Block>(std::span(tokens).first(count));
  });
  add_tokens<Block>(std::array{end_token_.bytes()});
}

template <typename Block>
void Scorer::add_tokens(std::span<const std::string_view> tokens) {
  std::array<TokenCache::Key, kWindowTokens> keys;
  std::array<uint32_t, kWindowTokens> places;
  cache_.make_room(tokens.size());
  for (size_t i = 0; i < tokens.size(); ++i) {
    keys[i] = TokenCache::Key::of(tokens[i]);
    places[i] = cache_.place_of<Block>(keys[i]);
  }
  const std::span found = std::span(places).first(tokens.size());
  for (size_t i = 0; i < tokens.size(); ++i) found[i] = cache_.find(tokens[i], keys[i], places[i]);
  cache_.settle();
  for (const uint32_t token : found) rows_ += cache_[token].rows;
  std::ranges::fill(partial_sum_, 0);
  add_plain_rows(cache_.sums(), found, partial_sum_);
  if (model_->arguments().word_ngrams > 1) add_word_ngrams(found);
  for (size_t column = 0; column < sum_.size(); ++column) sum_[column] += partial_sum_[column];
}

void Scorer::add_word_ngrams(std::span<const uint32_t> tokens) {
  const Arguments& arguments = model_->arguments();
  slots_.clear();
  for (const uint32_t token : tokens) {
    if (!cache_[token].is_word) continue;
    const auto hash = static_cast<uint64_t>(static_cast<int32_t>(cache_[token].hash));
    if (word_runs_.size() < arguments.word_ngrams) word_runs_.push_back(0);
    for (size_t run = word_runs_.size() - 1; run > 0; --run) {
      word_runs_[run] = word_runs_[run - 1] * 116049371 + hash;
      slots_.push_back(static_cast<uint32_t>(word_runs_[run] % arguments.buckets));
    }
    word_runs_[0] = hash;
  }
  const std::span rows = model_->dictionary().to_rows(slots_);
  model_->input().add_rows(rows, partial_sum_);
  rows_ += rows.size();
}

}  // namespace corpusmill::fasttext
