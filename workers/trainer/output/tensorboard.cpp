#include "trainer/output/tensorboard.h"

#include "formats/little_endian.h"

namespace corpusmill::tensorboard {
namespace {

/// A protocol buffer. The few fields that we need do not justify generated code.
class Message {
 public:
  Message& add(unsigned field, uint64_t value) { return key(field, 0).varint(value); }
  Message& add(unsigned field, double value) { return key(field, 1).fixed(std::bit_cast<uint64_t>(value), 8); }
  Message& add(unsigned field, float value) { return key(field, 5).fixed(std::bit_cast<uint32_t>(value), 4); }
  Message& add(unsigned field, std::string_view text) {
    key(field, 2).varint(text.size()).bytes_ += text;
    return *this;
  }
  const std::string& bytes() const { return bytes_; }

 private:
  Message& key(unsigned field, unsigned wire_type) { return varint(field << 3 | wire_type); }
  Message& varint(uint64_t value) {
    for (; value >= 0x80; value >>= 7) put(bytes_, value | 0x80, 1);
    return fixed(value, 1);
  }
  Message& fixed(uint64_t value, size_t size) {
    put(bytes_, value, size);
    return *this;
  }

  std::string bytes_;
};

enum EventField : uint8_t { kWallTime = 1, kStep = 2, kFileVersion = 3, kSummary = 5 };
enum SummaryField : uint8_t { kValue = 1 };
enum ValueField : uint8_t { kTag = 1, kSimpleValue = 2 };

/// CRC-32C. A trainer that is built against a site's PyTorch has no library for it.
uint32_t castagnoli(std::string_view bytes) {
  uint32_t crc = UINT32_MAX;
  for (const char byte : bytes) {
    crc ^= static_cast<uint8_t>(byte);
    for (int bit = 0; bit < 8; ++bit) crc = (crc >> 1) ^ (crc % 2 * 0x82F63B78);
  }
  return ~crc;
}

std::string with_checksum(std::string bytes) {
  put(bytes, std::rotr(castagnoli(bytes), 15) + 0xA282EAD8, 4);
  return bytes;
}

std::string record(const Message& message) {
  std::string size;
  put(size, message.bytes().size(), 8);
  return with_checksum(size) + with_checksum(message.bytes());
}

}  // namespace

std::string header() { return record(Message().add(kFileVersion, "brain.Event:2")); }

std::string event(const Json& line) {
  constexpr std::string_view kValidation = "validation_";
  Message summary;
  for (const auto& [name, value] : line.items()) {
    if (name == "step" || name == "seconds") continue;
    const std::string tag =
        name.starts_with(kValidation) ? "validation/" + name.substr(kValidation.size()) : "train/" + name;
    summary.add(kValue, Message().add(kTag, tag).add(kSimpleValue, value.get<float>()).bytes());
  }
  return record(Message()
                    .add(kWallTime, line.value("seconds", 0.0))
                    .add(kStep, line.at("step").get<uint64_t>())
                    .add(kSummary, summary.bytes()));
}

}  // namespace corpusmill::tensorboard
