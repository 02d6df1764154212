#include "base/error.h"
#include "trainer/channel.h"

#ifdef USE_C10D_NCCL
#include <torch/csrc/distributed/c10d/ProcessGroupNCCL.hpp>

#include "trainer/ranks/store.h"
#endif

namespace corpusmill {

#ifdef USE_C10D_NCCL
namespace {

/// NCCL's ranks meet in a store of their own.
c10::intrusive_ptr<c10d::Store> meeting_place(const Ranks& ranks) {
  Store store = ranks.is_leader() ? Store::serve() : Store{};
  ranks.broadcast_text(store.address);
  return (ranks.is_leader() ? store : Store::connect_to(store.address)).client;
}

/// LibTorch runs each sum on a stream of its own, after the kernels queued so far, so it overlaps those that follow.
class NcclChannel : public Channel {
 public:
  explicit NcclChannel(const Ranks& ranks)
      : group_(c10::make_intrusive<c10d::ProcessGroupNCCL>(meeting_place(ranks), static_cast<int>(ranks.rank()),
                                                           static_cast<int>(ranks.size()))) {}
  NcclChannel(const NcclChannel&) = delete;
  NcclChannel& operator=(const NcclChannel&) = delete;
  // After an error, an orderly shutdown would wait for ranks that will never come.
  ~NcclChannel() override {
    if (std::uncaught_exceptions() > 0) {
      group_->abort();
    } else {
      group_->shutdown();
    }
  }

  void start_sum(const at::Tensor& values) override {
    std::vector<at::Tensor> tensors = {values};
    sums_.push_back(group_->allreduce(tensors));
  }

  void finish_sums() override {
    for (const auto& sum : std::exchange(sums_, {})) sum->wait();
  }

  void broadcast(const at::Tensor& values) override {
    std::vector<at::Tensor> tensors = {values};
    group_->broadcast(tensors)->wait();
  }

 private:
  c10::intrusive_ptr<c10d::ProcessGroupNCCL> group_;
  std::vector<c10::intrusive_ptr<c10d::Work>> sums_;
};

}  // namespace

std::unique_ptr<Channel> nccl_channel(const Ranks& ranks) { return std::make_unique<NcclChannel>(ranks); }
#else
std::unique_ptr<Channel> nccl_channel(const Ranks& /*ranks*/) {
  throw Error(Cause::usage,
              "several GPUs need NCCL or RCCL, which this build did not find. See docs/gpus.md, or use one GPU");
}
#endif

}  // namespace corpusmill
