// The tokenizer library on its own, for tests and benchmarks. TEXTS is a file of JSON strings, one to a line.
//   tokenizer-probe ids|plain-ids|special-ids TOKENIZER TEXTS   prints each text's ids as a JSON list
//   tokenizer-probe decode TOKENIZER LISTS                      prints each JSON list of ids as a JSON string
//   tokenizer-probe time TOKENIZER TEXTS THREADS                encodes from memory with cold caches
//   tokenizer-probe load TOKENIZER                              times what a task does before it can encode
#include <fmt/ranges.h>

#include <chrono>
#include <fstream>

#include "base/huge_pages.h"
#include "probe.h"
#include "texts.h"
#include "tokenizer/import.h"
#include "tokenizer/tokenizer.h"

namespace corpusmill {
namespace {

void print_ids(const EncoderFactory& make_encoder, const Texts& texts) {
  const auto encoder = make_encoder();
  Buffer<TokenId> ids;
  for (size_t index = 0; index < texts.size(); ++index) {
    ids.clear();
    encoder->encode(texts[index], ids);
    fmt::println("[{}]", fmt::join(ids, ","));
  }
}

/// Like the peers, it keeps all ids in memory. Making the encoders, with their empty caches, is timed too.
void time_encoding(const EncoderFactory& make_encoder, const Texts& texts, unsigned threads) {
  constexpr size_t kDocumentsAtOnce = 64;
  const auto started = std::chrono::steady_clock::now();
  std::vector<std::unique_ptr<Encoder>> encoders(threads);
  std::vector<Buffer<TokenId>> ids(threads);
  parallel_for((texts.size() + kDocumentsAtOnce - 1) / kDocumentsAtOnce, threads, [&](size_t group, unsigned thread) {
    if (!encoders[thread]) {
      encoders[thread] = make_encoder();
      ids[thread].spare(texts.bytes.size());
      prefer_huge_pages(ids[thread].data(), texts.bytes.size() * sizeof(TokenId));
    }
    Buffer<TokenId> own = std::move(ids[thread]);
    for (size_t index = group * kDocumentsAtOnce; index < std::min((group + 1) * kDocumentsAtOnce, texts.size());
         ++index) {
      encoders[thread]->encode(texts[index], own);
    }
    ids[thread] = std::move(own);
  });
  const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - started;
  size_t tokens = 0;
  for (const Buffer<TokenId>& part : ids) tokens += part.size();
  fmt::println("{}", Json{{"seconds", taken.count()}, {"tokens", tokens}}.dump());
}

void time_loading(const ImportedTokenizer& imported) {
  const auto started = std::chrono::steady_clock::now();
  const auto tokenizer = imported.parse();
  Buffer<char> word;
  word.append(std::string_view("word"));
  Buffer<TokenId> ids;
  tokenizer->encoders(SpecialTokens::as_text)()->encode(word.bytes(), ids);
  const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - started;
  fmt::println("{}", Json{{"seconds", taken.count()}, {"tokens", tokenizer->vocabulary().size()}}.dump());
}

void probe(const std::vector<std::string>& arguments) {
  const std::string& mode = arguments.at(0);
  if (mode == "load") {
    time_loading(import_tokenizer(arguments.at(1)));
    return;
  }
  const auto tokenizer = import_tokenizer(arguments.at(1)).parse();
  if (mode == "decode") {
    std::ifstream lists(arguments.at(2));
    for (std::string line; std::getline(lists, line);) {
      fmt::println(
          "{}", Json(tokenizer->decode(Json::parse(line).get<std::vector<TokenId>>(), /*show_special=*/false)).dump());
    }
    return;
  }
  const SpecialTokens special = mode == "special-ids" ? SpecialTokens::as_ids : SpecialTokens::as_text;
  const EncoderFactory make_encoder =
      mode == "plain-ids" ? tokenizer->plain_encoders(special) : tokenizer->encoders(special);
  const Texts texts(arguments.at(2));
  mode == "time" ? time_encoding(make_encoder, texts, static_cast<unsigned>(std::stoul(arguments.at(3))))
                 : print_ids(make_encoder, texts);
}

}  // namespace
}  // namespace corpusmill

int main(int argc, char** argv) { return corpusmill::probe_main(argc, argv, corpusmill::probe); }
