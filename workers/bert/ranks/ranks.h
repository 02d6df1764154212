#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace corpusmill {

/// The processes that train one model, over MPI. With one process, MPI is never started and every call is free.
///
/// All ranks must make the same calls in the same order, from one thread at a time. If MPI fails it ends the process.
/// A rank that fails on its own just exits, and the launcher ends the others.
class Ranks {
 public:
  /// Starts MPI if CORPUSMILL_RANKS is set.
  Ranks();
  Ranks(const Ranks&) = delete;
  Ranks& operator=(const Ranks&) = delete;

  /// Replaces this process by `count` ranks on this machine, each running `command`.
  [[noreturn]] static void launch(const std::string& count, std::vector<std::string> command);

  /// Throws unless MPI has found as many ranks as were started.
  void check() const;

  bool uses_mpi() const { return uses_mpi_; }
  size_t rank() const { return rank_; }
  size_t size() const { return size_; }
  bool is_leader() const { return rank_ == 0; }
  size_t rank_on_node() const { return rank_on_node_; }

  void sum(std::span<float> values) const;
  void sum(std::span<double> values) const;
  void sum(std::span<uint64_t> values) const;
  /// Gives every rank the leader's.
  void broadcast(std::span<std::byte> bytes) const;
  void broadcast(std::string& text) const;

  /// Waits for all ranks, and stops MPI. After it, each may exit as it likes.
  void finish();

 private:
  bool uses_mpi_ = false;
  size_t rank_ = 0;
  size_t size_ = 1;
  size_t rank_on_node_ = 0;
};

}  // namespace corpusmill
