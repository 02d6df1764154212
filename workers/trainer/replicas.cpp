#include "trainer/replicas.h"

#include <future>
#include <ranges>

namespace corpusmill {
namespace {

/// `Ranks` moves data only while it is being called, so another thread does that.
class HostChannel : public Channel {
 public:
  explicit HostChannel(const Ranks& ranks) : ranks_(ranks) {}

  void start_sum(const Tensor& values) override {
    last_sum_ =
        std::async(std::launch::async, [this, values = span_of(values), earlier = std::move(last_sum_)]() mutable {
          if (earlier.valid()) earlier.get();
          ranks_.sum(values);
        });
  }
  void finish_sums() override { last_sum_.get(); }
  void broadcast(const Tensor& values) override { ranks_.broadcast(std::as_writable_bytes(span_of(values))); }

 private:
  static std::span<float> span_of(const Tensor& values) {
    return {values.data_ptr<float>(), static_cast<size_t>(values.numel())};
  }

  const Ranks& ranks_;
  std::future<void> last_sum_;
};

}  // namespace

Replicas::Replicas(Parameters& parameters, const Ranks& ranks, double bucket_mb) {
  if (!ranks.is_group()) return;
  const Tensor& flat = parameters.gradients();
  channel_ = flat.is_cuda() ? nccl_channel(ranks) : std::make_unique<HostChannel>(ranks);
  int64_t end = flat.numel();
  size_t count = 0;
  for (const Parameters::Entry& entry : parameters.entries() | std::views::reverse) {
    bucket_of_entry_.push_front(buckets_.size());
    ++count;
    const Tensor gradients = flat.slice(0, entry.offset, end);
    // The embeddings are ready only when the pass ends, so the first layer must not wait in their bucket.
    const bool follows_embeddings = entry.name == "transformer.layers.0.attention.in_proj_qk.weight";
    if (entry.offset > 0 && !follows_embeddings && static_cast<double>(gradients.nbytes()) < bucket_mb * 0x1p20) {
      continue;
    }
    buckets_.push_back({gradients, std::exchange(count, 0)});
    end = entry.offset;
  }
  parameters.on_gradient([this](size_t entry) { note_ready(bucket_of_entry_[entry]); });
}

void Replicas::broadcast(const Tensor& flat) {
  if (channel_) channel_->broadcast(flat);
}

void Replicas::note_ready(size_t bucket) {
  if (!is_last_pass_) return;
  ++buckets_[bucket].ready;
  // Every rank must send them in the same order.
  while (started_ + 1 < buckets_.size() && buckets_[started_].ready == buckets_[started_].parameters) {
    channel_->start_sum(buckets_[started_++].gradients);
    ++overlapped_buckets_;
  }
}

void Replicas::sum_gradients() {
  if (!channel_) return;
  while (started_ < buckets_.size()) channel_->start_sum(buckets_[started_++].gradients);
  channel_->finish_sums();
  for (Bucket& bucket : buckets_) bucket.ready = 0;
  started_ = 0;
  is_last_pass_ = false;
}

}  // namespace corpusmill
