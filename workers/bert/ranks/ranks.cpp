#include "bert/ranks/ranks.h"

#include <mpi.h>
#include <unistd.h>

#include <chrono>
#include <cstdlib>
#include <thread>

#include "task/installation_prefix.h"

namespace corpusmill {
namespace {

constexpr const char* kCountVariable = "CORPUSMILL_RANKS";
/// MPI counts are `int`s.
constexpr size_t kMostItems = size_t{1} << 28;

/// MPI_Wait spins, on a core that the backward pass or another rank could use.
void wait_politely(MPI_Request& request) {
  const auto patient_from = std::chrono::steady_clock::now() + std::chrono::milliseconds(20);
  for (int done = 0; MPI_Test(&request, &done, MPI_STATUS_IGNORE), done == 0;) {
    if (std::chrono::steady_clock::now() < patient_from) {
      std::this_thread::yield();
    } else {
      std::this_thread::sleep_for(std::chrono::microseconds(20));
    }
  }
}

template <typename T, typename Start>
void in_pieces(std::span<T> items, const Start& start) {
  for (size_t first = 0; first < items.size(); first += kMostItems) {
    MPI_Request request = MPI_REQUEST_NULL;
    start(&items[first], static_cast<int>(std::min(kMostItems, items.size() - first)), &request);
    wait_politely(request);
  }
}

template <typename T>
void sum_of(std::span<T> values, MPI_Datatype type) {
  in_pieces(values, [type](T* data, int count, MPI_Request* request) {
    MPI_Iallreduce(MPI_IN_PLACE, data, count, type, MPI_SUM, MPI_COMM_WORLD, request);
  });
}

size_t ask(int (*question)(MPI_Comm, int*), MPI_Comm group) {
  int answer = 0;
  question(group, &answer);
  return static_cast<size_t>(answer);
}

}  // namespace

Ranks::Ranks() {
  if (std::getenv(kCountVariable) == nullptr) return;
  int threading = 0;
  MPI_Init_thread(nullptr, nullptr, MPI_THREAD_SERIALIZED, &threading);
  uses_mpi_ = true;
  rank_ = ask(MPI_Comm_rank, MPI_COMM_WORLD);
  size_ = ask(MPI_Comm_size, MPI_COMM_WORLD);
  MPI_Comm node = MPI_COMM_NULL;
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &node);
  rank_on_node_ = ask(MPI_Comm_rank, node);
  MPI_Comm_free(&node);
}

void Ranks::check() const {
  if (!uses_mpi_) return;
  // Without a channel to the launcher, each process believes that it is alone, and would train on its own.
  if (const char* expected = std::getenv(kCountVariable); expected != nullptr && std::to_string(size_) != expected) {
    throw Error(Cause::usage,
                "{} ranks were started, but MPI connects only {}. Set train.mpi to the type that this "
                "MPI needs; `srun --mpi=list` shows the cluster's",
                expected, size_);
  }
  int threading = 0;
  MPI_Query_thread(&threading);
  if (threading < MPI_THREAD_SERIALIZED) {
    throw Error(Cause::usage, "this MPI has no thread support; build with another");
  }
}

void Ranks::launch(const std::string& count, std::vector<std::string> command) {
  setenv(kCountVariable, count.c_str(), /*overwrite=*/1);
  const fs::path installed = installation_prefix() / "lib/corpusmill/mpiexec";
  command.insert(command.begin(), {fs::exists(installed) ? installed.string() : CORPUSMILL_MPIEXEC, "-n", count});
  std::vector<char*> words;
  for (std::string& word : command) words.push_back(word.data());
  words.push_back(nullptr);
  execv(words.front(), words.data());
  throw_errno("run", command.front());
}

void Ranks::sum(std::span<float> values) const {
  if (uses_mpi_) sum_of(values, MPI_FLOAT);
}

void Ranks::sum(std::span<double> values) const {
  if (uses_mpi_) sum_of(values, MPI_DOUBLE);
}

void Ranks::sum(std::span<uint64_t> values) const {
  if (uses_mpi_) sum_of(values, MPI_UINT64_T);
}

void Ranks::broadcast(std::span<std::byte> bytes) const {
  if (!uses_mpi_) return;
  in_pieces(bytes, [](std::byte* data, int count, MPI_Request* request) {
    MPI_Ibcast(data, count, MPI_BYTE, 0, MPI_COMM_WORLD, request);
  });
}

void Ranks::broadcast(std::string& text) const {
  size_t size = text.size();
  broadcast(std::as_writable_bytes(std::span(&size, 1)));
  text.resize(size);
  broadcast(std::as_writable_bytes(std::span(text)));
}

void Ranks::finish() {
  if (!uses_mpi_) return;
  uint64_t barrier = 0;
  sum(std::span(&barrier, 1));
  MPI_Finalize();
  uses_mpi_ = false;
}

}  // namespace corpusmill
