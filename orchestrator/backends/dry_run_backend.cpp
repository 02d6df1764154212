#include "backends/backend.h"

namespace corpusmill {
namespace {

class DryRunBackend final : public Backend {
 public:
  explicit DryRunBackend(std::unique_ptr<Backend> real) : real_(std::move(real)) {}

  std::string_view activity() const override { return ""; }
  bool heeds(const SettingSpec& setting) const override { return real_->heeds(setting); }
  uint64_t cpus_for(const Stage& stage, const Settings& settings) const override {
    return real_->cpus_for(stage, settings);
  }
  const QueueSnapshot& open(const std::vector<RunFolder>& folders, size_t runs) override {
    return real_->open(folders, runs);
  }
  Proposal propose(const Situation& now, const Work& work) override { return real_->propose(now, work); }
  Outcome start(const Situation& /*now*/, const Work& /*work*/, const Proposal& /*proposal*/, JobLedger /*ledger*/,
                const std::function<void()>& /*prepare*/) override {
    return Outcome::only_described;
  }

 private:
  std::unique_ptr<Backend> real_;
};

}  // namespace

std::unique_ptr<Backend> dry_run_backend(std::unique_ptr<Backend> real) {
  return std::make_unique<DryRunBackend>(std::move(real));
}

}  // namespace corpusmill
