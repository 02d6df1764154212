#include "tokenizer/names/token_names.h"

#include "base/strings.h"

namespace corpusmill {
namespace {

/// Steps through the fields of a protocol buffer. A trainer that is built against a site's PyTorch has no protobuf
/// library, and needs only three fields of a SentencePiece model.
class ProtobufFields {
 public:
  explicit ProtobufFields(std::string_view message) : rest_(message) {}

  bool next() {
    if (rest_.empty()) return false;
    const uint64_t key = take_varint();
    number = key >> 3;
    enum WireType : uint8_t { kVarint, kFixed64, kSized };
    const uint64_t type = key & 7;
    value = type == kVarint || type == kSized ? take_varint() : 0;
    bytes = take(type == kVarint ? 0 : type == kSized ? value : type == kFixed64 ? 8 : 4);
    return true;
  }

  uint64_t number = 0;
  uint64_t value = 0;
  std::string_view bytes;

 private:
  std::string_view take(uint64_t size) {
    if (size > rest_.size()) throw std::out_of_range("it is cut short");
    return std::exchange(rest_, rest_.substr(size)).substr(0, size);
  }

  uint64_t take_varint() {
    uint64_t result = 0;
    for (int shift = 0; shift < 64; shift += 7) {
      const auto byte = static_cast<uint8_t>(take(1).front());
      result |= uint64_t{byte & 0x7FU} << shift;
      if (byte < 0x80) break;
    }
    return result;
  }

  std::string_view rest_;
};

}  // namespace

bool TokenNames::is_json(std::string_view bytes) {
  bytes = without_byte_order_mark(bytes);
  // A SentencePiece model starts with a newline and a length, which could be that of a brace; then comes a newline too.
  const size_t start = bytes.find_first_not_of(" \t\r\n");
  const size_t last = bytes.find_last_not_of(" \t\r\n");
  return start != std::string_view::npos && bytes[start] == '{' && (bytes[0] != '\n' || bytes[last] == '}');
}

TokenList::TokenList(std::string_view bytes, const fs::path& origin) {
  try {
    is_json(bytes) ? read_json(Json::parse(bytes)) : read_sentence_piece(bytes);
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const std::exception& error) {
    throw DamagedFile(origin, fmt::format("it is not a whole tokenizer: {:.300}", error.what()));
  }
}

TokenId TokenList::find(std::string_view token) const {
  const auto found = ids_.find(token);
  return found == ids_.end() ? kNoToken : found->second;
}

void TokenList::add(const std::string& token, size_t id, bool is_special) {
  if (id >= kIdLimit) throw std::out_of_range("an id is too large");
  tokens_.resize(std::max(tokens_.size(), id + 1));
  special_.resize(tokens_.size());
  tokens_[id] = token;
  special_[id] = is_special;
  ids_[token] = static_cast<TokenId>(id);
}

void TokenList::read_json(const Json& definition) {
  const Json& vocab = definition.at("model").at("vocab");
  for (const auto& [key, entry] : vocab.items()) {
    vocab.is_array() ? add(entry.at(0), tokens_.size(), false) : add(key, entry, false);
  }
  for (const Json& added : definition.value("added_tokens", Json::array())) {
    const std::string token = added.at("content");
    const TokenId known = find(token);
    if (!token.empty()) add(token, known != kNoToken ? known : tokens_.size(), added.value("special", false));
  }
}

void TokenList::read_sentence_piece(std::string_view model) {
  // From sentencepiece_model.proto.
  enum Field : uint8_t { kPieces = 1, kText = 1, kType = 3 };
  enum PieceType : uint8_t { kUnknown = 2, kControl = 3 };
  for (ProtobufFields part(model); part.next();) {
    if (part.number != kPieces) continue;
    std::string text;
    bool is_special = false;
    for (ProtobufFields piece(part.bytes); piece.next();) {
      if (piece.number == kText) text = piece.bytes;
      if (piece.number == kType) is_special = piece.value == kUnknown || piece.value == kControl;
    }
    add(text, tokens_.size(), is_special);
  }
}

}  // namespace corpusmill
