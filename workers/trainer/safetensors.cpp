#include "trainer/safetensors.h"

#include "formats/safetensors_header.h"

namespace corpusmill {

WrittenFile write_safetensors(const fs::path& path, const NamedTensors& tensors) {
  Json header = Json::object();
  size_t offset = 0;
  for (const auto& [name, tensor] : tensors) {
    header[name] = {{"dtype", tensor.is_floating_point() ? "F32" : "I64"},
                    {"shape", tensor.sizes().vec()},
                    {"data_offsets", {offset, offset + tensor.nbytes()}}};
    offset += tensor.nbytes();
  }
  AtomicFile file(path);
  file.write(SafetensorsHeader::bytes_for(std::move(header)));
  for (const auto& [name, tensor] : tensors) {
    const Tensor plain = tensor.detach().cpu().contiguous();
    file.write({static_cast<const char*>(plain.const_data_ptr()), plain.nbytes()});
  }
  return file.commit();
}

NamedTensors read_safetensors(const fs::path& path) {
  const File file = File::open(path);
  const SafetensorsHeader header = SafetensorsHeader::read(file);
  NamedTensors tensors;
  for (const auto& [name, entry] : header.tensors.items()) {
    const std::string type = entry.at("dtype");
    if (type != "F32" && type != "I64") throw DamagedFile(path, fmt::format("{} is {}, not F32 or I64", name, type));
    const Tensor& tensor = tensors[name] =
        at::empty(entry.at("shape").get<std::vector<int64_t>>(), type == "F32" ? at::kFloat : at::kLong);
    file.read_at(header.data_start + entry.at("data_offsets").at(0).get<uint64_t>(), tensor.data_ptr(),
                 tensor.nbytes());
  }
  return tensors;
}

}  // namespace corpusmill
