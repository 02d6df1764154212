#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <string>
#include <vector>

#include "support/token.h"
#include "task/json.h"

namespace corpusmill {

/// Tokens and their ids, both ways.
class Vocabulary {
 public:
  /// From a model's "vocab".
  explicit Vocabulary(const Json& vocab);

  void add(const std::string& token, TokenId id);
  /// kNoToken if there is none.
  TokenId find(std::string_view token) const {
    const auto found = ids_.find(token);
    return found == ids_.end() ? kNoToken : found->second;
  }
  /// Indexed by id. An unused id has an empty token.
  const std::vector<std::string>& tokens() const { return tokens_; }
  size_t size() const { return tokens_.size(); }

 private:
  struct Hash : boost::hash<std::string_view> {
    using is_transparent = void;
  };

  std::vector<std::string> tokens_;
  boost::unordered_flat_map<std::string, TokenId, Hash, std::equal_to<>> ids_;
};

}  // namespace corpusmill
