#include <cstring>
#include <thread>

#include "base/atomic_file.h"
#include "base/buffer.h"
#include "base/host.h"
#include "base/log.h"
#include "base/strings.h"
#include "trainer/ranks/ranks.h"
#include "trainer/ranks/store.h"
#include "trainer/ranks/tcp/local_ranks.h"

namespace corpusmill {
namespace {

using Message = std::vector<uint8_t>;
constexpr size_t kLongestMessage = size_t{4} << 20;

template <typename T>
Message message_of(std::span<T> values) {
  const auto* bytes = reinterpret_cast<const uint8_t*>(values.data());
  return {bytes, bytes + values.size_bytes()};
}

/// Waits for the leader's file. Listing the folder gets past NFS's memory of the file being absent.
std::string wait_for_address(const fs::path& file) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(10);
  for (int pause_ms = 10; std::chrono::steady_clock::now() < deadline; pause_ms = std::min(2 * pause_ms, 1000)) {
    for (const auto& entry : fs::directory_iterator(file.parent_path())) {
      if (entry.path() == file) return read_file(file);
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(pause_ms));
  }
  throw Error(Cause::error, "the first rank has not written {} in ten minutes. All nodes must see the run's folder",
              file.string());
}

/// Every sum goes through the leader. That is quick for a few numbers, but slow for the gradients of CPU ranks.
class TcpRanks final : public Ranks {
 public:
  TcpRanks() {
    const auto number = [](std::initializer_list<const char*> names) {
      return parse_whole(environment_variable(names)).value_or(0);
    };
    is_group_ = true;
    size_ = number({kCountVariable});
    rank_ = number({kLocalRankVariable, "SLURM_PROCID"});
    rank_on_node_ = number({kLocalRankVariable, "SLURM_LOCALID"});
    started_ = std::getenv(kLocalRankVariable) != nullptr ? size_ : number({"SLURM_NTASKS"});
  }

  void connect(const fs::path& shared) override {
    if (size_ == 0 || started_ != size_) {
      throw Error(Cause::usage,
                  "{} ranks were asked for, but SLURM_NTASKS says {}. Start them with srun, and let the container keep "
                  "the SLURM_ variables",
                  size_, started_);
    }
    const std::string step =
        fmt::format("{}.{}.{}", environment_variable({"SLURM_JOB_ID"}),
                    environment_variable({"SLURM_RESTART_COUNT"}, "0"), environment_variable({"SLURM_STEP_ID"}));
    const fs::path file = shared / ("leader-" + environment_variable({kLocalStartVariable}, step));
    store_ = is_leader() ? Store::serve() : Store::connect_to(wait_for_address(file));
    if (is_leader()) write_file(file, store_.address);
    gather(0);
    if (is_leader()) fs::remove(file);
  }

  void sum(Numbers values) const override {
    std::visit([this](auto numbers) { exchange(numbers, /*adds=*/true); }, values);
  }

  void broadcast(std::span<std::byte> bytes) const override {
    exchange(std::span(reinterpret_cast<uint8_t*>(bytes.data()), bytes.size()), /*adds=*/false);
  }

  void finish() override {
    if (!store_.client) return;
    gather(0);
    // The store ends with the leader, which must stay until the others have their answers.
    if (!is_leader()) store_.client->set(key(round_, rank_), Message(1));
    for (size_t other = 1; is_leader() && other < size_; ++other) store_.client->get(key(round_, other));
    store_ = {};
  }

 private:
  static std::string key(uint64_t round, size_t rank) { return fmt::format("{}/{}", round, rank); }

  template <typename T>
  void exchange(std::span<T> values, bool adds) const {
    try {
      for (size_t first = 0; first < values.size(); first += kLongestMessage / sizeof(T), ++round_) {
        const std::span<T> piece = values.subspan(first, std::min(kLongestMessage / sizeof(T), values.size() - first));
        is_leader() ? lead(piece, adds) : follow(piece, adds);
      }
    } catch (const c10::Error& error) {
      // The rank that is gone has said why, and that must stay the task's failure. The launcher will soon end this one.
      std::this_thread::sleep_for(std::chrono::seconds(5));
      log("error: rank {} has lost the others: {}", rank_, error.what_without_backtrace());
      std::_Exit(1);
    }
  }

  template <typename T>
  void lead(std::span<T> values, bool adds) const {
    for (size_t other = 1; other < size_; ++other) {
      const Message theirs = store_.client->get(key(round_, other));
      TORCH_CHECK(!adds || theirs.size() == values.size_bytes(), "rank ", other, " is out of step");
      for (size_t i = 0; adds && i < values.size(); ++i) values[i] += load<T>(&theirs[i * sizeof(T)]);
    }
    store_.client->set(key(round_, 0), message_of(values));
    // Every rank has come to this round, so it has read the last one's answer.
    if (round_ > 0) store_.client->deleteKey(key(round_ - 1, 0));
  }

  template <typename T>
  void follow(std::span<T> values, bool adds) const {
    store_.client->set(key(round_, rank_), adds ? message_of(values) : Message(1));
    const Message answer = store_.client->get(key(round_, 0));
    TORCH_CHECK(answer.size() == values.size_bytes(), "the leader is out of step");
    std::memcpy(values.data(), answer.data(), answer.size());
    store_.client->deleteKey(key(round_, rank_));
  }

  size_t started_ = 0;
  Store store_;
  mutable uint64_t round_ = 0;
};

}  // namespace

std::unique_ptr<Ranks> Ranks::join() {
  return std::getenv(kCountVariable) == nullptr ? std::make_unique<Ranks>() : std::make_unique<TcpRanks>();
}

}  // namespace corpusmill
