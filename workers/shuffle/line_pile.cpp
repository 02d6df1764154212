#include "shuffle/line_pile.h"

#include <tuple>

namespace corpusmill {

void LinePile::add(const LineHeader& header, const char* line) {
  entries_.push_back({header, lines_.size()});
  lines_.append({line, header.size});
}

void LinePile::clear() {
  lines_.clear();
  entries_.clear();
}

void LinePile::order() {
  std::ranges::sort(entries_, [this](const Entry& a, const Entry& b) {
    if (a.header.key != b.header.key) return a.header.key < b.header.key;
    const auto rest = [this](const Entry& entry) {
      return std::tuple(line(entry).substr(entry.header.text_start), entry.header.file, entry.header.position);
    };
    return rest(a) < rest(b);
  });
}

uint64_t LinePile::sort(bool drop_copies) {
  order();
  if (!drop_copies) return 0;
  // Equal keys alone would do if no two texts ever shared a hash.
  const size_t copies = std::ranges::unique(entries_, [this](const Entry& a, const Entry& b) {
                          return a.header.key == b.header.key &&
                                 line(a).substr(a.header.text_start) == line(b).substr(b.header.text_start);
                        }).size();
  if (copies == 0) return 0;
  entries_.resize(entries_.size() - copies);
  std::ranges::sort(entries_, {}, &Entry::offset);
  size_t end = 0;
  for (Entry& entry : entries_) {
    std::memmove(&lines_[end], &lines_[entry.offset], entry.header.size);
    entry.offset = std::exchange(end, end + entry.header.size);
  }
  lines_.resize(end);
  order();
  return copies;
}

}  // namespace corpusmill
