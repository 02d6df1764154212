#include "tokenizer/sources/tiktoken.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <boost/hash2/sha2.hpp>
#include <ranges>

#include "base/base64.h"
#include "base/strings.h"
#include "tokenizer/sources/known_encodings.h"
#include "tokenizer/sources/ranked_tokens.h"
#include "tokenizer/sources/tiktoken_pattern.h"
#include "tokenizer/sources/tokenizer_config.h"

namespace corpusmill {
namespace {

std::string_view take_rank_line(std::string_view& text) {
  std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(text.size(), line.size() + 1));
  if (line.ends_with('\r')) line.remove_suffix(1);
  return line;
}

std::optional<RankedTokens::Token> parse_rank_line(std::string_view line) {
  const size_t space = line.find(' ');
  if (space == std::string_view::npos) return std::nullopt;
  std::optional<std::string> bytes = from_base64(line.substr(0, space));
  const std::optional<uint64_t> rank = parse_whole(line.substr(space + 1));
  if (!bytes || !rank || *rank >= kIdLimit) return std::nullopt;
  return RankedTokens::Token{std::move(*bytes), static_cast<TokenId>(*rank)};
}

/// Returns the encoding that has these very lines, if there is one.
const KnownEncoding* read_ranks(std::string_view text, std::vector<RankedTokens::Token>& tokens) {
  // A copy that was checked out on Windows is the same encoding.
  std::string lines;
  lines.reserve(text.size() + 1);
  tokens.reserve(static_cast<size_t>(std::ranges::count(text, '\n')) + 1);
  for (size_t number = 1; !text.empty(); ++number) {
    const std::string_view line = take_rank_line(text);
    if (line.empty()) continue;
    std::optional<RankedTokens::Token> token = parse_rank_line(line);
    if (!token) {
      throw Error(
          Cause::usage,
          "line {} of this tiktoken file is not a token in base64, a space and a rank below {}. Replace it with "
          "a whole copy",
          number, kIdLimit);
    }
    tokens.push_back(std::move(*token));
    lines.append(line).push_back('\n');
  }
  boost::hash2::sha2_256 hash;
  hash.update(lines.data(), lines.size());
  const auto known = std::ranges::find(known_encodings(), to_string(hash.result()), &KnownEncoding::sha256);
  return known == known_encodings().end() ? nullptr : &*known;
}

Json tiktoken_pre_tokenizer(const KnownEncoding* known, const std::string& pattern) {
  if (pattern.empty() && known != nullptr) return known->pre_tokenizer();
  const auto names = known_encodings() | std::views::transform(&KnownEncoding::name);
  if (pattern.empty()) {
    throw Error(
        Cause::usage,
        "this tiktoken file is not one that we know ({}), and such a file does not say by which pattern text is "
        "split. Give the model's tokenizer.json, or the pat_str of its Python code with --set "
        "tokenizer.tiktoken_pattern=PATTERN",
        fmt::join(names, ", "));
  }
  const auto named = std::ranges::find(known_encodings(), pattern, &KnownEncoding::name);
  if (named != known_encodings().end()) return named->pre_tokenizer();
  // As a pattern, a mistyped name would match almost nothing, and the text would be lost.
  if (pattern.find_first_of("\\[.") == std::string::npos) {
    throw Error(Cause::usage, "tokenizer.tiktoken_pattern must be a split pattern or one of {}, not {}",
                fmt::join(names, ", "), pattern);
  }
  return split_and_spell(pattern_for_oniguruma(pattern), /*keeps_unmatched=*/false);
}

/// Those without an id follow all the others.
std::vector<Json> numbered_after_ranks(std::vector<Json> added, const std::vector<RankedTokens::Token>& tokens) {
  uint64_t next = std::ranges::max(tokens | std::views::transform(&RankedTokens::Token::id)) + 1;
  for (Json& token : added) {
    if (token.at("id").is_null()) token["id"] = next;
    next = std::max(next, token.at("id").get<uint64_t>() + 1);
  }
  return added;
}

Conversion convert_ranks(std::string_view text, const fs::path& folder, const TiktokenOptions& options) {
  RankedTokens ranked;
  const KnownEncoding* known = read_ranks(text, ranked.tokens);
  ranked.pre_tokenizer = tiktoken_pre_tokenizer(known, options.pattern);
  FormatRoles format;
  std::vector<Json> added;
  if (!options.special_tokens.empty()) {
    for (const std::string& token : options.special_tokens) added.push_back(special_token(token));
  } else if (known != nullptr) {
    added = known->special_tokens();
    format = {fmt::format("the {} encoding", known->name), {{"eos_token", known->end_token}}};
    if (!known->start_token.empty()) format.roles["bos_token"] = known->start_token;
  } else {
    Json roles;
    added = configured_tokens(read_tokenizer_config(folder), roles);
  }
  ranked.added = numbered_after_ranks(std::move(added), ranked.tokens);
  Conversion conversion = std::move(ranked).convert();
  conversion.format = std::move(format);
  return conversion;
}

}  // namespace

bool is_tiktoken(std::string_view bytes) {
  bytes = without_byte_order_mark(bytes).substr(0, 64);
  // Each starts with the single bytes, and that tells it from a list of words and their counts.
  const auto first = parse_rank_line(take_rank_line(bytes));
  return first && first->bytes.size() == 1;
}

Conversion convert_tiktoken(std::string_view bytes, const fs::path& file, const TiktokenOptions& options) {
  try {
    return convert_ranks(without_byte_order_mark(bytes), file.parent_path(), options);
  } catch (const Error& error) {
    throw Error(error.cause(), "{}: {}", file.string(), error.what());
  }
}

}  // namespace corpusmill
