#include "formats/safetensors_header.h"

#include "formats/little_endian.h"

namespace corpusmill {

SafetensorsHeader SafetensorsHeader::read(const File& file) {
  constexpr uint64_t kLargestHeader = uint64_t{100} << 20;
  uint64_t size = 0;
  file.read_at(0, &size, sizeof size);
  std::string text(size <= std::min(file.size(), kLargestHeader) ? size : 0, '\0');
  file.read_at(sizeof size, text.data(), text.size());
  Json tensors = is_too_deep(text) ? Json() : Json::parse(text, nullptr, /*allow_exceptions=*/false);
  if (!tensors.is_object()) throw DamagedFile(file.path(), "it does not start as a safetensors file does");
  tensors.erase("__metadata__");
  for (const auto& [name, tensor] : tensors.items()) {
    if (!tensor.contains("shape") || !tensor.contains("dtype") || !tensor.contains("data_offsets")) {
      throw DamagedFile(file.path(), "it does not describe the tensor " + name);
    }
  }
  return {std::move(tensors), sizeof size + size};
}

std::string SafetensorsHeader::bytes_for(Json tensors) {
  tensors["__metadata__"] = {{"format", "pt"}};
  std::string text = tensors.dump();
  text.resize((text.size() + 7) / 8 * 8, ' ');
  std::string size;
  put(size, text.size(), 8);
  return size + text;
}

}  // namespace corpusmill
