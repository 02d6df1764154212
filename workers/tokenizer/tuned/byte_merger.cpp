#include "tokenizer/tuned/byte_merger.h"

#include <algorithm>

#include "base/unicode/utf8.h"
#include "tokenizer/text/byte_level.h"

namespace corpusmill {
namespace {

size_t joint_of(char before, char after) {
  return static_cast<uint8_t>(before) * size_t{256} + static_cast<uint8_t>(after);
}

std::bitset<65536> joints_of(const Bpe& model) {
  const Vocabulary& vocabulary = model.vocabulary();
  std::bitset<65536> joints;
  // Where two tokens share an id, the id does not tell the bytes.
  if (vocabulary.distinct_tokens() + static_cast<size_t>(std::ranges::count(vocabulary.tokens(), "")) !=
      vocabulary.size()) {
    return joints.set();
  }
  // A token outside the alphabet is never made from bytes, so any answer is right for it.
  const auto byte_at = [](std::string_view token, size_t offset) {
    return token.empty() ? '\0' : byte_spelled_as(decode(&token[offset]).code).value_or('\0');
  };
  std::vector<std::pair<char, char>> ends;
  ends.reserve(vocabulary.size());
  for (const std::string& token : vocabulary.tokens()) {
    ends.emplace_back(byte_at(token, 0), byte_at(token, character_start(token, token.size() - 1)));
  }
  for (const MergeTable::Merge& merge : model.merges()) {
    joints.set(joint_of(ends[merge.left].second, ends[merge.right].first));
  }
  return joints;
}

}  // namespace

std::optional<ByteMerger> ByteMerger::of(const Bpe& model) {
  if (!model.options().continuation_prefix.empty() || !model.options().end_suffix.empty()) return std::nullopt;
  const auto tables = std::make_shared<Tables>();
  for (size_t byte = 0; byte < tables->byte_ids.size(); ++byte) {
    tables->byte_ids[byte] = model.vocabulary().find(byte_level_token(byte));
    const bool is_in_text = byte < 0xC0 || (byte >= 0xC2 && byte < 0xF5);
    tables->lacks_bytes = tables->lacks_bytes || (is_in_text && tables->byte_ids[byte] == kNoToken);
  }
  tables->joints = joints_of(model);
  return ByteMerger(model, tables);
}

void ByteMerger::add(std::string_view piece, Buffer<TokenId>& ids) {
  thread_local Buffer<char> spelled;
  const auto is_lacking = [this](char byte) { return tables_->byte_ids[static_cast<uint8_t>(byte)] == kNoToken; };
  if (tables_->lacks_bytes && std::ranges::any_of(piece, is_lacking)) {
    model_->encode(spell_byte_level(piece, spelled), ids);
    return;
  }
  const size_t first = ids.size();
  merge_parts(piece, ids);
  if (!model_->options().prefers_whole_pieces || piece.size() == 1) return;
  // Few pieces are tokens, so it is merged all the same while the vocabulary's slot is fetched.
  spellings_.append(spell_byte_level(piece, spelled));
  model_->vocabulary().expect(spelled.bytes());
  pieces_.push_back({spelled.size(), first, ids.size()});
}

void ByteMerger::finish(Buffer<TokenId>& ids) {
  queue_.finish(ids);
  std::string_view spellings = spellings_;
  for (const auto [size, first, end] : pieces_) {
    const TokenId whole = model_->vocabulary().find(std::exchange(spellings, spellings.substr(size)).substr(0, size));
    if (whole == kNoToken) continue;
    ids[first] = whole;
    std::fill(&ids[first + 1], &ids[end], kNoToken);
  }
  spellings_.clear();
  pieces_.clear();
}

void ByteMerger::merge_parts(std::string_view piece, Buffer<TokenId>& ids) {
  if (is_ascii(piece.back())) {
    merge(piece, ids);
    return;
  }
  for (size_t start = 0, end = 0; end < piece.size();) {
    const auto [code, size] = decode(&piece[end]);
    end += size;
    if (end < piece.size() && tables_->joints[joint_of(piece[end - 1], piece[end])]) continue;
    const std::string_view part = piece.substr(start, end - start);
    if (part.size() == size && size < 4) {
      add_character(code, part, ids);
    } else {
      merge(part, ids);
    }
    start = end;
  }
}

void ByteMerger::add_bytes(std::string_view bytes, Buffer<TokenId>& ids) const {
  const auto id_of = [&byte_ids = tables_->byte_ids](char byte) { return byte_ids[static_cast<uint8_t>(byte)]; };
  ids.end_at(std::ranges::transform(bytes, ids.spare(bytes.size()), id_of).out);
}

void ByteMerger::merge(std::string_view bytes, Buffer<TokenId>& ids) {
  add_bytes(bytes, ids);
  queue_.add(ids, ids.size() - bytes.size());
}

void ByteMerger::add_character(char32_t code, std::string_view bytes, Buffer<TokenId>& ids) {
  if (characters_.empty()) characters_.resize(0x10000);
  CharacterIds& known = characters_[code];
  if (known.count == 0) {
    Buffer<TokenId> found;
    add_bytes(bytes, found);
    model_->table().apply_plainly(found, 0);
    std::ranges::copy(found, known.ids.begin());
    known.count = static_cast<uint32_t>(found.size());
  }
  TokenId* out = ids.spare(known.ids.size());
  std::memcpy(out, known.ids.data(), sizeof known.ids);
  ids.end_at(out + known.count);
}

}  // namespace corpusmill
