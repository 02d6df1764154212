#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "base/error.h"

namespace corpusmill {

/// The processes that train one model. They talk over MPI, or in a build without it through a TCP store. This class
/// itself is a process that trains alone, for which every call is free.
///
/// All ranks must make the same calls in the same order, from one thread at a time. If the connection fails it ends the
/// process. A rank that fails on its own just exits, and the launcher ends the others.
class Ranks {
 public:
  /// Says how many ranks were started. Without it, a process trains alone.
  static constexpr const char* kCountVariable = "CORPUSMILL_RANKS";
  using Numbers = std::variant<std::span<float>, std::span<double>, std::span<uint64_t>>;

  Ranks() = default;
  Ranks(const Ranks&) = delete;
  Ranks& operator=(const Ranks&) = delete;
  virtual ~Ranks() = default;

  /// Runs `count` ranks of `command` on this machine, and returns the exit status of them all.
  static int launch(const std::string& count, std::vector<std::string> command);
  /// This process's place among the ranks that were started.
  static std::unique_ptr<Ranks> join();

  /// Whether ranks were started, even if only one.
  bool is_group() const { return is_group_; }
  size_t rank() const { return rank_; }
  size_t size() const { return size_; }
  bool is_leader() const { return rank_ == 0; }
  size_t rank_on_node() const { return rank_on_node_; }

  /// Must precede the calls below, and throws unless all ranks are found. They all see the folder `shared`.
  virtual void connect(const fs::path& /*shared*/) {}
  virtual void sum(Numbers /*values*/) const {}
  /// Gives every rank the leader's.
  virtual void broadcast(std::span<std::byte> /*bytes*/) const {}
  /// Waits for all ranks, and disconnects. After it, each may exit as it likes.
  virtual void finish() {}

  void broadcast_text(std::string& text) const;
  /// Every rank's number, in the order of the ranks.
  std::vector<uint64_t> gather(uint64_t own) const;

 protected:
  bool is_group_ = false;
  size_t rank_ = 0;
  size_t size_ = 1;
  size_t rank_on_node_ = 0;
};

/// Replaces this process.
[[noreturn]] void execute(std::vector<std::string> command);

}  // namespace corpusmill
