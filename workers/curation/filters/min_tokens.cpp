#include "curation/filter.h"

namespace corpusmill {
namespace {

class TokenCountFilter final : public Filter {
 public:
  TokenCountFilter(uint64_t least, std::unique_ptr<Encoder> encoder) : least_(least), encoder_(std::move(encoder)) {}

  Finding apply(Candidate& candidate) override {
    ids_.clear();
    encoder_->encode(candidate.text, ids_);
    if (ids_.size() >= least_) return {};
    return {&MinTokens::kReason, static_cast<double>(ids_.size()), static_cast<double>(least_)};
  }

 private:
  uint64_t least_;
  std::unique_ptr<Encoder> encoder_;
  Buffer<TokenId> ids_;
};

}  // namespace

template <>
FilterFactory make_filter(const MinTokens& settings, const FilterContext& context) {
  return [least = settings.tokens, encoders = context.encoders()] {
    return std::make_unique<TokenCountFilter>(least, encoders());
  };
}

}  // namespace corpusmill
