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
  for (const auto& [token, id] : vocabulary.ids()) {
    if (token != vocabulary.at(id) || token.empty()) return joints.set();
  }
  for (const MergeTable::Merge& merge : model.merges()) {
    const std::string_view left = vocabulary.at(merge.left);
    const std::string_view right = vocabulary.at(merge.right);
    const auto before = from_byte_level(left.substr(character_start(left, left.size() - 1)));
    const auto after = from_byte_level(right.substr(0, decode(right.data()).size));
    if (before && after) joints.set(joint_of(before->front(), after->front()));
  }
  return joints;
}

}  // namespace

std::optional<ByteMerger> ByteMerger::of(const Bpe& model) {
  if (!model.options().continuation_prefix.empty() || !model.options().end_suffix.empty()) return std::nullopt;
  const auto tables = std::make_shared<Tables>();
  for (size_t byte = 0; byte < tables->byte_ids.size(); ++byte) {
    tables->byte_ids[byte] = model.vocabulary().find(byte_level_token(byte));
  }
  if (std::ranges::count(tables->byte_ids, kNoToken) > 0) return std::nullopt;
  tables->joints = joints_of(model);
  return ByteMerger(model, tables);
}

void ByteMerger::encode(std::string_view piece, Buffer<TokenId>& ids) {
  if (model_->options().prefers_whole_pieces) {
    if (const TokenId whole = model_->vocabulary().find(to_byte_level(piece)); whole != kNoToken) {
      ids.push_back(whole);
      return;
    }
  }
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

void ByteMerger::merge(std::string_view bytes, Buffer<TokenId>& ids) const {
  const size_t first = ids.size();
  const auto id_of = [&byte_ids = tables_->byte_ids](char byte) { return byte_ids[static_cast<uint8_t>(byte)]; };
  ids.end_at(std::ranges::transform(bytes, ids.spare(bytes.size()), id_of).out);
  model_->table().apply(ids, first);
}

void ByteMerger::add_character(char32_t code, std::string_view bytes, Buffer<TokenId>& ids) {
  if (characters_.empty()) characters_.resize(0x10000);
  CharacterIds& known = characters_[code];
  if (known.count == 0) {
    Buffer<TokenId> found;
    merge(bytes, found);
    std::ranges::copy(found, known.ids.begin());
    known.count = static_cast<uint32_t>(found.size());
  }
  TokenId* out = ids.spare(known.ids.size());
  std::memcpy(out, known.ids.data(), sizeof known.ids);
  ids.end_at(out + known.count);
}

}  // namespace corpusmill
