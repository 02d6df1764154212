#include "bert/data/training_data.h"

#include <numeric>

namespace corpusmill {
namespace {

constexpr size_t kMostLanes = 128;

/// Keeps the uses of one seed apart.
enum Stream : uint8_t { kShardOrder, kSegmentOrder, kTrainingExample, kValidationExample };

bool read_document(TokenShardReader& reader, size_t vocabulary_size, Segments& segments) {
  Buffer<TokenId>& tokens = segments.tokens();
  const size_t start = tokens.size();
  if (!reader.next(tokens)) return false;
  if (std::any_of(tokens.begin() + start, tokens.end(), [&](TokenId id) { return id >= vocabulary_size; })) {
    throw DamagedFile(reader.path(), fmt::format("it holds an id outside the tokenizer's {} tokens", vocabulary_size));
  }
  segments.end_document();
  return true;
}

}  // namespace

TrainingData::TrainingData(std::vector<fs::path> shards, const Schedule& schedule, const ExampleMaker& maker,
                           uint64_t seed, uint64_t window_tokens)
    : shards_(std::move(shards)),
      schedule_(schedule),
      maker_(maker),
      seed_(seed),
      lane_count_(std::min({shards_.size(), kMostLanes, size_t{schedule.batch(schedule.steps())}})),
      lane_tokens_(window_tokens / lane_count_) {}

uint32_t TrainingData::lane_start(uint64_t step, size_t lane) const {
  return static_cast<uint32_t>(lane * schedule_.batch(step) / lane_count_);
}

Examples TrainingData::examples(uint64_t step, uint32_t first, uint32_t end) {
  Examples out{.length = schedule_.length(step)};
  for (size_t index = 0; index < lane_count_; ++index) {
    if (lane_start(step, index + 1) <= first || lane_start(step, index) >= end) continue;
    Lane& lane = lanes_[index];
    for (; lane.next_step < step; ++lane.next_step) {
      advance(index, lane, schedule_.length(lane.next_step),
              lane_start(lane.next_step, index + 1) - lane_start(lane.next_step, index));
    }
    for (uint32_t example = lane_start(step, index); example < lane_start(step, index + 1); ++example) {
      const size_t segment = advance(index, lane, out.length, 1);
      if (example < first || example >= end) continue;
      maker_.add_packed(*lane.window, segment, schedule_.mask_rate(step),
                        Random{seed_, kTrainingExample, step, example}, out);
    }
    ++lane.next_step;
  }
  return out;
}

size_t TrainingData::advance(size_t index, Lane& lane, uint32_t length, uint64_t count) {
  while (count > 0) {
    if (lane.window_length != length || lane.used == lane.window->size()) refill(index, lane, length);
    const size_t taken = std::min(count, lane.window->size() - lane.used);
    lane.used += taken;
    count -= taken;
  }
  return lane.used - 1;
}

void TrainingData::refill(size_t index, Lane& lane, uint32_t length) {
  lane.window = std::make_unique<Segments>(length);
  Segments& window = *lane.window;
  const uint64_t first_epoch = lane.epochs;
  while (window.tokens().size() < lane_tokens_) {
    if (lane.reader && read_document(*lane.reader, maker_.vocabulary_size(), window)) continue;
    lane.reader.reset();
    if (lane.shards_left.empty()) {
      // A window ends with its epoch, so that it holds no text twice.
      if (window.size() > 0) break;
      if (lane.epochs > first_epoch + 16 * shards_.size()) {
        throw Error(Cause::bad_input, "the token shards hold no tokens");
      }
      std::vector<size_t> order(shards_.size());
      std::iota(order.begin(), order.end(), 0);
      Random{seed_, kShardOrder, lane.epochs++}.shuffle(std::span(order));
      for (size_t position = index; position < order.size(); position += lane_count_) {
        lane.shards_left.push_back(order[position]);
      }
    }
    lane.reader.emplace(shards_[lane.shards_left.back()]);
    lane.shards_left.pop_back();
  }
  window.shuffle(Random{seed_, kSegmentOrder, index, lane.windows++});
  lane.window_length = length;
  lane.used = 0;
}

Examples validation_examples(const fs::path& shard, const ExampleMaker& maker, uint32_t length, uint64_t seed,
                             size_t limit) {
  Segments segments(length);
  for (TokenShardReader reader(shard); read_document(reader, maker.vocabulary_size(), segments);) {
  }
  const size_t count = limit == 0 ? segments.size() : std::min(limit, segments.size());
  Examples out;
  // A handful of tokens may draw no label at all.
  for (uint64_t draw = 0; draw < 100 && out.label_count() == 0; ++draw) {
    out = {.length = length};
    for (size_t i = 0; i < count; ++i) {
      const size_t segment = i * segments.size() / count;
      maker.add_single(segments[segment], 0.15, Random{seed, kValidationExample, draw, segment}, out);
    }
  }
  return out;
}

}  // namespace corpusmill
