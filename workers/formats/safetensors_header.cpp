#include "formats/safetensors_header.h"

#include <algorithm>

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
    const auto has_numbers = [&tensor](const char* key) {
      return tensor.contains(key) && tensor[key].is_array() &&
             std::ranges::all_of(tensor[key], &Json::is_number_unsigned);
    };
    if (!has_numbers("shape") || !has_numbers("data_offsets") || tensor["data_offsets"].size() != 2 ||
        !tensor.contains("dtype")) {
      throw DamagedFile(file.path(), "it does not describe the tensor " + name);
    }
    if (tensor["data_offsets"][1].get<uint64_t>() > file.size() - sizeof size - size) {
      throw DamagedFile(file.path(), "the file is cut short: it lacks the end of the tensor " + name);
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
