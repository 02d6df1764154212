#include "curation/urls/list_file.h"

#include <arpa/inet.h>

#include "base/json.h"
#include "base/strings.h"
#include "base/unicode/utf8.h"
#include "corpus/decompress.h"
#include "corpus/scanning.h"
#include "corpus/text_encoding.h"
#include "curation/urls/address.h"

namespace corpusmill {
namespace {

constexpr size_t kLongestEntry = size_t{64} << 10;

/// Whether it is labels of what DNS allows, in lower case.
bool is_plain_host(std::string_view host) {
  static constexpr auto kIsAllowed = [] {
    std::array<bool, 256> allowed{};
    for (const char letter : std::string_view("abcdefghijklmnopqrstuvwxyz0123456789-_.")) {
      allowed[static_cast<uint8_t>(letter)] = true;
    }
    return allowed;
  }();
  unsigned faults = 0;
  char last = '.';
  for (const char letter : host) {
    faults |= static_cast<unsigned>(!kIsAllowed[static_cast<uint8_t>(letter)]) |
              (static_cast<unsigned>(letter == '.') & static_cast<unsigned>(last == '.'));
    last = letter;
  }
  return faults == 0 && last != '.';
}

bool is_ip_address(std::string_view word) {
  // An IPv6 address may be followed by an interface.
  const std::string text(word.substr(0, word.find('%')));
  in6_addr address{};
  return inet_pton(word.find(':') == std::string_view::npos ? AF_INET : AF_INET6, text.c_str(), &address) == 1;
}

std::string_view take_list_word(std::string_view& text) {
  const std::string_view word = text.substr(0, find_any(text, 0, ' ', '\t'));
  text = without_indent(text.substr(word.size()));
  return word;
}

struct ListReader {
  const fs::path& path;
  const std::function<void(std::string_view)>& on_domain;
  const std::function<void(std::string_view, std::string_view)>& on_prefix;
  uint64_t lines = 0;
  uint64_t entries = 0;
  Address address{};

  [[noreturn]] void refuse(std::string_view text, std::string_view problem) const {
    throw Error(Cause::usage,
                "{}:{}: {} {}. A line of a block list holds a domain, the start of a URL, or an address and domains as "
                "in a hosts file. Repair it, or put # before it",
                path.string(), lines, to_text(text.substr(0, 80)), problem);
  }

  void add_line(std::string_view line) {
    ++lines;
    if (is_plain_host(line)) {
      add_domain(line);
      return;
    }
    // Files that were joined with `cat` keep their byte order marks.
    line = without_byte_order_mark(line);
    const bool is_text = is_valid_utf8(line);
    line = is_text ? trim(line) : without_margins(line);
    if (line.empty() || line.starts_with('#') || line.starts_with('!')) return;
    std::string_view rest = line;
    const std::string_view first = take_list_word(rest);
    if (rest.empty() || rest.starts_with('#')) {
      add_entry(first);
      return;
    }
    if (!is_ip_address(first)) refuse(line, "has several words");
    for (rest = rest.substr(0, rest.find('#')); !rest.empty();) {
      // Such a file also names the machine itself, as `localhost`, `local` and the like.
      const std::string_view name = take_list_word(rest);
      if (name.find('.') != std::string_view::npos && name != first) add_entry(name);
    }
  }

  void add_domain(std::string_view host) {
    ++entries;
    on_domain(host);
  }

  void add_entry(std::string_view word) {
    if (!is_valid_utf8(word)) refuse(word, "is not UTF-8");
    // Adblock's way to name a domain.
    const bool is_adblock = word.starts_with("||") && word.ends_with('^');
    std::string_view entry = without_scheme(is_adblock ? word.substr(2, word.size() - 3) : word);
    const bool has_wildcard = entry.starts_with("*.") || entry.starts_with('.');
    if (has_wildcard) entry.remove_prefix(entry.find('.') + 1);
    const size_t host_end = find_any(entry, 0, '/', '?', '#');
    if (entry.substr(host_end).starts_with("##")) refuse(word, "is a rule that hides a part of a page");
    if (entry.substr(host_end).starts_with('#')) entry = entry.substr(0, host_end);
    if (host_end < entry.size() && entry.ends_with('*')) entry.remove_suffix(1);
    address.assign(entry);
    const std::string_view host = address.host();
    check_host(word, entry.substr(0, host_end));
    const std::string_view rest = address.text().substr(host.size());
    if (rest == "/") {
      add_domain(host);
      return;
    }
    if (has_wildcard) refuse(word, "has a path, so it must name one host");
    const uint64_t bits = is_numeric_host(host) ? parse_whole(rest.substr(1)).value_or(0) : 0;
    if (bits >= 8 && bits <= 32) refuse(word, "is a range of addresses");
    ++entries;
    on_prefix(host, address.text());
  }

  /// `authority` is all that the entry has before its path.
  void check_host(std::string_view word, std::string_view authority) const {
    const std::string_view host = address.host();
    const bool is_ipv6 = host.starts_with('[') && host.ends_with(']') && is_ip_address(host.substr(1, host.size() - 2));
    // An e-mail address must not block its provider.
    const bool is_mailbox = authority.size() == word.size() && authority.find('@') != std::string_view::npos;
    const std::string_view tail = authority.substr(authority.find_last_of("@]") + 1);
    const size_t colon = tail.find(':');
    const bool has_odd_port = colon != std::string_view::npos && !parse_whole(tail.substr(colon + 1));
    if ((!is_plain_host(host) && !is_ipv6) || is_mailbox || has_odd_port) refuse(word, "is neither a domain nor a URL");
  }
};

}  // namespace

void read_block_list(const fs::path& path, const std::function<void(std::string_view)>& on_domain,
                     const std::function<void(std::string_view, std::string_view)>& on_prefix) {
  const auto stream = as_utf8(open_decompressed(path), path, "");
  ListReader reader{path, on_domain, on_prefix};
  constexpr size_t kBlock = 4 * kLongestEntry;
  for (std::string_view block; !(block = stream->view(kBlock)).empty();) {
    // Unless the file ends here, the block's last line may be a part.
    const size_t kept = block.size() < kBlock ? 0 : kLongestEntry + 2;
    std::string_view rest = block;
    while (rest.size() > kept) {
      const std::string_view line = take_any_line(rest);
      if (line.size() > kLongestEntry) {
        ++reader.lines;
        reader.refuse(line, "is too long");
      }
      reader.add_line(line);
    }
    stream->skip(block.size() - rest.size());
  }
  if (reader.entries == 0) {
    throw Error(Cause::usage, "{} lists no domain and no URL. Check that it is the right file", path.string());
  }
}

}  // namespace corpusmill
