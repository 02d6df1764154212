#include "corpus/json_outline.h"

#include "base/json.h"
#include "base/strings.h"
#include "corpus/scanning.h"

namespace corpusmill {
namespace {

using Part = JsonOutline::Part;

constexpr size_t kMostMembers = 1000;
constexpr size_t kMostKeys = 64;
constexpr size_t kDeepestList = 4;

std::string key_text(std::string_view quoted) {
  constexpr size_t kLongestKey = 1000;
  if (quoted.size() < kLongestKey && quoted.find('\\') != std::string_view::npos) {
    const Json key = Json::parse(quoted, nullptr, /*allow_exceptions=*/false);
    if (key.is_string()) return key;
  }
  return std::string(quoted.substr(1, std::min(quoted.size() - 2, kLongestKey)));
}

void add_key(Part& part, std::string key) {
  if (part.keys.size() < kMostKeys && !is_among(key, part.keys)) part.keys.push_back(std::move(key));
}

/// Takes an item of a list.
void outline_item(JsonCursor& cursor, Part& list) {
  constexpr uint64_t kItemsOpened = 8;
  if (cursor.peek() != '{' || list.items >= kItemsOpened) {
    cursor.take_value(nullptr);
    return;
  }
  cursor.take();
  for (bool is_first = true; cursor.has_item('{', is_first); is_first = false) {
    add_key(list, key_text(cursor.take_key()));
    cursor.take_value(nullptr);
  }
}

Part outline_value(JsonCursor& cursor, std::string name, size_t depth, std::vector<Part>& inner_lists) {
  const auto kind = static_cast<char>(cursor.peek());
  Part part{.name = std::move(name), .offset = cursor.offset(), .kind = kind};
  if (kind != '[' && kind != '{') {
    cursor.take_value(nullptr);
    return part;
  }
  for (cursor.take(); cursor.has_item(kind, part.items == 0); ++part.items) {
    const std::string_view key = kind == '{' ? cursor.take_key() : "";
    if (part.item_kind == 0 && cursor.peek() != 'n') part.item_kind = static_cast<char>(cursor.peek());
    if (kind == '[') {
      outline_item(cursor, part);
      continue;
    }
    part.key_checksum = part.key_checksum * 31 + std::hash<std::string_view>()(key);
    part.has_numbered_keys = part.has_numbered_keys && parse_whole(key.substr(1, key.size() - 2));
    if (part.items >= kMostKeys || depth >= kDeepestList) {
      cursor.take_value(nullptr);
      continue;
    }
    add_key(part, key_text(key));
    Part inner = outline_value(cursor, part.name + "." + key_text(key), depth + 1, inner_lists);
    if (inner.is_list_of_objects() && inner_lists.size() < kMostKeys) inner_lists.push_back(std::move(inner));
  }
  return part;
}

}  // namespace

JsonOutline JsonOutline::of(JsonCursor& cursor) {
  JsonOutline outline;
  cursor.peek();
  cursor.take();
  while (cursor.has_item('{', outline.members.empty())) {
    if (outline.members.size() == kMostMembers) {
      outline.is_wide = true;
      return outline;
    }
    std::string name = key_text(cursor.take_key());
    outline.members.push_back(outline_value(cursor, std::move(name), 1, outline.inner_lists));
  }
  outline.has_more = cursor.peek() != JsonCursor::kEnd;
  return outline;
}

}  // namespace corpusmill
