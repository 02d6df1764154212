#include "tokenizer/training/morphemes.h"

#include <mecab.h>

#include <array>

#include "base/unicode/utf8.h"

namespace corpusmill {

Morphemes::Morphemes(const fs::path& dictionary) {
  // Without --rcfile, MeCab would read the machine's or the user's own settings.
  std::array<std::string, 3> words = {"mecab", "--rcfile=/dev/null", "--dicdir=" + dictionary.string()};
  std::array arguments = {words[0].data(), words[1].data(), words[2].data()};
  model_.reset(MeCab::createModel(static_cast<int>(arguments.size()), arguments.data()));
  if (!model_) {
    throw Error(Cause::bad_input, "MeCab cannot load the dictionary {}: {}", dictionary.string(),
                MeCab::getLastError());
  }
  tagger_.reset(model_->createTagger());
  lattice_.reset(model_->createLattice());
}

void Morphemes::for_each_end(std::string_view word, const std::function<void(size_t)>& visit) {
  // No real word is so long, and MeCab's memory grows with the length.
  constexpr size_t kLongestWord = 3072;
  for (size_t start = 0, end = 0; start < word.size(); start = end) {
    end = character_start(word, std::min(word.size(), start + kLongestWord));
    // Some of MeCab's lookups go on to a terminator.
    const std::string part(word.substr(start, end - start));
    lattice_->set_sentence(part.c_str(), part.size());
    if (!tagger_->parse(lattice_.get())) throw Error(Cause::error, "MeCab failed: {}", lattice_->what());
    for (const MeCab::Node* node = lattice_->bos_node()->next; node->next != nullptr; node = node->next) {
      visit(start + static_cast<size_t>(node->surface - lattice_->sentence()) + node->length);
    }
  }
}

}  // namespace corpusmill
