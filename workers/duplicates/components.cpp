#include "duplicates/components.h"

#include <numeric>

namespace corpusmill {
namespace {

using Visit = std::function<void(DocumentPlace, DocumentPlace)>;

/// Every linked document, in order. Empty if they and their parents would not fit in `bytes`.
std::optional<Buffer<DocumentPlace>> linked_documents(Sorter<DuplicateLink>& links, uint64_t bytes) {
  const size_t most = std::min<uint64_t>(bytes / (sizeof(DocumentPlace) + sizeof(uint32_t)), UINT32_MAX);
  Buffer<DocumentPlace> documents;
  const auto compact = [&documents] {
    boost::sort::pdqsort_branchless(documents.begin(), documents.end());
    documents.end_at(std::unique(documents.begin(), documents.end()));
  };
  bool fits = true;
  DuplicateLink last;
  links.for_each([&](const DuplicateLink& link) {
    if (!fits) return;
    if (documents.empty() || link.document != last.document) documents.push_back(link.document);
    if (documents.size() == 1 || link.original != last.original) documents.push_back(link.original);
    last = link;
    if (documents.size() < most) return;
    compact();
    // With less room left, it would be sorted again and again.
    fits = documents.size() < most - most / 4;
  });
  if (!fits) return std::nullopt;
  compact();
  return documents;
}

void join_in_memory(Sorter<DuplicateLink>& links, const Buffer<DocumentPlace>& documents, const Visit& visit) {
  std::vector<uint32_t> parents(documents.size());
  std::iota(parents.begin(), parents.end(), 0);
  const auto root_of = [&parents](uint32_t node) {
    while (parents[node] != node) node = parents[node] = parents[parents[node]];
    return node;
  };
  uint32_t node = 0;
  links.for_each([&](const DuplicateLink& link) {
    while (documents[node] != link.document) ++node;
    const auto original = std::lower_bound(documents.begin(), documents.begin() + node, link.original);
    const auto [first, later] =
        std::minmax({root_of(node), root_of(static_cast<uint32_t>(original - documents.begin()))});
    parents[later] = first;
  });
  for (node = 0; node < documents.size(); ++node) {
    if (const uint32_t root = root_of(node); root != node) visit(documents[node], documents[root]);
  }
}

struct Edge {
  DocumentPlace from;
  DocumentPlace to;

  auto operator<=>(const Edge&) const = default;
};

/// Calls `visit(edge, least)` for each different edge, with the least of its `from` and all that this leads to.
void for_each_with_least(Sorter<Edge>& edges, const auto& visit) {
  std::optional<Edge> last;
  DocumentPlace least;
  edges.for_each([&](const Edge& edge) {
    if (!last || last->from != edge.from) least = std::min(edge.from, edge.to);
    if (std::exchange(last, edge) != edge) visit(edge, least);
  });
}

/// The alternating large-star and small-star rounds of Kiveris and others (2014), which need only sorting.
void join_on_disk(Sorter<DuplicateLink>& links, const SortingRoom& room, const Visit& visit) {
  Sorter<Edge> both_ways(room.share(2));
  const auto connect = [&both_ways](DocumentPlace one, DocumentPlace other) {
    both_ways.add({one, other});
    both_ways.add({other, one});
  };
  links.for_each([&](const DuplicateLink& link) { connect(link.document, link.original); });
  for (;;) {
    // Each document hands its later neighbours to its earliest. It is over once that is all the neighbours that any
    // has.
    bool are_stars = true;
    Sorter<Edge> backward(room.share(2));
    for_each_with_least(both_ways, [&](const Edge& edge, DocumentPlace least) {
      are_stars = are_stars && (least == edge.from || least == edge.to);
      if (edge.to > edge.from) backward.add({edge.to, least});
    });
    if (are_stars) return backward.for_each([&visit](const Edge& edge) { visit(edge.from, edge.to); });
    // Then it hands over its earlier ones.
    both_ways = Sorter<Edge>(room.share(2));
    for_each_with_least(backward, [&](const Edge& edge, DocumentPlace least) {
      connect(edge.to == least ? edge.from : edge.to, least);
    });
  }
}

}  // namespace

void find_components(Sorter<DuplicateLink>& links, const SortingRoom& room, const Visit& visit) {
  if (const auto documents = linked_documents(links, room.bytes)) return join_in_memory(links, *documents, visit);
  join_on_disk(links, room, visit);
}

}  // namespace corpusmill
