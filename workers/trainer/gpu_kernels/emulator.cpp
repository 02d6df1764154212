#include "trainer/gpu_kernels/emulator.h"

#include <ucontext.h>

#include <array>
#include <csetjmp>
#include <memory>
#include <stdexcept>
#include <vector>

namespace corpusmill::gpu {
namespace {

enum class Stop : uint8_t { at_shuffle, at_barrier, at_end };

struct Coroutine {
  static constexpr size_t kStackBytes = size_t{64} << 10;
  std::jmp_buf place{};
  std::unique_ptr<char[]> stack{new char[kStackBytes]};
  Stop stop = Stop::at_end;
  /// Two, since a thread offers its next value before the others have taken this one.
  std::array<float, 2> offered{};
};

class Emulator {
 public:
  int warp = 32;
  int threads = 0;
  int blocks = 0;
  int block = 0;
  int thread = 0;

  void run(Grid grid, const std::function<void()>& body) {
    body_ = &body;
    threads = (grid.threads + warp - 1) / warp * warp;
    blocks = static_cast<int>(grid.blocks);
    while (std::ssize(coroutines_) < threads) add_coroutine();
    for (block = 0; block < blocks; ++block) {
      do {
        for (int first = 0; first < threads; first += warp) run_warp(first);
      } while (common_stop(0, threads) != Stop::at_end);
    }
  }

  /// Hands over to the warp's next thread, or after its last to `run_warp`.
  void stop(Stop where) {
    Coroutine& own = at(thread);
    own.stop = where;
    const bool is_last = ++turn_ % warp == 0;
    if (!is_last) thread = in_order(turn_);
    jump(own.place, is_last ? scheduler_ : at(thread).place);
  }

  float shuffle(float value, int lanes) {
    const size_t slot = shuffles_ % 2;
    at(thread).offered[slot] = value;
    stop(Stop::at_shuffle);
    return at(thread ^ lanes).offered[slot];
  }

  static Emulator& instance() {
    static Emulator emulator;
    return emulator;
  }

 private:
  /// swapcontext would make a system call each time, and be ten times as slow.
  [[gnu::noinline]] static void jump(std::jmp_buf& from, std::jmp_buf& to) {
    if (_setjmp(from) == 0) _longjmp(to, 1);
  }

  static void serve() {
    Emulator& emulator = instance();
    jump(emulator.coroutines_.back().place, emulator.scheduler_);
    for (;; emulator.stop(Stop::at_end)) (*emulator.body_)();
  }

  [[gnu::noinline]] void add_coroutine() {
    ucontext_t context{};
    getcontext(&context);
    context.uc_stack.ss_sp = coroutines_.emplace_back().stack.get();
    context.uc_stack.ss_size = Coroutine::kStackBytes;
    makecontext(&context, serve, 0);
    if (_setjmp(scheduler_) == 0) setcontext(&context);
  }

  Coroutine& at(int index) { return coroutines_[static_cast<size_t>(index)]; }
  int in_order(int turn) const { return block % 2 == 0 ? turn : threads - 1 - turn; }

  void run_warp(int first) {
    do {
      thread = in_order(turn_ = first);
      jump(scheduler_, at(thread).place);
      ++shuffles_;
    } while (common_stop(first, first + warp) == Stop::at_shuffle);
  }

  Stop common_stop(int first, int end) {
    const Stop common = at(in_order(first)).stop;
    for (int turn = first; turn < end; ++turn) {
      if (at(in_order(turn)).stop == common) continue;
      coroutines_.clear();
      throw std::logic_error("the threads of a block do not all reach the same barrier");
    }
    return common;
  }

  std::vector<Coroutine> coroutines_;
  std::jmp_buf scheduler_{};
  const std::function<void()>* body_ = nullptr;
  int turn_ = 0;
  size_t shuffles_ = 0;
};

}  // namespace

void set_emulated_warp_width(int width) { Emulator::instance().warp = width; }
void emulate(Grid grid, const std::function<void()>& body) { Emulator::instance().run(grid, body); }

int thread_index() { return Emulator::instance().thread; }
int thread_count() { return Emulator::instance().threads; }
int block_index() { return Emulator::instance().block; }
int block_count() { return Emulator::instance().blocks; }
int warp_width() { return Emulator::instance().warp; }
void sync_block() { Emulator::instance().stop(Stop::at_barrier); }
float shuffle_xor(float value, int lanes) { return Emulator::instance().shuffle(value, lanes); }

}  // namespace corpusmill::gpu
