#include "contract/claims.h"

#include "base/atomic_file.h"
#include "base/strings.h"

namespace corpusmill {
namespace {

using ReceiptLine = std::tuple<std::string, uint64_t, int64_t, std::string>;

/// Each line starts with the line end that closes what a full disk may have cut short. A slash marks a whole name.
std::string text_of(const Claims& claims) {
  std::string text;
  for (const std::string& name : claims.names) text += "\n" + name + "/";
  for (const auto& [name, receipts] : claims.receipts) {
    for (const Receipt& receipt : receipts) {
      text += "\n" + to_text(ReceiptLine(name, receipt.size, receipt.modified_ns, receipt.checksum));
    }
  }
  return text;
}

}  // namespace

Claims Claims::read(const RunFolder& folder, const TaskId& task) {
  Claims claims;
  for (const std::string& line : split(read_file_if_exists(folder.claims(task)).value_or(""), '\n')) {
    if (line.ends_with('/')) {
      claims.names.insert(line.substr(0, line.size() - 1));
    } else if (const auto found = parsed_as<ReceiptLine>(Json::parse(line, nullptr, /*allow_exceptions=*/false))) {
      const auto& [name, size, modified_ns, checksum] = *found;
      claims.receipts[name].push_back({size, modified_ns, checksum});
    }
  }
  std::erase_if(claims.names, [](const std::string& name) { return !RunFolder::is_inside(name); });
  return claims;
}

void Claims::write(const RunFolder& folder, const TaskId& task) const {
  if (names.empty() && receipts.empty()) {
    fs::remove(folder.claims(task));
  } else {
    write_file(folder.claims(task), text_of(*this));
  }
}

void Claims::append(const RunFolder& folder, const TaskId& task, bool durable) const {
  make_directories(folder.claims(task).parent_path());
  File list = File::append(folder.claims(task));
  list.write(text_of(*this));
  if (durable) list.sync();
  list.close();
}

void discard_output(const RunFolder& folder, const fs::path& output, std::span<const Receipt> receipts) {
  const fs::path path = folder.root() / output;
  if (RunFolder::is_private(output.native()) || !set_aside_unless_ours(path, receipts, folder.set_aside() / output)) {
    fs::remove(path);
  }
}

}  // namespace corpusmill
