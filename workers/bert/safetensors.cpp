#include "bert/safetensors.h"

#include "formats/little_endian.h"
#include "task/json.h"

namespace corpusmill {

WrittenFile write_safetensors(const fs::path& path, const NamedTensors& tensors) {
  Json header = {{"__metadata__", {{"format", "pt"}}}};
  size_t offset = 0;
  for (const auto& [name, tensor] : tensors) {
    header[name] = {{"dtype", tensor.is_floating_point() ? "F32" : "I64"},
                    {"shape", tensor.sizes().vec()},
                    {"data_offsets", {offset, offset + tensor.nbytes()}}};
    offset += tensor.nbytes();
  }
  std::string text = header.dump();
  text.resize((text.size() + 7) / 8 * 8, ' ');
  std::string size;
  put(size, text.size(), 8);

  AtomicFile file(path);
  file.write(size + text);
  for (const auto& [name, tensor] : tensors) {
    const Tensor plain = tensor.detach().cpu().contiguous();
    file.write({static_cast<const char*>(plain.const_data_ptr()), plain.nbytes()});
  }
  return file.commit();
}

NamedTensors read_safetensors(const fs::path& path) {
  File file = File::open(path);
  const auto read_exactly = [&](void* data, size_t size) {
    if (file.read(static_cast<char*>(data), size) != size) throw DamagedFile(path, "the file is cut short");
  };
  uint64_t header_size = 0;
  read_exactly(&header_size, sizeof header_size);
  if (header_size > fs::file_size(path)) throw DamagedFile(path, "it is not a safetensors file");
  std::string text(header_size, ' ');
  read_exactly(text.data(), text.size());
  Json header = Json::parse(text, nullptr, /*allow_exceptions=*/false);
  if (!header.is_object()) throw DamagedFile(path, "it is not a safetensors file");
  header.erase("__metadata__");

  NamedTensors tensors;
  for (const auto& [name, entry] : header.items()) {
    const std::string type = entry.at("dtype");
    if (type != "F32" && type != "I64") throw DamagedFile(path, fmt::format("{} is {}, not F32 or I64", name, type));
    const Tensor& tensor = tensors[name] =
        at::empty(entry.at("shape").get<std::vector<int64_t>>(), type == "F32" ? at::kFloat : at::kLong);
    file.seek(sizeof header_size + header_size + entry.at("data_offsets").at(0).get<uint64_t>());
    read_exactly(tensor.data_ptr(), tensor.nbytes());
  }
  return tensors;
}

}  // namespace corpusmill
