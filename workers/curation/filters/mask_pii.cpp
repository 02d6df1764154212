#include "curation/filter.h"
#include "curation/personal_data.h"

namespace corpusmill {
namespace {

class PersonalDataMask final : public Filter {
 public:
  PersonalDataMask(std::atomic<uint64_t>& emails, std::atomic<uint64_t>& addresses)
      : emails_(emails), addresses_(addresses) {}

  void start_batch() override { masked_texts_.clear(); }

  Finding apply(Candidate& candidate) override {
    const size_t emails = mask_emails(candidate.text, masked_);
    if (emails > 0) adopt_masked(candidate, emails_, emails);
    const size_t addresses = mask_addresses(candidate.text, masked_);
    // The text in between is needed no longer.
    if (emails > 0 && addresses > 0) masked_texts_.pop_back();
    if (addresses > 0) adopt_masked(candidate, addresses_, addresses);
    return {};
  }

 private:
  void adopt_masked(Candidate& candidate, std::atomic<uint64_t>& counter, size_t matches) {
    counter += matches;
    candidate.text = masked_texts_.emplace_back(std::exchange(masked_, {})).bytes();
  }

  std::atomic<uint64_t>& emails_;
  std::atomic<uint64_t>& addresses_;
  Buffer<char> masked_;
  std::vector<Buffer<char>> masked_texts_;
};

}  // namespace

template <>
FilterFactory make_filter(const MaskPii& /*settings*/, const FilterContext& context) {
  auto* emails = &context.ledger.counter("masked_emails", "e-mail addresses masked");
  auto* addresses = &context.ledger.counter("masked_ip_addresses", "IP addresses masked");
  return [emails, addresses] { return std::make_unique<PersonalDataMask>(*emails, *addresses); };
}

}  // namespace corpusmill
