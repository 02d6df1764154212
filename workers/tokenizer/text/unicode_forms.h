#pragma once

#include <memory>
#include <string>

#include "base/buffer.h"

namespace corpusmill {

/// A Unicode normal form as Hugging Face computes it: with the tables of Unicode 9, so newer characters pass unchanged.
class NormalForm {
 public:
  /// "NFC", "NFD", "NFKC" or "NFKD".
  static const NormalForm& named(std::string_view name);
  ~NormalForm();

  /// ICU on the whole text.
  std::string apply_plainly(std::string_view text) const;
  /// ICU only around the characters that could change. Returns `text` itself if none did, else a view of `scratch`.
  std::string_view apply(std::string_view text, Buffer<char>& scratch) const;

 private:
  explicit NormalForm(std::string_view name);

  struct Tables;
  std::unique_ptr<Tables> tables_;
};

/// Each character on its own, as Hugging Face does, so a final sigma is not special.
std::string_view lowercase(std::string_view text, Buffer<char>& scratch);

}  // namespace corpusmill
