#include "bert/channel.h"
#include "task/error.h"
#include "task/host.h"

#ifdef USE_C10D_NCCL
#include <torch/csrc/distributed/c10d/ProcessGroupNCCL.hpp>
#include <torch/csrc/distributed/c10d/TCPStore.hpp>
#endif

namespace corpusmill {

#ifdef USE_C10D_NCCL
namespace {

/// Where the ranks meet. The leader takes any free port, and MPI tells the others.
c10::intrusive_ptr<c10d::Store> open_store(const Ranks& ranks) {
  std::string host = host_name();
  c10d::TCPStoreOptions options;
  options.port = 0;
  options.isServer = ranks.is_leader();
  options.waitWorkers = false;
  // Not every LibTorch is built with it.
  options.useLibUV = false;
  c10::intrusive_ptr<c10d::TCPStore> store;
  if (ranks.is_leader()) {
    store = c10::make_intrusive<c10d::TCPStore>(host, options);
    options.port = store->getPort();
  }
  ranks.broadcast(host);
  ranks.broadcast(std::as_writable_bytes(std::span(&options.port, 1)));
  return ranks.is_leader() ? store : c10::make_intrusive<c10d::TCPStore>(host, options);
}

/// LibTorch runs each sum on a stream of its own, after the kernels queued so far, so it overlaps those that follow.
class NcclChannel : public Channel {
 public:
  explicit NcclChannel(const Ranks& ranks)
      : group_(c10::make_intrusive<c10d::ProcessGroupNCCL>(open_store(ranks), static_cast<int>(ranks.rank()),
                                                           static_cast<int>(ranks.size()))) {}
  NcclChannel(const NcclChannel&) = delete;
  NcclChannel& operator=(const NcclChannel&) = delete;
  // After an error, an orderly shutdown would wait for ranks that will never come.
  ~NcclChannel() override { std::uncaught_exceptions() > 0 ? group_->abort() : group_->shutdown(); }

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
  c10::intrusive_ptr<c10d::Backend> group_;
  std::vector<c10::intrusive_ptr<c10d::Work>> sums_;
};

}  // namespace

std::unique_ptr<Channel> nccl_channel(const Ranks& ranks) { return std::make_unique<NcclChannel>(ranks); }
#else
std::unique_ptr<Channel> nccl_channel(const Ranks& /*ranks*/) {
  throw Error(Cause::usage,
              "several GPUs need NCCL or RCCL, which this build did not find. See docs/training.md, or use one GPU");
}
#endif

}  // namespace corpusmill
