#pragma once

#include "base/buffer.h"

// Both functions take valid and padded UTF-8, and time that is linear in it. They return how many matches they masked.
// Only if there are any, they append the masked text to `out`.
namespace corpusmill {

constexpr std::string_view kMaskedEmail = "email@example.com";
constexpr std::string_view kMaskedAddress = "192.0.2.1";

size_t mask_emails(std::string_view text, Buffer<char>& out);
/// Public IPv4 addresses.
size_t mask_addresses(std::string_view text, Buffer<char>& out);

}  // namespace corpusmill
