#pragma once

#include <condition_variable>
#include <cstdint>
#include <exception>
#include <functional>
#include <mutex>

namespace corpusmill {

/// Threads that each carry one numbered batch at a time through every step. Steps that must keep the input's order
/// go through a Gate, so the output is the same for any number of threads and memory is one batch per thread.
class Pipeline {
 public:
  /// A step that batches pass one at a time, in order. Every batch must pass every gate.
  class Gate {
   public:
    explicit Gate(Pipeline& pipeline) : pipeline_(pipeline) {}
    void pass(uint64_t batch, const std::function<void()>& step);

   private:
    Pipeline& pipeline_;
    uint64_t next_ = 0;
  };

  /// Runs `work(thread)` on each thread. The first exception stops all of them at their next gate, and is rethrown.
  void run(unsigned threads, const std::function<void(unsigned)>& work);

 private:
  std::mutex mutex_;
  std::condition_variable changed_;
  std::exception_ptr failure_;
};

/// Calls `work(item, thread)` for items 0 to `count` - 1, each thread taking the next free item.
void parallel_for(size_t count, unsigned threads, const std::function<void(size_t, unsigned)>& work);

}  // namespace corpusmill
