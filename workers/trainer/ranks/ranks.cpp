#include "trainer/ranks/ranks.h"

#include <unistd.h>

namespace corpusmill {

void Ranks::broadcast_text(std::string& text) const {
  size_t size = text.size();
  broadcast(std::as_writable_bytes(std::span(&size, 1)));
  text.resize(size);
  broadcast(std::as_writable_bytes(std::span(text)));
}

std::vector<uint64_t> Ranks::gather(uint64_t own) const {
  std::vector<uint64_t> all(size_);
  all[rank_] = own;
  sum(all);
  return all;
}

void execute(std::vector<std::string> command) {
  std::vector<char*> words;
  for (std::string& word : command) words.push_back(word.data());
  words.push_back(nullptr);
  execv(words.front(), words.data());
  throw_errno("run", command.front());
}

}  // namespace corpusmill
