#include "curation/urls/block_list.h"

#include <xxhash.h>

#include "base/buffer.h"
#include "base/huge_pages.h"
#include "curation/urls/list_file.h"

namespace corpusmill {
namespace {

enum class EntryKind : uint8_t { domain, host_with_prefixes, prefix };

/// Never 0, which marks an empty slot.
uint64_t entry_hash(EntryKind kind, std::string_view text) {
  return std::max<uint64_t>(XXH3_64bits_withSeed(text.data(), text.size(), static_cast<uint64_t>(kind)), 1);
}

}  // namespace

BlockList::BlockList(const std::vector<fs::path>& files) try {
  Buffer<uint64_t> hashes;
  uint64_t last_host = 0;
  for (const fs::path& file : files) {
    read_block_list(
        file, [&](std::string_view host) { hashes.push_back(entry_hash(EntryKind::domain, host)); },
        [&](std::string_view host, std::string_view prefix) {
          const uint64_t own_host = entry_hash(EntryKind::host_with_prefixes, host);
          if (std::exchange(last_host, own_host) != own_host) hashes.push_back(own_host);
          hashes.push_back(entry_hash(EntryKind::prefix, prefix));
          if (is_prefix_size_.size() <= prefix.size()) is_prefix_size_.resize(prefix.size() + 1);
          is_prefix_size_[prefix.size()] = true;
        });
  }
  const size_t size = hashes.size() + hashes.size() / 4 + 1;
  slots_.reserve(size);
  prefer_huge_pages(slots_.data(), size * sizeof(uint64_t));
  slots_.resize(size);
  constexpr size_t kAhead = 16;
  for (size_t index = 0; index < hashes.size(); ++index) {
    if (index + kAhead < hashes.size()) __builtin_prefetch(&slots_[home_of(hashes[index + kAhead])]);
    slots_[slot_of(hashes[index])] = hashes[index];
  }
} catch (const DamagedFile& damage) {
  // Unlike a damaged file of the corpus, it would fail every task.
  throw Error(Cause::usage, "{}", damage.what());
}

size_t BlockList::home_of(uint64_t hash) const {
  return static_cast<size_t>(static_cast<__uint128_t>(hash) * slots_.size() >> 64);
}

size_t BlockList::slot_of(uint64_t hash) const {
  size_t slot = home_of(hash);
  while (slots_[slot] != 0 && slots_[slot] != hash) slot = slot + 1 == slots_.size() ? 0 : slot + 1;
  return slot;
}

std::string_view BlockList::listed_domain(const Address& address) const {
  // DNS allows no longer name, and a host of countless labels must not take quadratic time.
  constexpr size_t kLongestDomain = 255;
  const bool has_parents = !is_numeric_host(address.host());
  for (std::string_view domain = address.host();;) {
    const bool is_host = domain.size() == address.host().size();
    if ((is_host || domain.size() <= kLongestDomain) && has(entry_hash(EntryKind::domain, domain))) return domain;
    const size_t dot = domain.find('.');
    if (dot == std::string_view::npos || !has_parents) return {};
    domain.remove_prefix(dot + 1);
  }
}

std::string_view BlockList::listed_prefix(const Address& address) const {
  if (is_prefix_size_.empty() || !has(entry_hash(EntryKind::host_with_prefixes, address.host()))) return {};
  const std::string_view url = address.text();
  for (size_t size = address.host().size() + 1; size <= url.size() && size < is_prefix_size_.size(); ++size) {
    if (is_prefix_size_[size] && has(entry_hash(EntryKind::prefix, url.substr(0, size)))) return url.substr(0, size);
  }
  return {};
}

}  // namespace corpusmill
