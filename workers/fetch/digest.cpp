#include "fetch/digest.h"

#include <fmt/ranges.h>
#include <openssl/evp.h>

#include <array>
#include <memory>
#include <span>

#include "base/file.h"

namespace corpusmill {
namespace {

std::string digest_of(const EVP_MD* kind, std::string_view prefix, File file) {
  const std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)> context(EVP_MD_CTX_new(), EVP_MD_CTX_free);
  if (!context || EVP_DigestInit_ex(context.get(), kind, nullptr) != 1) {
    throw Error(Cause::error, "OpenSSL has no {}", EVP_MD_get0_name(kind));
  }
  const auto add = [&](std::string_view block) { EVP_DigestUpdate(context.get(), block.data(), block.size()); };
  add(prefix);
  file.for_each_block(add);
  std::array<unsigned char, EVP_MAX_MD_SIZE> digest{};
  unsigned size = 0;
  EVP_DigestFinal_ex(context.get(), digest.data(), &size);
  return fmt::format("{:02x}", fmt::join(std::span(digest).first(size), ""));
}

}  // namespace

std::string sha256_of(const fs::path& path) { return digest_of(EVP_sha256(), "", File::open(path)); }

std::string git_blob_id_of(const fs::path& path) {
  File file = File::open(path);
  const std::string header = fmt::format("blob {}", file.size()) + '\0';
  return digest_of(EVP_sha1(), header, std::move(file));
}

}  // namespace corpusmill
